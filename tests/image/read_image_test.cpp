#include "image/decode.hpp"

#include "base/memory_files.hpp"
#include "image/encode_picture.hpp"
#include "image/formats/exif_orientation.hpp"

#include <gmock/gmock.h>
#include <stb_image_write.h>

#include <cstring>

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
    const std::string png = image::encode_png({{1, 2}, {0, 0, 255, 255, 0, 0}});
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
        bmp_file(1, 2, 1, int32s({0x80, 0}), int32s({0xFF, 0xFF0000})),
        bmp_file(1, 2, 2, int32s({0x40, 0}), int32s({0xFF, 0xFF0000})),
        bmp_file(1, 2, 8, int32s({1, 0}), int32s({0xFF, 0xFF0000}) + std::string(2000, 'x')),
        bmp_file(1, 2, 16, int32s({0x7C00, 0x1F})),
        bmp_file(1, 2, 32, int32s({0xFFE00003, 0x3FF}), int32s({0xFFE00000, 0x1FFC00, 0x3FC, 3}), 3, 56),
        bmp_file(1, 2, 32, int32s({0xFF0000FF, 0xFFFF0000}), int32s({0xFF, 0xFF00, 0xFF0000, 0xFF000000}), 6),
        bmp_file(1, 2, 64, int32s({0, 0x20002000, 0x2000, 0x20000000})),
        bmp_file(1, 2, 24, "\1\0\0\xFF\0\0\1\xFF\0\0\0\1"s, std::string(24, '\0'), 4, 64),
        "BM" + int32s({0, 0, 30 + 8, 16, 1, 2, 1 + (8 << 16), 0xFF, 0xFF0000, 1, 0}),
        bmp_file(1, 2, 0, png, "", 5),
        png,
        int32s({2 << 16, 0, 0, 1 + (2 << 16)}) + "\x18\0"s + "\0\0\xFF\xFF\0\0"s, // TGA
        int32s({10 << 16, 0, 0, 1 + (2 << 16)}) +
            "\x20\x20\x80\xFF\0\0\0\x80\0\0\xFF\0"s, // With runs, from the top
        "P6 1 2 255\n\0\0\xFF\xFF\0\0"s,
        "P6\n# by hand\n1 2\n15\n\0\0\x0F\x0F\0\0"s,
        "P6 1 2 1023\n\0\0\0\0\3\xFF\3\xFF\0\0\0\0"s,
        "P3 1 2 1\n0 0 1 # blue\n1 0 0",
        "GIF89a\1\0\2\0\x80\0\0\0\0\xFF\xFF\0\0,\0\0\0\0\1\0\2\0\0\2\2\x44\x0A\0"s,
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

Result<image::Image> read_as(std::string_view name, std::string_view bytes, int dimensions = 2) {
    MemoryFiles files;
    files.write(name, std::string(bytes));
    return image::read_image(files, name, dimensions);
}

TEST(ReadImage, EveryKindOfFileGivesTheBottomRowFirst) {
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

TEST(ReadImage, AJpegIsReadUnderAnyName) {
    for (const char* name : {"a.bmp", "a.jpg", "a.jfif", "a.tex", "a"})
        EXPECT_NEAR(read_as(name, grey_jpeg())->data.at(0), 100, 2);
}

TEST(ReadImage, EachExifOrientationIsObeyed) {
    // Stored as 1 2 3 above 4 5 6. These are as shown, from the bottom row up.
    const std::vector<std::string> shown{"456123", "654321", "321654", "123456",
                                         "362514", "635241", "415263", "142536"};
    image::Picture stored{{3, 2}};
    for (const std::uint8_t digit : "123456"s)
        stored.rgb.insert(stored.rgb.end(), 3, digit);
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const std::string tiff = "II*\0"s + int32s({8}) + "\1\0"s + int32s({0x30112, 1, orientation});
        const auto image = image::decode_picture(
            image::encode_png(stored).insert(33, "\0\0\0\x16"s + "eXIf" + tiff + "crc."));
        std::string reds;
        for (std::size_t i = 0; i < image->data.size(); i += 4)
            reds += static_cast<char>(image->data[i]);
        EXPECT_EQ(reds, shown[orientation - 1]) << orientation;
        EXPECT_EQ(image->size.x, orientation < 5 ? 3 : 2);
    }
    const std::string exif = "\xFF\xE1\0\x1E"s + "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0"s;
    EXPECT_EQ(image::exif_orientation(grey_jpeg().insert(20, exif)), 6);
}

TEST(ReadImage, RadianceKeepsValuesAboveOne) {
    const std::string file =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\0\x88\x83"s;
    const auto image = read_as("a.hdr", file);
    ASSERT_EQ(image->type, image::TexelType::floats);
    glm::vec4 texel;
    std::memcpy(&texel, image->data.data(), sizeof texel);
    EXPECT_EQ(texel, glm::vec4(4, 2, 0, 1));
    for (std::size_t length = 0; length < file.size(); ++length)
        EXPECT_FALSE(image::decode_picture(file.substr(0, length))) << length;
}

