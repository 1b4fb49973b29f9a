#pragma once

#include "scene/primitive.hpp"

#include <cstdint>
#include <span>
#include <vector>

// Primitive assembly, for drivers that lack adjacency, patches or polygon modes.
namespace glibview {

/// Separate primitives, each with the vertices that a geometry shader would get, in that order.
struct Assembly {
    Primitive primitive = Primitive::triangles; ///< No strip, loop or fan.
    std::size_t corners = 3;
    std::vector<std::uint32_t> indices;

    std::size_t count() const { return indices.size() / corners; }
    /// Appends what OpenGL makes of `run`, drawn as `drawn`. Vertices that are left over are dropped.
    void add(Primitive drawn, std::span<const std::uint32_t> run);
};

/// An empty one for what `drawn` gives.
Assembly assembly_for(Primitive drawn, int patch_vertices = 3);

/// What reaches the rasteriser with no geometry shader.
Assembly without_adjacency(Assembly assembly);

/// Triangles become their edges, and all else stays.
Assembly as_wireframe(Assembly assembly);

/// `count` indices, from `first` on.
std::vector<std::uint32_t> consecutive(std::size_t count, std::size_t first = 0);

} // namespace glibview
