#pragma once

#include "scene/attribute.hpp"
#include "scene/bounds.hpp"
#include "scene/primitive.hpp"

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace glibview {

/// Few shaders read tangents, so they are made only on request.
enum class Tangents { unwanted, wanted };

struct VertexArray {
    int components = 0; ///< 0 if the shape doesn't supply this attribute.
    std::vector<float> values;
};

/// A run of indices that is drawn by itself: a face of the soccer ball, a model's lines, or what has one map.
struct MeshPart {
    std::size_t first_index = 0;
    std::size_t index_count = 0;
    int corners = 0; ///< Of a face, for NumVertices.
    Primitive primitive = Primitive::triangles;
    std::optional<std::size_t> map; ///< Among its model's.
};

/// Vertices as a core profile takes them. Front faces wind anticlockwise, and under Flat a triangle takes
/// its last vertex.
struct Mesh {
    Primitive primitive = Primitive::triangles; ///< Its first part's. Never quads, a quad strip or a polygon.
    std::array<VertexArray, attribute_count> arrays;
    std::vector<std::uint32_t> indices; ///< If empty, the vertices are drawn in order.
    std::vector<MeshPart> parts;        ///< If empty, it is drawn whole.
    glm::mat4 placement{1};             ///< Joins the model-view matrix; only the teapot has one.
    Bounds bounds;                      ///< Before `placement`.

    VertexArray& operator[](Attribute attribute) { return arrays[static_cast<std::size_t>(attribute)]; }
    const VertexArray& operator[](Attribute attribute) const {
        return arrays[static_cast<std::size_t>(attribute)];
    }

    std::size_t vertex_count() const {
        const VertexArray& positions = (*this)[Attribute::position];
        return positions.components == 0 ? 0 : positions.values.size() / positions.components;
    }
};

} // namespace glibview
