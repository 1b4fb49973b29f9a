#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "image/decode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::image {

Result<Image> decode_raw_texture(std::string_view bytes, int dimensions) {
    const std::size_t header_size = 4 * static_cast<std::size_t>(dimensions);
    if (bytes.size() < header_size)
        return Failure{fmt::format("is too short for a raw {}D texture", dimensions)};

    Image image;
    std::vector<int> sides;
    for (int axis = 0; axis < dimensions; ++axis) {
        image.size[axis] = static_cast<int>(little_endian(bytes, 4 * static_cast<std::size_t>(axis), 4));
        sides.push_back(image.size[axis]);
    }
    const std::string size_text = fmt::format("{}", fmt::join(sides, " x "));
    const int limit = dimensions == 3 ? limits::volume_side : limits::picture_side;
    if (std::ranges::min(sides) < 1 || std::ranges::max(sides) > limit)
        return Failure{
            fmt::format("is not a raw {}D texture: it claims {} texels, and a side must be from 1 to {}",
                        dimensions, size_text, limit)};

    std::uint64_t values = 4;
    for (const int side : sides)
        values *= static_cast<std::uint64_t>(side);
    const std::string_view texels = bytes.substr(header_size);
    if (texels.size() != values && texels.size() != values * sizeof(float))
        return Failure{fmt::format(
            "has {} bytes after its sizes, but a raw texture of {} texels has {} (bytes) or {} (floats)",
            texels.size(), size_text, values, values * sizeof(float))};
    image.type = texels.size() == values ? TexelType::bytes : TexelType::floats;
    image.data.assign(texels.begin(), texels.end());
    return image;
}

} // namespace glibview::image
