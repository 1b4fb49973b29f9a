#include "tuning/navigation.hpp"

#include "scene/camera.hpp"

#include <algorithm>

namespace glibview::tuning {
namespace {

/// Converts the screen's axes and lengths to those in which a target's transformation acts.
struct DragSpace {
    glm::quat rotation{1, 0, 0, 0};
    float length = 1;
};

glm::quat look_at_rotation(const scene::Camera& camera) {
    return glm::quat_cast(glm::mat3(scene::look_at_matrix(camera)));
}

DragSpace space_of(DragTarget target, const scene::Camera& camera, const scene::View& view) {
    if (target == DragTarget::texture)
        return {.length = -1}; // A texture moves against its coordinates.
    const float span = scene::span_at_origin(camera, view);
    if (target == DragTarget::global)
        return {.length = span};
    if (target == DragTarget::eye)
        return {glm::inverse(view.global.rotation), span};
    return {glm::inverse(view.global.rotation * view.eye.rotation * look_at_rotation(camera)),
            span / (view.global.scale * view.eye.scale)};
}

/// The scene's up vector, after the target's transformation.
glm::vec3 up_after(DragTarget target, const scene::Camera& camera, const scene::View& view) {
    const glm::vec3 up = glm::normalize(camera.look_at ? camera.look_at->up : glm::vec3(0, 1, 0));
    if (target == DragTarget::object)
        return up;
    const glm::vec3 seen = view.eye.rotation * look_at_rotation(camera) * up;
    return target == DragTarget::global ? view.global.rotation * seen : seen;
}

/// A sideways drag rotates about the scene's up vector, so that a floor stays level under a raised camera.
glm::quat drag_rotation(glm::vec2 radians, DragTarget target, const DragSpace& space,
                        const scene::Camera& camera, const scene::View& view) {
    const glm::vec3 screen_up = space.rotation * glm::vec3(0, 1, 0);
    const glm::vec3 up = target == DragTarget::texture ? screen_up : up_after(target, camera, view);
    // When the scene is upside down, its near side must still follow the pointer.
    const float sign = glm::dot(up, screen_up) < 0 ? -1 : 1;
    return glm::angleAxis(-radians.y, space.rotation * glm::vec3(1, 0, 0)) *
           glm::angleAxis(sign * radians.x, up);
}

} // namespace

scene::Transform& transform_of(scene::View& view, DragTarget target) {
    if (target == DragTarget::object && view.selected)
        return view.objects[*view.selected];
    if (target == DragTarget::texture)
        return view.texture;
    return target == DragTarget::global ? view.global : view.eye;
}

void apply_gesture(const Gesture& gesture, const Navigation& navigation, const scene::Camera& camera,
                   scene::View& view) {
    const DragTarget target =
        navigation.target == DragTarget::object && !view.selected ? DragTarget::eye : navigation.target;
    const DragSpace space = space_of(target, camera, view);
    const glm::vec3 pivot =
        target == DragTarget::eye ? look_at_rotation(camera) * navigation.pivot : glm::vec3(0);
    scene::Transform& transform = transform_of(view, target);
    const glm::vec3 pivot_before = transform.rotation * pivot * transform.scale;

    if (gesture.rotation_radians != glm::vec2(0))
        transform.rotation = glm::normalize(
            drag_rotation(gesture.rotation_radians, target, space, camera, view) * transform.rotation);
    const float zoom = target == DragTarget::texture ? 1 / gesture.zoom : gesture.zoom;
    transform.scale = std::clamp(transform.scale * zoom, 1e-6F, 1e6F);
    const glm::vec3 pan(gesture.pan * space.length, 0);
    // Global acts about wherever Eye has put the origin, so it doesn't rotate Eye's translation.
    transform.translation += pivot_before - transform.rotation * pivot * transform.scale +
                             (target == DragTarget::eye ? pan : space.rotation * pan);
}

} // namespace glibview::tuning
