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
    int face = 0; ///< The font's index, if the file is a collection.
    /// The ranges of code points that the font has, with both ends included. Empty if only reading the file
    /// will tell.
    std::vector<std::pair<char32_t, char32_t>> runs;
};

/// Lists the fonts, the best first. On Linux the order is fontconfig's, which follows the user's language.
std::vector<FontFile> list_system_fonts();

/// Reads lines of "FILE<tab>FACE<tab>20-7e a0 ...".
std::vector<FontFile> parse_font_list(std::string_view text);

/// The bitmap of a character. Lengths are in pixels, with y downwards.
struct Glyph {
    float advance = 0;
    glm::ivec2 corner{0}; ///< The bitmap's top left corner, relative to the pen on the baseline.
    glm::ivec2 size{0};
    std::vector<std::uint8_t> coverage;
};

/// Draws the characters that glibview's own fonts lack. Nothing is listed or read until one is wanted.
class SystemFonts {
public:
    explicit SystemFonts(std::function<std::vector<FontFile>()> list = list_system_fonts);
    ~SystemFonts();

    /// Draws a character with the first font that has it, at a size of `em` pixels.
    std::optional<Glyph> draw(char32_t character, float em);

private:
    class Face;

    /// Lists the fonts, and is cleared once it has been called.
    std::function<std::vector<FontFile>()> list_;
    std::vector<std::unique_ptr<Face>> faces_;
};

} // namespace glibview::ui
