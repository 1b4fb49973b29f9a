#pragma once

#include "scene/attribute.hpp"
#include "scene/bounds.hpp"
#include "scene/primitive.hpp"

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

// A mesh is what OpenGL draws: an array for each vertex attribute (position, normal, colour, texture
// coordinates and tangent), and indices that join the vertices into triangles, lines or points. This layer
// makes meshes, and needs no OpenGL. shapes/ generates glman's built-in shapes, and models/ reads OBJ, PLY,
// STL, glTF and shapefiles. pipeline/ does on the CPU what OpenGL's fixed stages do: primitive assembly,
// tessellation and clipping. The debugger needs those, and so does a driver that lacks a stage.

namespace glibview::geometry {

/// Few shaders read tangents, so they are made only on request.
enum class Tangents { unwanted, wanted };

struct VertexArray {
    int components = 0; ///< 0 if the shape doesn't supply this attribute.
    std::vector<float> values;
};

/// A range of indices with a draw call of its own: a face of the soccer ball, a model's lines, or the faces
/// that share a texture.
struct MeshPart {
    std::size_t first_index = 0;
    std::size_t index_count = 0;
    int face_vertex_count = 0; ///< The value of the uniform NumVertices for a face of the soccer ball.
    scene::Primitive primitive = scene::Primitive::triangles;
    std::optional<std::size_t> texture_index; ///< An index into the model's textures.
};

/// Vertices in the form that a core profile draws. Front faces wind anticlockwise. Under Flat, a triangle's
/// last vertex is its provoking vertex.
struct Mesh {
    /// The first part's primitive. It is never quads, a quad strip or a polygon.
    scene::Primitive primitive = scene::Primitive::triangles;
    std::array<VertexArray, scene::attribute_count> arrays;
    std::vector<std::uint32_t> indices; ///< If empty, the vertices are drawn in order.
    std::vector<MeshPart> parts;        ///< If empty, one call draws the whole mesh.
    glm::mat4 local_transform{1};       ///< Multiplied into the model-view matrix. Only the teapot has one.
    scene::Bounds bounds;               ///< The bounding box before `local_transform` is applied.

    VertexArray& operator[](scene::Attribute attribute) {
        return arrays[static_cast<std::size_t>(attribute)];
    }
    const VertexArray& operator[](scene::Attribute attribute) const {
        return arrays[static_cast<std::size_t>(attribute)];
    }

    std::size_t vertex_count() const {
        const VertexArray& positions = (*this)[scene::Attribute::position];
        return positions.components == 0 ? 0 : positions.values.size() / positions.components;
    }
};

} // namespace glibview::geometry
