#include "ui/widgets/fonts.hpp"

#include "base/embedded.hpp"
#include "ui/widgets/system_fonts.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>

namespace glibview::ui {
namespace {

constexpr std::array font_files{"fonts/text.ttf", "fonts/code.ttf"};

struct FontStyle {
    int file;
    float line_height;
};

/// The style of each Font, in the order of that enum.
constexpr std::array font_styles{FontStyle{0, 16}, FontStyle{0, 14}, FontStyle{0, 24}, FontStyle{1, 15}};

/// ImGui asks for `glyph`, or only for its `advance`.
bool load_system_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* font, void* /*unused*/,
                       ImWchar character, ImFontGlyph* glyph, float* advance) {
    static SystemFonts system_fonts;
    constexpr float ems_in_a_line = 1.17F; // Both of glibview's own fonts have this line height.
    const float density = font->RasterizerDensity;
    const std::optional<Glyph> drawn =
        character < ' ' ? std::nullopt : system_fonts.draw(character, density * font->Size / ems_in_a_line);
    if (!drawn)
        return false;
    (advance ? *advance : glyph->AdvanceX) = std::round(drawn->advance) / density;
    if (advance || drawn->coverage.empty())
        return true;

    glyph->PackId = ImFontAtlasPackAddRect(atlas, drawn->size.x, drawn->size.y);
    if (glyph->PackId == ImFontAtlasRectId_Invalid)
        return false;
    const glm::vec2 corner = glm::vec2(drawn->corner) / density + glm::vec2(0, std::round(font->Ascent));
    glyph->X0 = corner.x;
    glyph->Y0 = corner.y;
    glyph->X1 = corner.x + static_cast<float>(drawn->size.x) / density;
    glyph->Y1 = corner.y + static_cast<float>(drawn->size.y) / density;
    glyph->Visible = true;
    ImFontAtlasBakedSetFontGlyphBitmap(atlas, font, source, glyph,
                                       ImFontAtlasPackGetRect(atlas, glyph->PackId), drawn->coverage.data(),
                                       ImTextureFormat_Alpha8, drawn->size.x);
    return true;
}

/// Lets the font that was added last fall back on the system's.
void merge_system_fonts(ImFontAtlas& atlas) {
    static ImFontLoader loader;
    loader.Name = "system fonts";
    loader.FontBakedLoadGlyph = load_system_glyph;
    ImFontConfig config;
    config.MergeMode = true;
    config.FontLoader = &loader;
    atlas.AddFont(&config);
}

} // namespace

void add_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const char* file : font_files) {
        const std::string_view bytes = embedded_file(file);
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                   font_styles[0].line_height, &config);
        merge_system_fonts(atlas);
    }
}

void push_font(Font font) {
    const FontStyle& style = font_styles[static_cast<std::size_t>(font)];
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[style.file], style.line_height);
}

} // namespace glibview::ui
