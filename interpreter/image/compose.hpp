#pragma once

#include "image/image.hpp"

#include <span>
#include <string>

// These functions combine or compare pictures, which must all have the same size.
namespace glibview::image {

/// Lays the tiles out in rows of `columns`. They must fill the last row too.
Picture tile_pictures(std::span<const Picture> tiles, std::size_t columns);

/// Works out colour and alpha from the same picture drawn on black and on white.
Picture recover_alpha(const Picture& on_black, const Picture& on_white);

/// Returns four bytes for each pixel, or no bytes if the picture has no alpha.
std::vector<std::uint8_t> to_rgba(const Picture& picture);

/// The fraction of the pixels, from 0 to 1, that differ by more than a rounding error.
double differing_pixel_fraction(const Picture& a, const Picture& b);

/// Shrinks a picture with a box filter, so that no side is longer than `longest_side`.
/// A picture that fits is unchanged.
Picture downsample_to_fit(const Picture& picture, int longest_side);

/// The picture as a "data:image/jpeg;base64,..." URL, which a web page can embed.
std::string jpeg_data_url(const Picture& picture);

} // namespace glibview::image
