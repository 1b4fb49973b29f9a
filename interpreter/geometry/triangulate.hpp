#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace glibview {

/// Sets `triangles` to places in `points`, three for each, wound as the polygon is. It need not be quite
/// flat. `holes` are where the rings after the outline start. Wherever a fan from the first point covers the
/// polygon, as it does a convex one, the triangles are that fan's, as glman's are.
void triangulate(std::span<const glm::vec3> points, std::span<const std::size_t> holes,
                 std::vector<std::uint32_t>& triangles);

} // namespace glibview
