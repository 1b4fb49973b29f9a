#pragma once

#include "base/result.hpp"
#include "image/image.hpp"

namespace glibview::image {

/// A texture for when there is no file to hand:
///   picture          coloured squares under a disc; red grows with s, and green with t
///   noise            each channel of each texel at random, as Shadertoy's noise textures are
///   ramp             red is s, green is t and blue is one half, so a colour shows where it was looked up
///   bumps            a map of normals
///   +x, -x ... -z    the faces of a sky above a chequered floor
/// Only the first two can have 1 or 3 `dimensions`.
Result<Image> make_built_in_image(std::string_view name, int dimensions);

/// Four octaves of tiling gradient noise, one a channel, with the statistics of glman's. It has 2 or 3
/// `dimensions`, and is the same on every run.
Image make_noise(int dimensions, int side);

} // namespace glibview::image
