#pragma once

#include "image/image.hpp"

#include <stb_truetype.h>

#include <string_view>

// Text drawing for labels and legends. This header is private to image/.
namespace glibview::image {

/// The built-in font at one size.
class LabelFont {
public:
    explicit LabelFont(int pixels_high);

    int width(std::string_view text) const;
    /// Draws white text, starting at `pen` on the baseline.
    void draw(Picture& picture, glm::ivec2 pen, std::string_view text) const;

private:
    int advance(int code_point) const;

    stbtt_fontinfo font_{};
    float scale_ = 0;
};

/// `at` is measured from the top left, and may be outside the picture. The colour and the opacity are from 0
/// to 255.
void blend_pixel(Picture& picture, glm::ivec2 at, glm::ivec3 color, int opacity);

/// Darkens a rectangle, as a background for white text.
void darken(Picture& picture, glm::ivec2 from, glm::ivec2 size);

} // namespace glibview::image
