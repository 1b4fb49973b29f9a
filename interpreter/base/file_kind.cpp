#include "base/file_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview {
namespace {

using namespace std::string_view_literals;

struct FileSignature {
    /// The `offset` of a signature that may be anywhere in a file that starts with '<'.
    static constexpr std::size_t in_markup = ~std::size_t{0};

    std::string_view bytes;
    std::size_t offset;
    std::string_view article;
    FileKind kind;
};

constexpr auto a_picture = FileKind::Category::picture;
constexpr auto a_model = FileKind::Category::model;

constexpr auto file_signatures = std::to_array<FileSignature>({
    {"BM", 0, "a", {"BMP", a_picture}},
    {"\x89PNG", 0, "a", {"PNG", a_picture}},
    {"\xFF\xD8", 0, "a", {"JPEG", a_picture}},
    {"GIF8", 0, "a", {"GIF", a_picture}},
    {"#?RADIANCE", 0, "a", {"Radiance HDR", a_picture}},
    {"#?RGBE", 0, "a", {"Radiance HDR", a_picture}},
    {"P6", 0, "a", {"PPM", a_picture}},
    {"P5", 0, "a", {"PGM", a_picture}},
    {"P3", 0, "a", {"text PPM", a_picture}},
    {"P2", 0, "a", {"text PGM", a_picture}},
    {"P7\n", 0, "a", {"PAM", a_picture}},
    {"PF\n", 0, "a", {"PFM", a_picture}},
    {"Pf\n", 0, "a", {"PFM", a_picture}},
    {"\x0A\x05\x01", 0, "a", {"PCX", a_picture}},
    {"WEBP", 8, "a", {"WebP", a_picture}},
    {"II*\0"sv, 0, "a", {"TIFF", a_picture}},
    {"MM\0*"sv, 0, "a", {"TIFF", a_picture}},
    {"ftypavi", 4, "an", {"AVIF", a_picture}},
    {"ftyphe", 4, "a", {"HEIC", a_picture}},
    {"ftypmif1", 4, "a", {"HEIF", a_picture}},
    {"v/1\x01", 0, "an", {"OpenEXR", a_picture}},
    {"8BPS", 0, "a", {"Photoshop PSD", a_picture}},
    {"gimp xcf", 0, "a", {"GIMP XCF", a_picture}},
    {"DDS ", 0, "a", {"DDS", a_picture}},
    {"\xABKTX", 0, "a", {"KTX", a_picture}},
    {"qoif", 0, "a", {"QOI", a_picture}},
    {"\xFF\x0A", 0, "a", {"JPEG XL", a_picture}},
    {"JXL ", 4, "a", {"JPEG XL", a_picture}},
    {"jP  ", 4, "a", {"JPEG 2000", a_picture}},
    {"\0\0\1\0"sv, 0, "an", {"ICO", a_picture}},
    {"glTF", 0, "a", {"glTF", a_model}},
    {"\0\0\x27\x0A"sv, 0, "an", {"ESRI shapefile", a_model}},
    {"Kaydara FBX", 0, "an", {"FBX", a_model}},
    {"; FBX", 0, "an", {"FBX", a_model}},
    {"BLENDER", 0, "a", {"Blender", a_model}},
    {"PXR-USDC", 0, "a", {"USD", a_model}},
    {"#usda", 0, "a", {"USD", a_model}},
    {"<COLLADA", FileSignature::in_markup, "a", {"COLLADA", a_model}},
    {"<html", FileSignature::in_markup, "a", {"web page"}},
    {"<!DOCTYPE html", FileSignature::in_markup, "a", {"web page"}},
    {"<svg", FileSignature::in_markup, "an", {"SVG", a_picture}},
    {"ftyp", 4, "a", {"video"}},
    {"%PDF", 0, "a", {"PDF document"}},
    {"PK\3\4", 0, "a", {"zip"}},
    {"version https://git-lfs", 0, "a", {"Git LFS pointer"}},
});

} // namespace

std::optional<FileKind> file_kind(std::string_view start) {
    start = start.substr(0, 512);
    for (const auto& [bytes, offset, article, kind] : file_signatures) {
        if (offset == FileSignature::in_markup
                ? start.starts_with('<') && start.find(bytes) != std::string_view::npos
                : offset < start.size() && start.substr(offset).starts_with(bytes))
            return kind;
    }
    return std::nullopt;
}

std::string describe(const FileKind& kind) {
    constexpr std::array nouns{" picture", " model", ""};
    const auto name_of = [](const FileSignature& signature) { return signature.kind.name; };
    return fmt::format("{} {}{}", std::ranges::find(file_signatures, kind.name, name_of)->article, kind.name,
                       nouns[static_cast<std::size_t>(kind.category)]);
}

} // namespace glibview
