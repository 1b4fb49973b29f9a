#pragma once

#include "image/image.hpp"

#include <span>

// What is made of several pictures, all of one size.
namespace glibview {

/// In rows of `columns`, which must fill the last row too.
Picture tiled(std::span<const Picture> tiles, std::size_t columns);

/// The picture with alpha that gives these two when it is laid on black and on white.
Picture without_background(const Picture& on_black, const Picture& on_white);

/// Four bytes a pixel, or none if the picture has no alpha.
std::vector<std::uint8_t> rgba_of(const Picture& picture);

/// The share of the pixels, from 0 to 1, that differ by more than rounding.
double share_that_differs(const Picture& a, const Picture& b);

} // namespace glibview
