#include "image/compose.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(Thumbnail, AveragesAndKeepsTheShape) {
    const image::Picture picture{{4, 1}, {0, 10, 255, 100, 20, 255, 7, 7, 7, 9, 9, 9}};
    const image::Picture half = image::downsample_to_fit(picture, 2);
    EXPECT_EQ(half.size, glm::ivec2(2, 1));
    EXPECT_THAT(half.rgb, testing::ElementsAre(50, 15, 255, 8, 8, 8));
    EXPECT_EQ(image::downsample_to_fit(picture, 100).rgb, picture.rgb);
}

TEST(Thumbnail, ADataUrlHoldsAWholeJpeg) {
    const std::string url = image::jpeg_data_url({{1, 1}, {200, 100, 0}});
    EXPECT_THAT(url, testing::StartsWith("data:image/jpeg;base64,/9j/4AAQSkZJRg"));
    // The closing marker, FF D9, at each of its three alignments.
    EXPECT_THAT(
        url, testing::AnyOf(testing::EndsWith("/Z"), testing::EndsWith("/2Q=="), testing::EndsWith("/9k=")));
}

} // namespace
} // namespace glibview::test
