#include "geometry/pipeline/clip_space.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace glibview::geometry {
namespace {

constexpr int clip_planes = 6;

double plane_distance(const glm::dvec4& position, int plane) {
    return position.w + (plane % 2 == 0 ? position[plane / 2] : -position[plane / 2]);
}

unsigned outcode(glm::vec4 position) {
    unsigned planes = 0;
    for (int plane = 0; plane < clip_planes; ++plane)
        planes |= plane_distance(position, plane) >= 0 ? 0 : 1U << plane;
    return planes;
}

std::vector<glm::dvec4> clip_to_plane(const std::vector<glm::dvec4>& polygon, int plane) {
    std::vector<glm::dvec4> rest;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec4& next = polygon[(i + 1) % polygon.size()];
        const double here = plane_distance(polygon[i], plane);
        const double there = plane_distance(next, plane);
        if (here >= 0)
            rest.push_back(polygon[i]);
        if ((here >= 0) != (there >= 0))
            rest.push_back(glm::mix(polygon[i], next, here / (here - there)));
    }
    return rest;
}

double cross_2d(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// The barycentric coordinates of the origin, if the origin is inside the triangle.
std::optional<glm::dvec3> barycentric_at_origin(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    const glm::dvec3 areas(cross_2d(b, c), cross_2d(c, a), cross_2d(a, b));
    const glm::dvec3 weights = areas / (areas.x + areas.y + areas.z);
    return glm::all(glm::greaterThanEqual(weights, glm::dvec3(0))) ? std::optional(weights) : std::nullopt;
}

/// The distance from the origin to a convex polygon, in x and y, and the polygon's z there.
glm::dvec2 nearest_to_origin(const std::vector<glm::dvec3>& polygon) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        if (const auto weights = barycentric_at_origin(polygon[0], polygon[i - 1], polygon[i]))
            return {0, glm::dot(*weights, {polygon[0].z, polygon[i - 1].z, polygon[i].z})};
    }
    glm::dvec2 nearest(HUGE_VAL, 0);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        const double squared = glm::dot(glm::dvec2(edge), glm::dvec2(edge));
        const double along = squared > 0 ? -glm::dot(glm::dvec2(polygon[i]), glm::dvec2(edge)) / squared : 0;
        const glm::dvec3 point = polygon[i] + std::clamp(along, 0., 1.) * edge;
        if (const double distance = glm::length(glm::dvec2(point)); distance < nearest.x)
            nearest = {distance, point.z};
    }
    return nearest;
}

} // namespace

bool is_finite(glm::vec4 position) {
    return !glm::any(glm::isnan(position)) && !glm::any(glm::isinf(position));
}

std::vector<glm::dvec3> clip_primitive(const ClipSpaceMesh& shape, std::size_t primitive) {
    std::vector<glm::dvec4> polygon;
    unsigned any = 0;
    unsigned all = ~0U;
    for (std::size_t i = 0; i < shape.primitive_list.vertices_per_primitive; ++i) {
        const glm::vec4 corner = shape.corner(primitive, i);
        if (!is_finite(corner))
            return {};
        any |= outcode(corner);
        all &= outcode(corner);
        polygon.emplace_back(corner);
    }
    for (int plane = 0; plane < clip_planes && all == 0; ++plane) {
        if ((any >> plane & 1U) != 0)
            polygon = clip_to_plane(polygon, plane);
    }
    std::vector<glm::dvec3> divided;
    for (const glm::dvec4& corner : polygon) {
        if (all == 0 && corner.w > 0)
            divided.push_back(glm::dvec3(corner) / corner.w);
    }
    return divided;
}

std::size_t count_in_view(const ClipSpaceMesh& shape) {
    std::size_t count = 0;
    for (std::size_t primitive = 0; primitive < shape.primitive_list.count(); ++primitive) {
        const glm::vec4 first = shape.corner(primitive, 0);
        const bool is_trivially_inside =
            first.w > 0 && outcode(first) == 0 &&
            is_finite(first + shape.corner(primitive, shape.primitive_list.vertices_per_primitive / 2) +
                      shape.corner(primitive, shape.primitive_list.vertices_per_primitive - 1));
        count += is_trivially_inside || !clip_primitive(shape, primitive).empty() ? 1 : 0;
    }
    return count;
}

// A depth buffer rounds, and a wide line or a large point has one depth over many pixels. So distance decides
// only between depths that are alike.
bool PrimitiveHit::is_better_than(const PrimitiveHit& other) const {
    constexpr double depth_per_pixel = 1e-3;
    return depth_error + depth_per_pixel * distance_pixels <
           other.depth_error + depth_per_pixel * other.distance_pixels;
}

std::optional<PrimitiveHit> pick_primitive(const ClipSpaceMesh& shape, glm::dvec2 point, glm::dvec2 size,
                                           double depth) {
    constexpr double max_distance_pixels = 1.5; // A wireframe's lines reach outside their triangle.
    std::optional<PrimitiveHit> best;
    for (std::size_t primitive = 0; primitive < shape.primitive_list.count(); ++primitive) {
        std::vector<glm::dvec3> polygon = clip_primitive(shape, primitive);
        if (polygon.empty())
            continue;
        for (glm::dvec3& corner : polygon)
            corner = (corner + 1.) / 2. * glm::dvec3(size, 1) - glm::dvec3(point, 0);
        const glm::dvec2 nearest = nearest_to_origin(polygon);
        const PrimitiveHit hit{primitive, nearest.x, std::abs(nearest.y - depth)};
        if ((shape.primitive_list.vertices_per_primitive < 3 || hit.distance_pixels <= max_distance_pixels) &&
            (!best || hit.is_better_than(*best)))
            best = hit;
    }
    return best;
}

unsigned axis_rays_that_hit(const ClipSpaceMesh& shape, const glm::mat4& clip_to_eye) {
    // The rays are slightly tilted, so that none slips through a seam or the hole at a pole.
    const glm::dmat4 to_rays =
        glm::dmat4(glm::mat4_cast(glm::quat(glm::vec3(0.11F, 0.17F, 0.23F)))) * glm::dmat4(clip_to_eye);
    unsigned sides = 0;
    for (std::size_t primitive = 0;
         shape.primitive_list.vertices_per_primitive == 3 && primitive < shape.primitive_list.count();
         ++primitive) {
        glm::dmat3 corners;
        for (int i = 0; i < 3; ++i)
            corners[i] = to_rays * glm::dvec4(shape.corner(primitive, static_cast<std::size_t>(i)));
        for (int axis = 0; axis < 3; ++axis) {
            const auto across = [&](int i) {
                return glm::dvec2(corners[i][(axis + 1) % 3], corners[i][(axis + 2) % 3]);
            };
            if (const auto weights = barycentric_at_origin(across(0), across(1), across(2)))
                sides |= 1U << (2 * axis + ((corners * *weights)[axis] > 0 ? 1 : 0));
        }
    }
    return sides;
}

} // namespace glibview::geometry
