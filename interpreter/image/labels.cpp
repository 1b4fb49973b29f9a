#include "image/labels.hpp"

#include "image/text_drawing.hpp"

#include <algorithm>

namespace glibview::image {

void draw_labels(Picture& picture, std::span<const std::string> lines, std::span<const std::string> marked) {
    if (lines.empty())
        return;
    // Many lines shrink to fit, as long as they stay legible.
    const int fitting = picture.size.y * 4 / (5 * static_cast<int>(lines.size()) + 10);
    const int text_height = std::max(std::min(std::min(picture.size.x, picture.size.y) / 28, fitting), 11);
    const int line_height = text_height * 5 / 4;
    const int margin = text_height / 2;
    const LabelFont font(text_height);

    glm::ivec2 corner{margin};
    for (const std::string& line : lines) {
        const glm::ivec2 size{font.width(line) + 2 * margin, line_height};
        darken(picture, corner, size);
        constexpr glm::ivec3 marking{200, 70, 0};
        for (int i = std::ranges::count(marked, line) > 0 ? size.x * size.y : 0; i-- > 0;)
            blend_pixel(picture, corner + glm::ivec2(i % size.x, i / size.x), marking, 255);
        font.draw(picture, corner + glm::ivec2(margin, text_height * 9 / 10), line);
        corner.y += line_height;
    }
}

std::vector<std::string> changed_labels(std::span<const std::string> before,
                                        std::span<const std::string> now) {
    std::vector<std::string> changed(now.begin(), now.end());
    std::erase_if(changed, [&](const std::string& line) { return std::ranges::count(before, line) > 0; });
    return changed;
}

} // namespace glibview::image
