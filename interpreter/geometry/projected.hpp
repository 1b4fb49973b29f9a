#pragma once

#include "geometry/assembly.hpp"

#include <glm/glm.hpp>

#include <optional>

// Clipping and picking on the CPU, for primitives in clip coordinates.
namespace glibview {

/// Points, lines or triangles, with their vertices in clip coordinates.
struct Projected {
    std::vector<glm::vec4> positions;
    Assembly assembly;

    glm::vec4 corner(std::size_t primitive, std::size_t which) const {
        return positions[assembly.indices[primitive * assembly.corners + which]];
    }
};

bool is_finite(glm::vec4 position);

/// Clips a primitive to the view volume. The result is a polygon in normalised device coordinates, and is
/// empty if none of the primitive is in view.
std::vector<glm::dvec3> clipped(const Projected& shape, std::size_t primitive);

std::size_t count_in_view(const Projected& shape);

struct Hit {
    std::size_t primitive = 0;
    double distance = 0;  ///< The distance from the point to the primitive. It is 0 inside the primitive.
    double depth_gap = 0; ///< How far the primitive's depth is from the fragment's.

    bool is_better_than(const Hit& other) const;
};

/// The primitive that most likely made a fragment. `point` is in pixels, in a viewport of `size`. `depth` is
/// from 0 to 1.
std::optional<Hit> find_primitive(const Projected& shape, glm::dvec2 point, glm::dvec2 size, double depth);

/// Casts six rays from the eye, along the axes. The result has a bit set for each ray that hits a triangle.
unsigned sides_around_eye(const Projected& shape, const glm::mat4& clip_to_eye);
constexpr unsigned all_six_sides = 63;

} // namespace glibview
