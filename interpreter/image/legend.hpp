#pragma once

#include "image/image.hpp"

#include <glm/gtc/type_precision.hpp>

#include <span>
#include <string>

namespace glibview::image {

using Rgb8 = glm::u8vec3;

/// A row of a legend, with colours between two texts. One colour makes a swatch, and more make a ramp.
struct LegendRow {
    std::string before;
    std::vector<Rgb8> colors;
    std::string after;
};

/// A key that explains a picture's colours.
struct Legend {
    std::string title; ///< If the title is empty, no legend is drawn.
    std::vector<LegendRow> rows;
};

/// The colour at `place`, from 0 to 1, along evenly spaced `colors`.
Rgb8 ramp_color(std::span<const Rgb8> colors, float place);

/// Prints the legend in the bottom left corner, sized to the picture.
void draw_legend(Picture& picture, const Legend& legend);

} // namespace glibview::image
