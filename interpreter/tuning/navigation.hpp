#pragma once

#include "scene/scene.hpp"
#include "scene/view.hpp"

namespace glibview::tuning {

/// Which of glman's four transformations a drag changes.
enum class DragTarget { eye, global, texture, object };

/// What dragging in the scene moves.
struct Navigation {
    DragTarget target = DragTarget::eye;
    glm::vec3 pivot{0}; ///< The point of the world about which Eye turns and zooms.
};

/// A movement as it looks on the screen: x to the right, y up.
struct Gesture {
    glm::vec2 rotation_radians{0}; ///< The rotation for a sideways drag, and for an upward one.
    glm::vec2 pan{0};              ///< The unit is the shorter side of the picture.
    float zoom = 1;

    bool operator==(const Gesture&) const = default;
};

/// The transformation of `target`. If no object is picked, `object` means `eye`.
scene::Transform& transform_of(scene::View& view, DragTarget target);

/// Changes the target's transformation so that the picture follows the pointer, whatever the other
/// transformations are.
void apply_gesture(const Gesture& gesture, const Navigation& navigation, const scene::Camera& camera,
                   scene::View& view);

} // namespace glibview::tuning
