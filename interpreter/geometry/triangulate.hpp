#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace glibview::geometry {

/// Sets `triangles` to indices into `points`, three for each triangle, with the polygon's winding. The
/// polygon need not be exactly flat. `holes` are the indices at which the inner rings start. If a fan from
/// the first point covers the polygon, as it does a convex one, the result is that fan, as in glman.
void triangulate(std::span<const glm::vec3> points, std::span<const std::size_t> holes,
                 std::vector<std::uint32_t>& triangles);

} // namespace glibview::geometry
