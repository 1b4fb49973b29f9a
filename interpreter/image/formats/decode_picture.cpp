#include "base/bytes.hpp"
#include "base/file_kind.hpp"
#include "image/decode.hpp"
#include "image/formats/bmp.hpp"
#include "image/formats/decoding.hpp"
#include "image/formats/exif_orientation.hpp"
#include "image/formats/netpbm.hpp"

#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace glibview::image {
namespace {

/// stb_image invents zeros for bytes past the end of a file. Reading through these callbacks detects that.
struct StbInput {
    std::string_view unread;
    bool is_radiance = false;
    bool overran = false;
    const char* lookahead = nullptr; ///< The library's buffer, which it fills with more than it needs.

    static StbInput& of(void* self) { return *static_cast<StbInput*>(self); }

    static int read(void* context, char* buffer, int wanted) {
        StbInput& self = of(context);
        if (self.lookahead == nullptr)
            self.lookahead = buffer;
        const auto count = static_cast<int>(self.unread.copy(buffer, static_cast<std::size_t>(wanted)));
        self.unread.remove_prefix(static_cast<std::size_t>(count));
        self.overran |= count < wanted && (count == 0 || buffer != self.lookahead);
        if (!self.overran || !self.is_radiance)
            return count;
        std::fill_n(buffer, wanted, '\n'); // stb_image would read zeros as empty runs, for ever.
        return wanted;
    }

    static void skip(void* self, int wanted) {
        const std::size_t count = std::min(of(self).unread.size(), static_cast<std::size_t>(wanted));
        of(self).unread.remove_prefix(count);
        of(self).overran |= count < static_cast<std::size_t>(wanted);
    }

    static int at_end(void* self) { return of(self).unread.empty() ? 1 : 0; }
};

Result<Image> decode_with_stb(std::string_view bytes, std::string_view kind) {
    glm::ivec2 size{0};
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &size.x, &size.y, nullptr) == 0)
        return damaged_image_error();
    if (const Status fits = check_header_size(size, max_pixels_per_byte * bytes.size()); !fits)
        return fits.failure();

    const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
    StbInput input{bytes, kind == "Radiance HDR"};
    const TexelType type = input.is_radiance ? TexelType::floats : TexelType::bytes;
    if (type == TexelType::floats && std::uint64_t{16} * size.x * size.y > limits::texture_bytes)
        return Failure{fmt::format("would be a texture larger than the limit of {} MB",
                                   limits::texture_bytes / limits::megabyte)};
    const std::unique_ptr<void, decltype(&stbi_image_free)> texels(
        type == TexelType::floats
            ? static_cast<void*>(stbi_loadf_from_callbacks(&callbacks, &input, &size.x, &size.y, nullptr, 4))
            : stbi_load_from_callbacks(&callbacks, &input, &size.x, &size.y, nullptr, 4),
        stbi_image_free);
    if (!texels || input.overran)
        return damaged_image_error();

    const bool is_from_right = kind == "TGA" && (little_endian(bytes, 17, 1) & 0x10U) != 0;
    Image image = apply_orientation(static_cast<const std::uint8_t*>(texels.get()), size, type,
                                    is_from_right ? 2 : exif_orientation(bytes));
    if (kind == "TGA")
        make_opaque_if_invisible(image.data);
    return image;
}

} // namespace

bool is_tga(std::string_view bytes) {
    const std::uint32_t has_palette = little_endian(bytes, 1, 1);
    const std::uint32_t kind = little_endian(bytes, 2, 1) & ~8U; // Bit 3 means run-length encoding.
    const std::uint32_t bits = little_endian(bytes, 16, 1);
    return has_palette <= 1 && kind >= 1 && kind <= 3 && (kind == 1) == (has_palette == 1) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

bool has_known_format(std::string_view bytes) {
    return file_kind(bytes) || is_tga(bytes);
}

Result<Image> decode_picture(std::string_view bytes) {
    constexpr std::array<std::string_view, 4> read_by_stb{"PNG", "JPEG", "GIF", "Radiance HDR"};
    constexpr std::string_view readable = "BMP, PNG, JPEG, GIF, TGA or Radiance HDR";
    bytes = unwrap_bmp(bytes);
    const auto kind = file_kind(bytes);
    if (!kind && is_tga(bytes))
        return decode_with_stb(bytes, "TGA");
    if (!kind)
        return Failure{bytes.empty() ? "is empty" : fmt::format("is not a {} picture", readable)};
    if (kind->name == "BMP")
        return decode_bmp(bytes);
    if (kind->name.ends_with("PPM") || kind->name.ends_with("PGM"))
        return decode_netpbm(bytes);
    if (std::ranges::count(read_by_stb, kind->name) > 0)
        return decode_with_stb(bytes, kind->name);
    if (kind->category == FileKind::Category::picture)
        return Failure{
            fmt::format("is {}, which glibview doesn't read; save it as a PNG or a JPEG", describe(*kind))};
    return Failure{fmt::format("is {}, not a picture", describe(*kind))};
}

} // namespace glibview::image
