#pragma once

#include "image/image.hpp"
#include "rubric/measures/region.hpp"

// Measures that fit a plane to a colour channel, by least squares.
namespace glibview::rubric {

/// The root-mean-square distance of the colours from a plane, from 0 to 1, in the worst channel. What a
/// vertex shader computes is a plane across each triangle, under an Ortho camera. Clamped values are left
/// out.
float plane_error(const image::Picture& picture, const Region& region);

/// Where a region's pixels looked in the texture builtin:ramp, whose red is s and whose green is t.
struct TextureLookups {
    glm::vec2 mean_st;
    float magnification;    ///< It is 1 if the texture would just fill the picture.
    float rotation_degrees; ///< How far the texture seems turned anticlockwise, from -180 to 180.
};

/// Every number is NaN unless most of the region shows the ramp's colours.
TextureLookups find_lookups(const image::Picture& picture, const Region& region);

} // namespace glibview::rubric
