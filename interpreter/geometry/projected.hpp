#pragma once

#include "geometry/assembly.hpp"

#include <glm/glm.hpp>

#include <optional>

// What the rasteriser makes of primitives in clip coordinates.
namespace glibview {

/// Points, lines or triangles.
struct Projected {
    std::vector<glm::vec4> positions;
    Assembly assembly;

    glm::vec4 corner(std::size_t primitive, std::size_t which) const {
        return positions[assembly.indices[primitive * assembly.corners + which]];
    }
};

bool is_finite(glm::vec4 position);

/// What clipping leaves of a primitive, as a polygon, from -1 to 1. Empty if none of it is in view.
std::vector<glm::dvec3> clipped(const Projected& shape, std::size_t primitive);

std::size_t count_in_view(const Projected& shape);

struct Hit {
    std::size_t primitive = 0;
    double distance = 0;  ///< In pixels, to the primitive; 0 inside it.
    double depth_gap = 0; ///< From the depth that was asked for.

    bool is_better_than(const Hit& other) const;
};

/// The primitive that most likely made a fragment. `point` is in pixels of a viewport of `size`, and `depth`
/// from 0 to 1.
std::optional<Hit> find_primitive(const Projected& shape, glm::dvec2 point, glm::dvec2 size, double depth);

/// The directions, of the six along the axes, in which a ray from the eye meets a triangle: a bit for each.
unsigned sides_around_eye(const Projected& shape, const glm::mat4& clip_to_eye);
constexpr unsigned all_six_sides = 63;

} // namespace glibview
