#include "image/compose.hpp"

#include "base/bytes.hpp"
#include "image/encode_picture.hpp"

#include <algorithm>

namespace glibview::image {
namespace {

glm::ivec3 average_color(const Picture& picture, glm::ivec2 from, glm::ivec2 to) {
    glm::ivec3 sum{0};
    for (int y = from.y; y < to.y; ++y) {
        for (int x = from.x; x < to.x; ++x) {
            const std::uint8_t* rgb = &picture.rgb[3 * (static_cast<std::size_t>(y) * picture.size.x + x)];
            sum += glm::ivec3(rgb[0], rgb[1], rgb[2]);
        }
    }
    const int count = (to.x - from.x) * (to.y - from.y);
    return (sum + count / 2) / count;
}

} // namespace

Picture downsample_to_fit(const Picture& picture, int longest_side) {
    const int longest = std::max({picture.size.x, picture.size.y, longest_side});
    Picture shrunk{glm::max(picture.size * longest_side / longest, 1)};
    for (int y = 0; y < shrunk.size.y; ++y) {
        for (int x = 0; x < shrunk.size.x; ++x) {
            const glm::ivec2 at{x, y};
            const glm::ivec3 color = average_color(picture, at * picture.size / shrunk.size,
                                                   (at + 1) * picture.size / shrunk.size);
            for (int channel = 0; channel < 3; ++channel)
                shrunk.rgb.push_back(static_cast<std::uint8_t>(color[channel]));
        }
    }
    return shrunk;
}

std::string jpeg_data_url(const Picture& picture) {
    return "data:image/jpeg;base64," + to_base64(encode_jpeg(picture));
}

} // namespace glibview::image
