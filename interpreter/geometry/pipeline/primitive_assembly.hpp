#pragma once

#include "scene/primitive.hpp"

#include <cstdint>
#include <span>
#include <vector>

// Primitive assembly, for drivers that lack adjacency, patches or polygon modes.
namespace glibview::geometry {

/// Separate primitives, each with the vertices that a geometry shader would get, in that order.
struct PrimitiveList {
    scene::Primitive primitive = scene::Primitive::triangles; ///< Never a strip, a loop or a fan.
    std::size_t vertices_per_primitive = 3;
    std::vector<std::uint32_t> indices;

    std::size_t count() const { return indices.size() / vertices_per_primitive; }
    /// Appends the primitives that OpenGL assembles from the indices `run` in the mode `drawn`. Vertices that
    /// are left over are dropped.
    void add(scene::Primitive drawn, std::span<const std::uint32_t> run);
};

/// An empty list of the kind of primitive that the mode `drawn` produces.
PrimitiveList empty_primitive_list(scene::Primitive drawn, int patch_vertices = 3);

/// Drops the adjacent vertices, as OpenGL does when there is no geometry shader.
PrimitiveList without_adjacency(PrimitiveList assembly);

/// Replaces each triangle with its three edges. Other primitives are unchanged.
PrimitiveList as_wireframe(PrimitiveList assembly);

/// `count` indices, from `first` on.
std::vector<std::uint32_t> sequential_indices(std::size_t count, std::size_t first = 0);

} // namespace glibview::geometry
