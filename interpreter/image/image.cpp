#include "image/image.hpp"

#include <algorithm>

namespace glibview::image {

Image to_image(const Picture& picture) {
    const auto width = static_cast<std::size_t>(picture.size.x);
    const auto height = static_cast<std::size_t>(picture.size.y);
    Image image{.size = {picture.size, 1}, .data = std::vector<std::uint8_t>(4 * width * height, 255)};
    for (std::size_t y = 0; y < height; ++y) {
        const std::uint8_t* from = &picture.rgb[3 * width * (height - 1 - y)];
        std::uint8_t* to = &image.data[4 * width * y];
        for (std::size_t x = 0; x < width; ++x)
            std::copy_n(from + 3 * x, 3, to + 4 * x);
    }
    return image;
}

} // namespace glibview::image
