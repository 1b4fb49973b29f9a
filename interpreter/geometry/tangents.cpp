#include "geometry/tangents.hpp"

#include "geometry/mesh_builder.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::geometry {
namespace {

/// Components that the array lacks are 0.
glm::dvec3 vertex_value(const VertexArray& array, std::size_t vertex) {
    glm::dvec3 value(0);
    for (int i = 0; i < std::min(array.components, 3); ++i)
        value[i] = array.values[vertex * array.components + i];
    return value;
}

/// The unit directions in which s and t increase across a triangle. Both are zero if the triangle has no area
/// in the texture.
std::array<glm::dvec3, 2> texture_axes(const Mesh& mesh, const std::array<std::size_t, 3>& corners) {
    const auto edge = [&](scene::Attribute attribute, std::size_t corner) {
        return vertex_value(mesh[attribute], corners[corner]) - vertex_value(mesh[attribute], corners[0]);
    };
    const glm::dvec3 st1 = edge(scene::Attribute::tex_coord, 1);
    const glm::dvec3 st2 = edge(scene::Attribute::tex_coord, 2);
    const auto axis = [&](double of_first, double of_second) {
        const glm::dvec3 direction =
            glm::sign(st1.s * st2.t - st2.s * st1.t) * (of_first * edge(scene::Attribute::position, 1) +
                                                        of_second * edge(scene::Attribute::position, 2));
        const double length = glm::length(direction);
        return length > 0 ? direction / length : glm::dvec3(0);
    };
    return {axis(st2.t, -st1.t), axis(-st2.s, st1.s)};
}

/// Weighting by the corner's angle makes a tangent independent of how the faces round it were triangulated.
double corner_angle(const Mesh& mesh, const std::array<std::size_t, 3>& corners, std::size_t corner) {
    const auto at = [&](std::size_t i) {
        return vertex_value(mesh[scene::Attribute::position], corners[i % 3]);
    };
    const glm::dvec3 a = at(corner + 1) - at(corner);
    const glm::dvec3 b = at(corner + 2) - at(corner);
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

glm::vec3 orthonormalize(glm::dvec3 direction, glm::dvec3 normal) {
    const auto project_to_surface = [&](glm::dvec3 vector) {
        return vector - glm::dot(vector, normal) * normal;
    };
    constexpr double min_length = 1e-6; // Tangents cancel out at the seam of a mirrored texture.
    if (glm::length(project_to_surface(direction)) < min_length)
        direction = std::abs(normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    return glm::normalize(project_to_surface(direction));
}

} // namespace

bool can_generate_tangents(const Mesh& mesh) {
    const bool has_triangles = mesh.primitive == scene::Primitive::triangles ||
                               mesh.primitive == scene::Primitive::patches ||
                               mesh.primitive == scene::Primitive::triangles_adjacency;
    return has_triangles && mesh[scene::Attribute::normal].components > 0 &&
           mesh[scene::Attribute::tex_coord].components > 0;
}

void generate_tangents(Mesh& mesh) {
    VertexArray& tangents = mesh[scene::Attribute::tangent];
    tangents = {4, std::vector<float>(4 * mesh.vertex_count())};

    const std::size_t step = mesh.primitive == scene::Primitive::triangles_adjacency ? 2 : 1;
    std::size_t count = mesh.indices.empty() ? mesh.vertex_count() : mesh.indices.size();
    for (const MeshPart& part : mesh.parts) { // Lines and points come last.
        if (part.primitive != mesh.primitive)
            count = std::min(count, part.first_index);
    }
    const auto vertex_at = [&](std::size_t i) -> std::size_t {
        return mesh.indices.empty() ? i : mesh.indices[i];
    };
    for (std::size_t first = 0; first + 3 * step <= count; first += 3 * step) {
        const std::array corners{vertex_at(first), vertex_at(first + step), vertex_at(first + 2 * step)};
        const auto [s_axis, t_axis] = texture_axes(mesh, corners);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const glm::dvec3 normal = vertex_value(mesh[scene::Attribute::normal], corners[corner]);
            const double handedness = glm::sign(glm::dot(glm::cross(normal, s_axis), t_axis));
            const glm::vec4 share = corner_angle(mesh, corners, corner) * glm::dvec4(s_axis, handedness);
            for (int i = 0; i < 4; ++i)
                tangents.values[4 * corners[corner] + i] += share[i];
        }
    }
    for (std::size_t vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
        const glm::vec4 tangent(
            orthonormalize(vertex_value(tangents, vertex),
                           normalize_or_z(vertex_value(mesh[scene::Attribute::normal], vertex))),
            tangents.values[4 * vertex + 3] < 0 ? -1 : 1);
        for (int i = 0; i < 4; ++i)
            tangents.values[4 * vertex + i] = tangent[i];
    }
}

} // namespace glibview::geometry
