#pragma once

#include "scene/scene.hpp"
#include "scene/view.hpp"

namespace glibview {

/// glman's four transformations.
enum class Handle { eye, global, texture, object };

/// What dragging in the scene moves.
struct Navigation {
    Handle handle = Handle::eye;
    glm::vec3 pivot{0}; ///< The point of the world about which Eye turns and zooms.
};

/// A movement as it looks on the screen: x to the right, y up.
struct Gesture {
    glm::vec2 turn{0}; ///< In radians.
    glm::vec2 pan{0};  ///< In sides of the centred square.
    float zoom = 1;

    bool operator==(const Gesture&) const = default;
};

/// The transformation that `handle` stands for. With no object picked, Object stands for Eye.
Transform& transform_of(View& view, Handle handle);

/// Moves the handle's transformation so that the picture follows the pointer, however the others stand.
void apply_gesture(const Gesture& gesture, const Navigation& navigation, const Camera& camera, View& view);

} // namespace glibview