TEST(ReadImage, ARawFileMayStartLikeAPicture) {
    EXPECT_EQ(read_as("a.tex", int32s({0x3650, 1}) + std::string(std::size_t{4} * 0x3650, 'x'))->size.x,
              0x3650);
}

TEST(ReadImage, ARawFilesLengthTellsBytesFromFloats) {
    const auto bytes = read_as("a.tex", int32s({1, 1, 2}) + "abcdefgh", 3);
    EXPECT_EQ(bytes->size, glm::ivec3(1, 1, 2));
    EXPECT_EQ(bytes->type, image::TexelType::bytes);
    EXPECT_THAT(bytes->data, testing::ElementsAreArray("abcdefgh"s));
    EXPECT_EQ(read_as("a.tex", int32s({1, 0, 0, 0, 0}), 1)->type, image::TexelType::floats);
}

TEST(ReadImage, EveryTruncationIsAnError) {
    std::vector<std::string> files = red_below_blue_files();
    files.push_back(grey_jpeg());
    for (const std::string_view file : files) {
        for (std::size_t length = 0; length < file.size(); ++length)
            EXPECT_FALSE(image::decode_picture(file.substr(0, length)))
                << length << " of " << testing::PrintToString(file);
    }
    const std::string raw = int32s({2, 1}) + "abcdefgh";
    for (std::size_t length = 0; length < raw.size(); ++length)
        EXPECT_FALSE(image::decode_raw_texture(raw.substr(0, length), 2)) << length;
}

TEST(ReadImage, AnErrorSaysWhy) {
    struct Case {
        std::string name, bytes;
        int dimensions;
        std::string message;
    };
    const std::vector<Case> cases = {
        {"a.bmp", "hello", 2, "is not a BMP, PNG, JPEG, GIF, TGA or Radiance HDR picture"},
        {"a.png", "RIFF1234WEBPVP8 ", 2,
         "is a WebP picture, which glibview doesn't read; save it as a PNG or a JPEG"},
        {"a.heic", "\0\0\0\x18"s + "ftypheic", 2,
         "is a HEIC picture, which glibview doesn't read; save it as a PNG or a JPEG"},
        {"a.jpg", "<!DOCTYPE html>", 2, "is a web page, not a picture"},
        {"a.bmp", bmp_file(1, 1, 7, "abcd"), 2,
         "is a BMP of an unknown kind: 7 bits a pixel, with compression 0"},
        {"a.bmp", bmp_file(60000, 60000, 24, ""), 2,
         "claims 60000 x 60000 pixels; a side must be from 1 to 16384"},
        {"a.bmp", bmp_file(16000, 16000, 24, ""), 2, "is damaged or cut short"},
        {"a.bmp", red_below_blue_files()[0], 3, "is a 2D picture; a 3D texture needs a raw file"},
        {"a.ppm", "P6\n# 255\n1 1\n65536\nrrggbb", 2, "is damaged or cut short"},
        {"a.pfm", "PF\n1 1\n-1\n", 2,
         "is a PFM picture, which glibview doesn't read; save it as a PNG or a JPEG"},
        {"a.tex", "abc", 1, "is too short for a raw 1D texture"},
        {"a.tex", int32s({60000, -1}), 2,
         "is not a raw 2D texture: it claims 60000 x -1 texels, and a side must be from 1 to 16384"},
        {"a.tex", int32s({2, 2, 0}), 2,
         "has 4 bytes after its sizes, but a raw texture of 2 x 2 texels has 16 (bytes) or 64 (floats)"},
    };
    for (const Case& c : cases)
        EXPECT_THAT(read_as(c.name, c.bytes, c.dimensions).error(), EndsWith(c.name + "' " + c.message));
}

TEST(ReadImage, ANetpbmSampleIsAFractionOfTheMaximum) {
    const auto grey = [](const std::string& file) { return image::decode_picture(file)->data; };
    EXPECT_THAT(grey("P5 1 1 100\n\x14"), ElementsAre(51, 51, 51, 255));
    EXPECT_THAT(grey("P5 1 1 65535\n\x80\0"s), ElementsAre(128, 128, 128, 255));
    EXPECT_THAT(grey("P5\r\n1 1\r\n256\r\n\0\x40"s), ElementsAre(64, 64, 64, 255));
    EXPECT_THAT(grey("P5 1 1 255\r\n"), ElementsAre(10, 10, 10, 255));
    EXPECT_THAT(grey("P2 1 1 4 9\n"), ElementsAre(255, 255, 255, 255));
    EXPECT_FALSE(image::decode_picture("P5 1 1 0\n\0"s));
}

} // namespace
} // namespace glibview::test
