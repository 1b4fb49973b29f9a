#pragma once

#include "base/files.hpp"

#include <glm/glm.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace glibview::ui {

/// A font that the system may have.
struct FontFile {
    Path path;
    int face = 0; ///< In a collection.
    /// The first and last of each run of characters that it has. Empty if only reading it will tell.
    std::vector<std::pair<char32_t, char32_t>> runs;
};

/// Best first. On Linux that is fontconfig's choice, which follows the user's language.
std::vector<FontFile> list_system_fonts();

/// Reads lines of "FILE<tab>FACE<tab>20-7e a0 ...".
std::vector<FontFile> parse_font_list(std::string_view text);

/// In pixels, with y downwards.
struct Glyph {
    float advance = 0;
    glm::ivec2 corner{0}; ///< Its top left, from the pen on the baseline.
    glm::ivec2 size{0};
    std::vector<std::uint8_t> coverage;
};

/// Draws the characters that glibview's own fonts lack. Nothing is listed or read until one is wanted.
class SystemFonts {
public:
    explicit SystemFonts(std::function<std::vector<FontFile>()> list = list_system_fonts);
    ~SystemFonts();

    /// From the first font that has it, with an em of that many pixels.
    std::optional<Glyph> draw(char32_t character, float em);

private:
    class Face;

    std::function<std::vector<FontFile>()> list_; ///< Empty once it has been called.
    std::vector<std::unique_ptr<Face>> faces_;
};

} // namespace glibview::ui
