#include "image/encode_picture.hpp"

#include "base/memory_files.hpp"
#include "image/decode.hpp"

#include <gmock/gmock.h>

#include <random>

namespace glibview::test {
namespace {

std::vector<std::uint8_t> decoded_texels(const char* name, std::string bytes) {
    MemoryFiles files;
    files.write(name, std::move(bytes));
    const auto image = image::read_image(files, name, 2);
    if (!image)
        throw std::runtime_error(image.error());
    return image->data;
}

TEST(EncodePicture, APngHoldsTheSamePixelsAsABmp) {
    std::mt19937 random(1);
    for (const glm::ivec2 size : {glm::ivec2{1, 1}, {5, 3}, {16, 2}, {1, 40}, {333, 257}}) {
        image::Picture picture{size,
                               std::vector<std::uint8_t>(3 * static_cast<std::size_t>(size.x * size.y))};
        std::ranges::generate(picture.rgb, [&] { return static_cast<std::uint8_t>(random()); });
        EXPECT_EQ(decoded_texels("a.png", image::encode_png(picture)),
                  decoded_texels("a.bmp", image::encode_bmp(picture)))
            << size.x;
    }
}

// stb, which reads them back above, ignores checksums.
TEST(EncodePicture, APngsChunksHaveTheirChecksums) {
    using namespace std::string_literals;
    const std::string png = image::encode_png({{1, 1}, {1, 2, 3}});
    EXPECT_THAT(png, testing::HasSubstr("\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\2\0\0\0\x90\x77\x53\xDE"s));
    EXPECT_THAT(png, testing::EndsWith("\0\0\0\0IEND\xAE\x42\x60\x82"s));
}

TEST(EncodePicture, APlainPngIsSmall) {
    const image::Picture grey{{300, 300}, std::vector<std::uint8_t>(std::size_t{3} * 300 * 300, 128)};
    EXPECT_LT(image::encode_png(grey).size(), grey.rgb.size() / 50);
}

} // namespace
} // namespace glibview::test
