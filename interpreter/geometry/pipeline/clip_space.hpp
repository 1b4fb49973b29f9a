#pragma once

#include "geometry/pipeline/primitive_assembly.hpp"

#include <glm/glm.hpp>

#include <optional>

// Clipping and picking on the CPU, for primitives in clip coordinates.
namespace glibview::geometry {

/// Points, lines or triangles, with their vertices in clip coordinates.
struct ClipSpaceMesh {
    std::vector<glm::vec4> positions;
    PrimitiveList primitive_list;

    glm::vec4 corner(std::size_t primitive, std::size_t which) const {
        return positions[primitive_list.indices[primitive * primitive_list.vertices_per_primitive + which]];
    }
};

bool is_finite(glm::vec4 position);

/// Clips a primitive to the view volume. The result is a polygon in normalised device coordinates, and is
/// empty if none of the primitive is in view.
std::vector<glm::dvec3> clip_primitive(const ClipSpaceMesh& shape, std::size_t primitive);

std::size_t count_in_view(const ClipSpaceMesh& shape);

struct PrimitiveHit {
    std::size_t primitive = 0;
    double distance_pixels =
        0;                  ///< The distance from the point to the primitive. It is 0 inside the primitive.
    double depth_error = 0; ///< How far the primitive's depth is from the fragment's.

    bool is_better_than(const PrimitiveHit& other) const;
};

/// The primitive that most likely made a fragment. `point` is in pixels, in a viewport of `size`. `depth` is
/// from 0 to 1.
std::optional<PrimitiveHit> pick_primitive(const ClipSpaceMesh& shape, glm::dvec2 point, glm::dvec2 size,
                                           double depth);

/// Casts six rays from the eye, along the axes. The result has a bit set for each ray that hits a triangle.
unsigned axis_rays_that_hit(const ClipSpaceMesh& shape, const glm::mat4& clip_to_eye);
constexpr unsigned all_axis_rays = 63;

} // namespace glibview::geometry
