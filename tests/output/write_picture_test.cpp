#include "output/write_picture.hpp"

#include "image/decode.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(WritePicture, ReadsBackTheSameInEitherFormat) {
    const ScratchFolder folder;
    for (const char* name : {"é.png", "a.BMP"}) {
        ASSERT_TRUE(output::write_picture(folder / name, {{1, 2}, {1, 2, 3, 4, 5, 6}}));
        EXPECT_THAT(image::read_image(system::disk(), folder / name, 2)->data,
                    testing::ElementsAre(4, 5, 6, 255, 1, 2, 3, 255));
    }
    EXPECT_THAT(folder.read("a.BMP"), testing::StartsWith("BM"));
}

TEST(WritePicture, RefusesOtherNames) {
    const ScratchFolder folder;
    EXPECT_THAT(output::write_picture(folder / "a.tiff", {{1, 1}, {0, 0, 0}}).error(),
                testing::EndsWith("a picture's name ends in .png or .bmp"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

} // namespace
} // namespace glibview::test
