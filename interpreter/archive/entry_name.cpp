#include "archive/zip_reader.hpp"

#include "base/printable.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::archive {
namespace {

/// Windows' Explorer writes names in code page 437, or in one that has these letters in the same places.
std::string from_code_page_437(std::string_view text) {
    constexpr std::string_view letters = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥××áíóúñÑ"; // Two bytes each.
    std::string utf8;
    for (const char byte : text) {
        const std::size_t code = static_cast<unsigned char>(byte);
        if (code < 0x80)
            utf8 += byte;
        else if (code == 0xE1)
            utf8 += "ß";
        else
            utf8 += 2 * (code - 0x80) < letters.size() ? letters.substr(2 * (code - 0x80), 2) : "_";
    }
    return utf8;
}

} // namespace

Result<std::string> entry_path(std::string_view name) {
    // The flag that says that a name is UTF-8 can't be trusted, as macOS doesn't set it.
    const std::string text = is_utf8(name) ? std::string(name) : from_code_page_437(name);
    std::vector<std::string_view> parts;
    for (const std::string_view part : split(text, "/\\")) {
        if (part == ".." && parts.empty())
            return Failure{fmt::format("it holds '{}', which leads out of it", printable(text))};
        if (part == "..")
            parts.pop_back();
        else if (part != "." && !(parts.empty() && part.size() == 2 && part[1] == ':'))
            parts.push_back(part);
    }
    if (parts.empty() || std::ranges::count(parts, "__MACOSX") > 0 || parts.back() == ".DS_Store" ||
        parts.back().starts_with("._"))
        return std::string();
    return fmt::format("{}{}", fmt::join(parts, "/"), text.ends_with('/') || text.ends_with('\\') ? "/" : "");
}

} // namespace glibview::archive
