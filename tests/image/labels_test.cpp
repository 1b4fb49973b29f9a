#include "image/labels.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(Labels, AreLightOnDarkInTheTopLeftCorner) {
    image::Picture picture{{600, 600}, std::vector<std::uint8_t>(std::size_t{3} * 600 * 600, 200)};
    image::draw_labels(picture, std::array<std::string, 2>{"uAd = 0.25", "Café"});
    const auto top = std::span(picture.rgb).first(picture.rgb.size() / 6);
    EXPECT_GT(std::ranges::max(top), 240);
    EXPECT_LT(std::ranges::min(top), 80);
    EXPECT_EQ(std::ranges::count(std::span(picture.rgb).subspan(top.size()), 200), 5 * std::ssize(top));
}

TEST(Labels, AreCutOffAtATinyPicturesEdges) {
    image::Picture picture{{8, 8}, std::vector<std::uint8_t>(std::size_t{3} * 8 * 8, 200)};
    image::draw_labels(picture, std::vector<std::string>(50, "a long line \xFF\x80"));
    EXPECT_EQ(picture.rgb.front(), 200);
    EXPECT_NE(picture.rgb.back(), 200);
}

} // namespace
} // namespace glibview::test
