#pragma once

#include "geometry/mesh.hpp"

#include <gmock/gmock.h>

namespace glibview::test {

/// An attribute of one vertex, as three numbers.
inline glm::vec3 value_at(const geometry::Mesh& mesh, scene::Attribute attribute, std::size_t vertex) {
    const geometry::VertexArray& array = mesh[attribute];
    glm::vec3 value{0};
    for (int i = 0; i < std::min(array.components, 3); ++i)
        value[i] = array.values.at(vertex * array.components + i);
    return value;
}

/// An attribute of each vertex, in the order drawn.
inline std::vector<glm::vec3> drawn(const geometry::Mesh& mesh, scene::Attribute attribute) {
    std::vector<glm::vec3> values(mesh.indices.empty() ? mesh.vertex_count() : mesh.indices.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = value_at(mesh, attribute, mesh.indices.empty() ? i : mesh.indices[i]);
    return values;
}

MATCHER_P3(IsNear, x, y, z, "") {
    *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(glm::vec3(arg), glm::vec3(x, y, z)) < 1e-3F;
}

} // namespace glibview::test
