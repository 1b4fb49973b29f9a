#include "image/encode_picture.hpp"

#include "image/decode.hpp"
#include "image/formats/exif_orientation.hpp"

#include <gmock/gmock.h>
#include <stb_image_write.h>

namespace glibview::test::stripping {
namespace {

using namespace std::string_literals;

image::Picture gradient() {
    image::Picture picture{{24, 8}, {}};
    for (int i = 0; i < 3 * 24 * 8; ++i)
        picture.rgb.push_back(static_cast<std::uint8_t>(i * 7));
    return picture;
}

void append_to(void* string, void* data, int size) {
    static_cast<std::string*>(string)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

std::string exif(char orientation) {
    return "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0\0\0\0\0GPS SECRET"s;
}

std::string segment(char marker, const std::string& body) {
    return "\xFF"s + marker + '\0' + static_cast<char>(body.size() + 2) + body;
}

std::string photograph(char orientation) {
    std::string jpeg;
    stbi_write_jpg_to_func(append_to, &jpeg, 24, 8, 3, gradient().rgb.data(), 90);
    jpeg.insert(jpeg.size() - 2, segment('\xFE', "SECRET after the pixels"));
    jpeg.insert(2, segment('\xE0', "JFIF\0\1\1\0\0\1\0\1\2\1SECRET"s) +
                       segment('\xE1', "Exif\0\0"s + exif(orientation)) +
                       segment('\xE1', "http://ns.adobe.com/xap/1.0/\0SECRET"s) + "\xFF" +
                       segment('\xED', "Photoshop 3.0\0SECRET"s) +
                       segment('\xE2', "MPF\0\xFF\xD8SECRET\xFF\xD9"s) + segment('\xFE', "SECRET"));
    return jpeg + "\xFF\xD8SECRET video";
}

std::string chunk(const std::string& type, const std::string& body) {
    return "\0\0\0"s + static_cast<char>(body.size()) + type + body + "crc!";
}

std::string annotated_png(char orientation) {
    std::string png = image::encode_png(gradient());
    png.insert(png.size() - 12, chunk("iTXt", "SECRET") + chunk("eXIf", exif(orientation)));
    png.insert(33, chunk("tEXt", "Author\0SECRET"s) + chunk("zTXt", "SECRET") + chunk("prVt", "SECRET"));
    return png + "SECRET";
}

std::vector<std::string> private_pictures() {
    std::string tga;
    stbi_write_tga_to_func(append_to, &tga, 24, 8, 3, gradient().rgb.data());
    tga.insert(18, "SECRET")[0] = 6;
    std::vector<std::string> files{
        tga + "SECRET",
        image::encode_bmp(gradient()) + "SECRET",
        "GIF89a\1\0\2\0\x80\0\0\0\0\xFF\xFF\0\0!\xFE\6SECRET\0!\xF9\4\1\0\0\1\0,\0\0\0\0\1\0\2\0\0\2\2\x44\x0A\0;SECRET"s,
        "P6\n# SECRET\n1 1\n15\n\1\2\3SECRET",
        "P2 2 1 9\n1 # SECRET\n2\n",
        "#?RADIANCE\n# SECRET\nFORMAT=32-bit_rle_rgbe\nOWNER=SECRET\n\n-Y 1 +X 1\n\x80\x40\x20\x81",
    };
    for (char orientation = 1; orientation <= 8; ++orientation)
        files.insert(files.end(), {photograph(orientation), annotated_png(orientation)});
    return files;
}

TEST(StripMetadata, NothingPrivateIsLeftAndThePictureIsTheSame) {
    for (const std::string& file : private_pictures()) {
        SCOPED_TRACE(testing::PrintToString(file.substr(0, 12)));
        const std::string stripped = image::strip_metadata(file).value_or("");
        EXPECT_THAT(stripped, testing::Not(testing::HasSubstr("SECRET")));
        const auto before = image::decode_picture(file);
        const auto after = image::decode_picture(stripped);
        ASSERT_TRUE(before && after);
        EXPECT_EQ(after->size, before->size);
        EXPECT_EQ(after->data, before->data);
        EXPECT_EQ(image::strip_metadata(stripped), stripped);
    }
    EXPECT_EQ(image::exif_orientation(image::strip_metadata(photograph(6)).value_or("")), 6);
}

TEST(StripMetadata, APictureWithNoneIsUnchanged) {
    EXPECT_EQ(image::strip_metadata(image::encode_png(gradient())), image::encode_png(gradient()));
}

TEST(StripMetadata, OtherFilesAreRefused) {
    for (const char* file : {"", "v 0 0 0", "RIFF....WEBPVP8 "})
        EXPECT_EQ(image::strip_metadata(file), std::nullopt);
}

TEST(StripMetadata, AFileThatIsCutShortLeaksNothing) {
    for (const std::string& file : private_pictures()) {
        for (std::size_t length = 0; length < file.size(); ++length)
            ASSERT_EQ(image::strip_metadata(file.substr(0, length)).value_or("").find("SECRET"),
                      std::string::npos);
    }
}

} // namespace
} // namespace glibview::test::stripping
