#pragma once

#include "image/image.hpp"

// Measures of a pattern that don't depend on which colours the student chose.
namespace glibview::rubric {

/// A picture divided into two tones, each 0 or 1, with the top row first. Which tone is the pattern and which
/// is its background is not known.
struct ToneMask {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> tones;
};

/// The distance in whole levels between two pixels of three bytes each, from 0 to 441.
int color_distance(const std::uint8_t* a, const std::uint8_t* b);

/// Tone 0 is the commonest colour and those near it. Otsu's method decides how near, so a little shading does
/// no harm, and the rest may have many colours. A picture with almost no contrast is all tone 0.
ToneMask split_tones(const image::Picture& picture);

/// The length of the border between the tones, in sides of the picture.
float outline_length(const ToneMask& mask);

/// The fraction of the pixels whose tone differs, with the tones paired in whichever way fits better.
float tone_difference(const ToneMask& a, const ToneMask& b);

/// The fraction of the pixels of `after` whose colour is like none in `before`.
float new_color_fraction(const image::Picture& before, const image::Picture& after);

/// How much of the picture's contrast an edge crosses in one pixel: 1 for a hard edge, and near 0 for a wide
/// blend. It is NaN for a picture with no contrast.
float edge_steepness(const image::Picture& picture);

} // namespace glibview::rubric
