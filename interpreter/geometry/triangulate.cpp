#include "geometry/triangulate.hpp"

#include <array>
#include <limits> // earcut.hpp relies on it.
#include <utility>

#include <earcut.hpp>

namespace glibview::geometry {
namespace {

/// A vector along the triangle's normal, whose length is twice the triangle's area.
glm::dvec3 area_vector(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    return glm::cross(b - a, c - a);
}

bool is_covered_by_fan(std::span<const glm::vec3> outline, glm::dvec3 normal) {
    const double rounding = 1e-6 * glm::dot(normal, normal);
    double backwards = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        backwards -= std::min(glm::dot(area_vector(outline[0], outline[i - 1], outline[i]), normal), 0.0);
    return backwards <= rounding;
}

std::vector<std::uint32_t> clip_ears(std::span<const glm::vec3> points, std::span<const std::size_t> holes,
                                     glm::dvec3 normal) {
    const glm::dvec3 size = glm::abs(normal);
    const int dropped = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    std::vector<std::vector<std::array<double, 2>>> rings(1);
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (rings.size() <= holes.size() && i == holes[rings.size() - 1])
            rings.emplace_back();
        rings.back().push_back({points[i][(dropped + 1) % 3], points[i][(dropped + 2) % 3]});
    }
    std::vector<std::uint32_t> triangles = mapbox::earcut<std::uint32_t>(rings);
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        if (area_vector(points[triangles[i]], points[triangles[i + 1]], points[triangles[i + 2]])[dropped] *
                normal[dropped] <
            0)
            std::swap(triangles[i], triangles[i + 1]);
    }
    return triangles;
}

} // namespace

void triangulate(std::span<const glm::vec3> points, std::span<const std::size_t> holes,
                 std::vector<std::uint32_t>& triangles) {
    const std::span<const glm::vec3> outline = points.first(holes.empty() ? points.size() : holes[0]);
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < outline.size(); ++i)
        normal += area_vector(outline[0], outline[i - 1], outline[i]);
    triangles.clear();
    if (!holes.empty() || !is_covered_by_fan(outline, normal))
        triangles = clip_ears(points, holes, normal);
    if (!triangles.empty())
        return;
    for (std::uint32_t i = 2; i < outline.size(); ++i)
        triangles.insert(triangles.end(), {0, i - 1, i});
}

} // namespace glibview::geometry
