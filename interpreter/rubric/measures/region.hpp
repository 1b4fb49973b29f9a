#pragma once

#include <glm/glm.hpp>

namespace glibview::rubric {

/// A part of a picture, which is all of it by default. Its numbers are fractions of the picture's side, from
/// the lower left corner.
struct Region {
    glm::vec2 centre{0.5F};
    glm::vec2 half_size{0.5F};
    bool is_round = false;
    bool is_inverted = false; ///< True for everything but the box or the circle.

    bool contains(float x, float y) const {
        const float across = (x - centre.x) / half_size.x;
        const float up = (y - centre.y) / half_size.y;
        const bool is_inside =
            is_round ? across * across + up * up <= 1 : across * across <= 1 && up * up <= 1;
        return is_inside != is_inverted;
    }
};

/// Calls `visit(index, x, y)` for each pixel in the region. The index counts pixels from the top left, as a
/// Picture stores them. The position is in the region's units.
template <class Visit>
void for_each_pixel(glm::ivec2 size, const Region& region, const Visit& visit) {
    std::size_t index = 0;
    for (int row = 0; row < size.y; ++row) {
        const float y = 1 - (static_cast<float>(row) + 0.5F) / static_cast<float>(size.y);
        for (int column = 0; column < size.x; ++column, ++index) {
            const float x = (static_cast<float>(column) + 0.5F) / static_cast<float>(size.x);
            if (region.contains(x, y))
                visit(index, x, y);
        }
    }
}

} // namespace glibview::rubric
