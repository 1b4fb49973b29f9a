#include "tuning/navigation.hpp"

#include "scene/camera.hpp"

#include <algorithm>

namespace glibview {
namespace {

/// From the screen's axes and lengths to those in which a handle acts.
struct HandleSpace {
    glm::quat rotation{1, 0, 0, 0};
    float length = 1;
};

glm::quat look_at_rotation(const Camera& camera) {
    return glm::quat_cast(glm::mat3(look_at_matrix(camera)));
}

HandleSpace space_of(Handle handle, const Camera& camera, const View& view) {
    if (handle == Handle::texture)
        return {.length = -1}; // A texture moves against its coordinates.
    const float span = span_at_origin(camera, view);
    if (handle == Handle::global)
        return {.length = span};
    if (handle == Handle::eye)
        return {glm::inverse(view.global.rotation), span};
    return {glm::inverse(view.global.rotation * view.eye.rotation * look_at_rotation(camera)),
            span / (view.global.scale * view.eye.scale)};
}

/// The scene's up, as the handle's transformation leaves it.
glm::vec3 up_after(Handle handle, const Camera& camera, const View& view) {
    const glm::vec3 up = glm::normalize(camera.look_at ? camera.look_at->up : glm::vec3(0, 1, 0));
    if (handle == Handle::object)
        return up;
    const glm::vec3 seen = view.eye.rotation * look_at_rotation(camera) * up;
    return handle == Handle::global ? view.global.rotation * seen : seen;
}

/// Sideways, it turns about the scene's up, so that a floor stays level under a raised camera.
glm::quat turn_of(glm::vec2 turn, Handle handle, const HandleSpace& space, const Camera& camera,
                  const View& view) {
    const glm::vec3 screen_up = space.rotation * glm::vec3(0, 1, 0);
    const glm::vec3 up = handle == Handle::texture ? screen_up : up_after(handle, camera, view);
    const float way = glm::dot(up, screen_up) < 0 ? -1 : 1; // Upside down, the near side still follows.
    return glm::angleAxis(-turn.y, space.rotation * glm::vec3(1, 0, 0)) * glm::angleAxis(way * turn.x, up);
}

} // namespace

Transform& transform_of(View& view, Handle handle) {
    if (handle == Handle::object && view.selected)
        return view.objects[*view.selected];
    if (handle == Handle::texture)
        return view.texture;
    return handle == Handle::global ? view.global : view.eye;
}

void apply_gesture(const Gesture& gesture, const Navigation& navigation, const Camera& camera, View& view) {
    const Handle handle =
        navigation.handle == Handle::object && !view.selected ? Handle::eye : navigation.handle;
    const HandleSpace space = space_of(handle, camera, view);
    const glm::vec3 pivot =
        handle == Handle::eye ? look_at_rotation(camera) * navigation.pivot : glm::vec3(0);
    Transform& transform = transform_of(view, handle);
    const glm::vec3 pivot_before = transform.rotation * pivot * transform.scale;

    if (gesture.turn != glm::vec2(0))
        transform.rotation =
            glm::normalize(turn_of(gesture.turn, handle, space, camera, view) * transform.rotation);
    const float zoom = handle == Handle::texture ? 1 / gesture.zoom : gesture.zoom;
    transform.scale = std::clamp(transform.scale * zoom, 1e-6F, 1e6F);
    const glm::vec3 pan(gesture.pan * space.length, 0);
    // Global acts about wherever Eye has put the origin, so it doesn't turn Eye's moves.
    transform.translation += pivot_before - transform.rotation * pivot * transform.scale +
                             (handle == Handle::eye ? pan : space.rotation * pan);
}

} // namespace glibview
