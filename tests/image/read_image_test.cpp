#include "image/read_image.hpp"

#include "base/memory_files.hpp"
#include "image/decode.hpp"
#include "image/encode_picture.hpp"

#include <gmock/gmock.h>
#include <stb_image_write.h>

namespace glibview::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::EndsWith;

std::string int32s(std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int shift = 0; shift < 32; shift += 8)
            bytes += static_cast<char>(value >> shift);
    }
    return bytes;
}

/// `extra` is a palette, or the rest of a longer header.
std::string bmp_file(int width, int height, int bits, const std::string& rows, const std::string& extra = "",
                     int compression = 0, int header_size = 40) {
    return "BM" +
           int32s({0, 0, 54 + std::ssize(extra), header_size, width, height, 1 + (bits << 16), compression, 0,
                   0, 0, 0, 0}) +
           extra + rows;
}

/// One pixel wide: red below blue.
std::vector<std::string> red_below_blue_files() {
    const std::string v4_masks = int32s({0xFF0000, 0xFF00, 0xFF, 0xFF000000}) + std::string(52, '\0');
    return {
        bmp_file(1, 2, 24, int32s({0xFF0000, 0xFF})),
        bmp_file(1, 2, 24, int32s({0xFF0000, 0xFF}), "gap"),
        "BM" + int32s({0, 0, 26 + 768, 12, 1 + (2 << 16), 1 + (8 << 16)}) + "\xFF"s + std::string(766, '\0') +
            "\xFF" + int32s({255, 0}),
        bmp_file(1, -2, 24, int32s({0xFF, 0xFF0000})),
        bmp_file(1, 2, 8, int32s({1, 0}), int32s({0xFF, 0xFF0000})),
        bmp_file(1, 2, 32, int32s({0xFFFF0000, 0xFF0000FF})),
        bmp_file(1, 2, 32, int32s({0xFF0000, 0xFF})),
        bmp_file(1, 2, 32, int32s({0xFF0000, 0xFF}), v4_masks, 3, 108),
        bmp_file(1, 2, 8, "\1\1\0\0\1\0\0\1"s, int32s({0xFF, 0xFF0000}), 1),
        encode_png({{1, 2}, {0, 0, 255, 255, 0, 0}}),
    };
}

std::string grey_jpeg() {
    std::string bytes;
    const std::vector<std::uint8_t> grey(256, 100);
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
    };
    stbi_write_jpg_to_func(append, &bytes, 16, 16, 1, grey.data(), 90);
    return bytes;
}

Result<Image> read_as(std::string_view name, std::string_view bytes, int dimensions = 2) {
    MemoryFiles files;
    files.write(name, std::string(bytes));
    return read_image(files, name, dimensions);
}

TEST(ReadImage, EveryKindOfBmpGivesTheBottomRowFirst) {
    for (const std::string& file : red_below_blue_files()) {
        const auto image = read_as("a.BMP", file);
        ASSERT_TRUE(image) << image.error();
        EXPECT_EQ(image->size, glm::ivec3(1, 2, 1));
        EXPECT_THAT(image->data, ElementsAre(255, 0, 0, 255, 0, 0, 255, 255));
    }
}

TEST(ReadImage, RunsLiteralsAndJumpsAreExpanded) {
    const std::string runs = "\3\x12"
                             "\0\2\1\0"
                             "\0\3\x21\x20"
                             "\0\1"s;
    const auto image = read_as("a.bmp", bmp_file(7, 1, 4, runs, int32s({0, 0x10000, 0x20000}), 2));
    std::vector<int> reds;
    for (std::size_t i = 0; i < image->data.size(); i += 4)
        reds.push_back(image->data[i]);
    EXPECT_THAT(reds, ElementsAre(1, 2, 1, 0, 2, 1, 2));
}

TEST(ReadImage, RealAlphaIsKept) {
    EXPECT_THAT(read_as("a.bmp", bmp_file(2, 1, 32, int32s({0x010203, 0x80010203})))->data,
                ElementsAre(1, 2, 3, 0, 1, 2, 3, 128));
}

TEST(ReadImage, AJpegIsReadUnderAnyPictureName) {
    for (const char* name : {"a.bmp", "a.jpg", "a.jpeg", "a.png"})
        EXPECT_NEAR(read_as(name, grey_jpeg())->data.at(0), 100, 2);
}

TEST(ReadImage, ARawFilesLengthTellsBytesFromFloats) {
    const auto bytes = read_as("a.tex", int32s({1, 1, 2}) + "abcdefgh", 3);
    EXPECT_EQ(bytes->size, glm::ivec3(1, 1, 2));
    EXPECT_EQ(bytes->type, TexelType::bytes);
    EXPECT_THAT(bytes->data, testing::ElementsAreArray("abcdefgh"s));
    EXPECT_EQ(read_as("a.tex", int32s({1, 0, 0, 0, 0}), 1)->type, TexelType::floats);
}

TEST(ReadImage, EveryTruncationIsAnError) {
    std::vector<std::string> files = red_below_blue_files();
    files.push_back(grey_jpeg());
    for (const std::string_view file : files) {
        for (std::size_t length = 0; length < file.size(); ++length)
            EXPECT_FALSE(decode_picture(file.substr(0, length))) << length << " of " << file.size();
    }
    const std::string raw = int32s({2, 1}) + "abcdefgh";
    for (std::size_t length = 0; length < raw.size(); ++length)
        EXPECT_FALSE(decode_raw_texture(raw.substr(0, length), 2)) << length;
}

TEST(ReadImage, ARefusalSaysWhy) {
    struct Case {
        std::string name, bytes;
        int dimensions;
        std::string message;
    };
    const std::vector<Case> cases = {
        {"a.bmp", "hello", 2, "is not a BMP, PNG or JPEG picture"},
        {"a.bmp", bmp_file(60000, 60000, 24, ""), 2,
         "claims 60000 x 60000 pixels; a side must be from 1 to 16384"},
        {"a.bmp", bmp_file(16000, 16000, 24, ""), 2, "is damaged or cut short"},
        {"a.bmp", red_below_blue_files()[0], 3, "is a 2D picture; a 3D texture needs a raw file"},
        {"a.tex", "abc", 1, "is too short for a raw 1D texture"},
        {"a.tex", int32s({60000, -1}), 2,
         "is not a raw 2D texture: it claims 60000 x -1 texels, and a side must be from 1 to 16384"},
        {"a.tex", int32s({2, 2, 0}), 2,
         "has 4 bytes after its sizes, but a raw texture of 2 x 2 texels has 16 (bytes) or 64 (floats)"},
    };
    for (const Case& c : cases)
        EXPECT_THAT(read_as(c.name, c.bytes, c.dimensions).error(), EndsWith(c.name + "' " + c.message));
}

} // namespace
} // namespace glibview::test
