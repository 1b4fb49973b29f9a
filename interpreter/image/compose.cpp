#include "image/compose.hpp"

#include <algorithm>

namespace glibview::image {
namespace {

using Plane = std::vector<std::uint8_t> Picture::*;

std::vector<std::uint8_t> tiled_plane(std::span<const Picture> tiles, std::size_t columns, Plane plane) {
    const auto height = static_cast<std::size_t>(tiles[0].size.y);
    const std::size_t row_size = (tiles[0].*plane).size() / height;
    std::vector<std::uint8_t> bytes;
    bytes.reserve(row_size * height * tiles.size());
    for (std::size_t first = 0; first < tiles.size(); first += columns) {
        for (std::size_t y = 0; y < height; ++y) {
            for (const Picture& tile : tiles.subspan(first, columns)) {
                const auto row = std::span(tile.*plane).subspan(y * row_size, row_size);
                bytes.insert(bytes.end(), row.begin(), row.end());
            }
        }
    }
    return bytes;
}

} // namespace

Picture tile_pictures(std::span<const Picture> tiles, std::size_t columns) {
    return {tiles[0].size * glm::ivec2(columns, tiles.size() / columns),
            tiled_plane(tiles, columns, &Picture::rgb), tiled_plane(tiles, columns, &Picture::alpha)};
}

Picture recover_alpha(const Picture& on_black, const Picture& on_white) {
    Picture picture{on_black.size, on_black.rgb, std::vector<std::uint8_t>(on_black.rgb.size() / 3)};
    for (std::size_t pixel = 0; pixel < picture.alpha.size(); ++pixel) {
        std::uint8_t* color = &picture.rgb[3 * pixel];
        const std::uint8_t* lit = &on_white.rgb[3 * pixel];
        // Added light saturates on white, so the channel that lets least through decides.
        const int through = std::max(std::min({lit[0] - color[0], lit[1] - color[1], lit[2] - color[2]}), 0);
        const int alpha = 255 - through;
        picture.alpha[pixel] = static_cast<std::uint8_t>(alpha);
        for (int channel = 0; channel < 3 && alpha > 0; ++channel)
            color[channel] =
                static_cast<std::uint8_t>(std::min((color[channel] * 255 + alpha / 2) / alpha, 255));
    }
    return picture;
}

std::vector<std::uint8_t> to_rgba(const Picture& picture) {
    std::vector<std::uint8_t> rgba(4 * picture.alpha.size());
    for (std::size_t pixel = 0; pixel < picture.alpha.size(); ++pixel) {
        std::copy_n(&picture.rgb[3 * pixel], 3, &rgba[4 * pixel]);
        rgba[4 * pixel + 3] = picture.alpha[pixel];
    }
    return rgba;
}

double differing_pixel_fraction(const Picture& a, const Picture& b) {
    const std::uint8_t* first = a.rgb.data();
    const std::uint8_t* second = b.rgb.data();
    const std::size_t pixels = a.rgb.size() / 3;
    std::size_t changed = 0;
    for (std::size_t pixel = 0; pixel < pixels; ++pixel, first += 3, second += 3) {
        const auto differs = [&](int channel) { return std::abs(first[channel] - second[channel]) > 1; };
        changed += differs(0) || differs(1) || differs(2) ? 1 : 0;
    }
    return static_cast<double>(changed) / static_cast<double>(pixels);
}

} // namespace glibview::image
