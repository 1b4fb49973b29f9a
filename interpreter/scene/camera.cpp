#include "scene/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace glibview::scene {
namespace {

constexpr float perspective_near = 0.1F;
constexpr float ortho_near = 0.01F;

constexpr float fit_margin = 1.05F;

float half_height_at_unit_distance(const Camera& camera) {
    return std::tan(glm::radians(camera.field_of_view_degrees) / 2);
}

glm::vec3 origin_in_eye(const Camera& camera) {
    return look_at_matrix(camera)[3];
}

/// The distance to the world's origin, or 1 if the origin is not in front of the eye.
float focus_distance(float origin_z) {
    return origin_z < -perspective_near ? -origin_z : 1;
}

/// OpenGL refuses a degenerate Ortho and leaves the identity matrix, which real scenes rely on.
bool lacks_projection(const Camera& camera) {
    return !camera.perspective && camera.ortho && is_degenerate_ortho(*camera.ortho);
}

/// With perspective switched off by the user, the world's origin keeps its size.
glm::vec4 ortho_sides(const Camera& camera) {
    if (!camera.perspective)
        return lacks_projection(camera) ? glm::vec4(-1, 1, -1, 1) : camera.ortho.value_or(default_ortho);
    return glm::vec4(-1, 1, -1, 1) * half_height_at_unit_distance(camera) *
           focus_distance(origin_in_eye(camera).z);
}

bool is_perspective(const Camera& camera, const View& view) {
    return view.perspective.value_or(camera.perspective);
}

glm::mat4 about(glm::vec3 pivot, const Transform& transform) {
    return glm::translate(glm::translate(glm::mat4(1), pivot) * transform.matrix(), -pivot);
}

} // namespace

glm::mat4 Transform::matrix() const {
    return glm::scale(glm::translate(glm::mat4(1), translation) * glm::mat4_cast(rotation), glm::vec3(scale));
}

bool is_degenerate_ortho(glm::vec4 sides) {
    return sides[0] == sides[1] || sides[2] == sides[3];
}

glm::vec3 usable_up(const LookAt& look) {
    const glm::dvec3 sight = glm::dvec3(look.target) - glm::dvec3(look.eye);
    const auto is_along_sight = [&](glm::dvec3 up) {
        return glm::length(glm::cross(sight, up)) <= 1e-9 * glm::length(sight) * glm::length(up);
    };
    if (!is_along_sight(look.up))
        return look.up;
    return is_along_sight({0, 1, 0}) ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
}

std::optional<std::string> clipping_error(glm::vec2 planes, bool is_perspective) {
    if (planes[0] >= planes[1])
        return fmt::format("Clipping's near, {:g}, must be less than its far, {:g}", planes[0], planes[1]);
    if (is_perspective && planes[0] <= 0)
        return fmt::format("with Perspective, Clipping's near must be more than 0, not {:g}", planes[0]);
    return std::nullopt;
}

Camera camera_moved_back(Camera camera, const Bounds& bounds) {
    const glm::vec3 reach = glm::max(glm::abs(bounds.min), glm::abs(bounds.max));
    const float to_fit = fit_margin * std::max(reach.x, reach.y) / half_height_at_unit_distance(camera);
    // This distance lets the scene rotate without its corners passing the eye.
    const float to_turn = glm::length(reach) + 2 * perspective_near;
    const float z = std::max(camera.perspective ? bounds.max.z + to_fit : 0, to_turn);
    camera.look_at = {{0, 0, z}, {0, 0, 0}, {0, 1, 0}};
    camera.far_plane = std::max(camera.far_plane, 2 * z);
    return camera;
}

glm::mat4 look_at_matrix(const Camera& camera) {
    if (!camera.look_at)
        return glm::mat4(1);
    const LookAt& look = *camera.look_at;
    return glm::lookAt(glm::dvec3(look.eye), glm::dvec3(look.target), glm::dvec3(look.up));
}

glm::mat4 viewing_matrix(const Camera& camera, const View& view) {
    return about(origin_in_eye(camera), view.eye) * look_at_matrix(camera);
}

glm::vec2 clipping_planes(const Camera& camera, const View& view) {
    const bool converges = is_perspective(camera, view);
    // The user may have put an Ortho into perspective, which sees nothing at or behind the eye.
    if (camera.clipping && (!converges || camera.clipping->x > 0))
        return *camera.clipping;
    return {converges ? perspective_near : ortho_near, camera.far_plane};
}

glm::mat4 projection_matrix(const Camera& camera, const View& view, glm::ivec2 size) {
    const glm::vec4 sides = ortho_sides(camera);
    glm::mat4 square(1);
    const glm::vec2 planes = clipping_planes(camera, view);
    if (is_perspective(camera, view))
        square = glm::perspective(glm::radians(camera.field_of_view_degrees), 1.F, planes[0], planes[1]);
    else if (!lacks_projection(camera))
        square = glm::ortho(sides[0], sides[1], sides[2], sides[3], planes[0], planes[1]);
    const glm::vec2 shrink = static_cast<float>(std::min(size.x, size.y)) / glm::vec2(size);
    return glm::scale(glm::mat4(1), glm::vec3(shrink, 1)) * square *
           about(origin_in_eye(camera) + view.eye.translation, view.global);
}

glm::mat4 model_matrix(const EvaluatedScene& evaluated, std::size_t draw, const View& view) {
    const glm::mat4 model = evaluated.model(evaluated.scene().draws[draw]);
    const auto moved = view.objects.find(draw);
    return moved == view.objects.end() ? model : about(model[3], moved->second) * model;
}

float span_at_origin(const Camera& camera, const View& view) {
    if (!is_perspective(camera, view))
        return std::abs(ortho_sides(camera)[3] - ortho_sides(camera)[2]);
    const float z = origin_in_eye(camera).z + view.eye.translation.z + view.global.translation.z;
    return 2 * half_height_at_unit_distance(camera) * focus_distance(z);
}

Transform fit_view_to_bounds(const Camera& camera, const View& view, const Bounds& bounds) {
    if (bounds.empty())
        return view.eye;
    const glm::vec3 origin = origin_in_eye(camera);
    const float distance = focus_distance(origin.z);
    glm::vec3 centre(0, 0, -distance);
    float radius = distance * std::sin(glm::radians(camera.field_of_view_degrees) / 2);
    if (!is_perspective(camera, view)) {
        const glm::vec4 sides = ortho_sides(camera);
        radius = std::min(std::abs(sides[1] - sides[0]), std::abs(sides[3] - sides[2])) / 2;
        centre = {(sides[0] + sides[1]) / 2, (sides[2] + sides[3]) / 2,
                  -std::max(distance, fit_margin * radius)};
    }

    Transform framed = view.eye;
    const float size = glm::distance(bounds.min, bounds.max) / 2;
    framed.scale = size > 0 ? radius / size : 1;
    framed.translation =
        centre - origin -
        framed.rotation * (framed.scale * glm::mat3(look_at_matrix(camera)) * bounds.centre());
    return framed;
}

} // namespace glibview::scene
