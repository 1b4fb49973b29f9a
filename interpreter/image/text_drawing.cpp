#include "image/text_drawing.hpp"

#include "base/embedded.hpp"
#include "base/unicode.hpp"

#include <cmath>

namespace glibview::image {

LabelFont::LabelFont(int pixels_high) {
    stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(embedded_file("fonts/text.ttf").data()), 0);
    scale_ = stbtt_ScaleForPixelHeight(&font_, static_cast<float>(pixels_high));
}

int LabelFont::advance(int code_point) const {
    int units = 0;
    stbtt_GetCodepointHMetrics(&font_, code_point, &units, nullptr);
    return static_cast<int>(std::lround(scale_ * static_cast<float>(units)));
}

int LabelFont::width(std::string_view text) const {
    int sum = 0;
    for (const char32_t code_point : code_points(to_nfc(text)))
        sum += advance(static_cast<int>(code_point));
    return sum;
}

void LabelFont::draw(Picture& picture, glm::ivec2 pen, std::string_view text) const {
    for (const char32_t character : code_points(to_nfc(text))) {
        const auto code_point = static_cast<int>(character);
        glm::ivec2 size{0};
        glm::ivec2 offset{0};
        unsigned char* coverage = stbtt_GetCodepointBitmap(&font_, scale_, scale_, code_point, &size.x,
                                                           &size.y, &offset.x, &offset.y);
        for (int i = 0; coverage != nullptr && i < size.x * size.y; ++i)
            blend_pixel(picture, pen + offset + glm::ivec2(i % size.x, i / size.x), glm::ivec3(255),
                        coverage[i]);
        stbtt_FreeBitmap(coverage, nullptr);
        pen.x += advance(code_point);
    }
}

void blend_pixel(Picture& picture, glm::ivec2 at, glm::ivec3 color, int opacity) {
    if (at.x < 0 || at.y < 0 || at.x >= picture.size.x || at.y >= picture.size.y)
        return;
    std::uint8_t* pixel = &picture.rgb[3 * (static_cast<std::size_t>(at.y) * picture.size.x + at.x)];
    for (int i = 0; i < 3; ++i)
        pixel[i] = static_cast<std::uint8_t>(pixel[i] + (color[i] - pixel[i]) * opacity / 255);
}

void darken(Picture& picture, glm::ivec2 from, glm::ivec2 size) {
    const glm::ivec2 to = glm::min(from + size, picture.size);
    for (int y = from.y; y < to.y; ++y) {
        for (int x = from.x; x < to.x; ++x)
            blend_pixel(picture, {x, y}, glm::ivec3(0), 170);
    }
}

} // namespace glibview::image
