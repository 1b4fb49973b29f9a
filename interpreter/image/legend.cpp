#include "image/legend.hpp"

#include "image/text_drawing.hpp"

#include <algorithm>

namespace glibview::image {
namespace {

void draw_ramp(Picture& picture, glm::ivec2 corner, glm::ivec2 size, std::span<const Rgb8> colors) {
    for (int x = 0; x < size.x; ++x) {
        const Rgb8 color = ramp_color(colors, static_cast<float>(x) / static_cast<float>(size.x - 1));
        for (int y = 0; y < size.y; ++y)
            blend_pixel(picture, corner + glm::ivec2(x, y), color, 255);
    }
}

} // namespace

Rgb8 ramp_color(std::span<const Rgb8> colors, float place) {
    const float scaled = place * static_cast<float>(colors.size() - 1);
    const auto below = static_cast<std::size_t>(scaled);
    const glm::vec3 from = colors[below];
    const glm::vec3 to = colors[std::min(below + 1, colors.size() - 1)];
    return glm::round(glm::mix(from, to, glm::fract(scaled)));
}

void draw_legend(Picture& picture, const Legend& legend) {
    if (legend.title.empty())
        return;
    const int text_height = std::max(std::min(picture.size.x, picture.size.y) / 40, 12);
    const int line_height = text_height * 5 / 4;
    const int gap = text_height / 2;
    const LabelFont font(text_height);
    const auto lead_width = [&](const LegendRow& row) {
        return row.before.empty() ? 0 : font.width(row.before) + gap;
    };
    const auto ramp_width = [&](const LegendRow& row) {
        return text_height * (row.colors.size() > 1 ? 8 : 1);
    };

    int lead = 0; // Ramps line up.
    for (const LegendRow& row : legend.rows)
        lead = std::max(lead, lead_width(row));
    const auto ramp_start = [&](const LegendRow& row) { return row.before.empty() ? 0 : lead; };
    const auto ramp_end = [&](const LegendRow& row) {
        return ramp_start(row) + (row.colors.empty() ? 0 : ramp_width(row) + gap);
    };
    glm::ivec2 size(font.width(legend.title), line_height * static_cast<int>(legend.rows.size() + 1));
    for (const LegendRow& row : legend.rows)
        size.x = std::max(size.x, ramp_end(row) + font.width(row.after));

    glm::ivec2 corner(2 * gap, picture.size.y - size.y - 2 * gap);
    darken(picture, corner - gap, size + 2 * gap);
    const int baseline = text_height * 9 / 10;
    font.draw(picture, corner + glm::ivec2(0, baseline), legend.title);
    for (const LegendRow& row : legend.rows) {
        corner.y += line_height;
        font.draw(picture, corner + glm::ivec2(0, baseline), row.before);
        if (!row.colors.empty())
            draw_ramp(picture, corner + glm::ivec2(ramp_start(row), text_height / 5),
                      {ramp_width(row), text_height * 4 / 5}, row.colors);
        font.draw(picture, corner + glm::ivec2(ramp_end(row), baseline), row.after);
    }
}

} // namespace glibview::image
