#include "ui/widgets/system_fonts.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/process.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <charconv>

namespace glibview::ui {
namespace {

constexpr std::size_t largest_font_bytes = 128 * limits::megabyte;

char32_t hexadecimal(std::string_view digits) {
    std::uint32_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    return number;
}

std::vector<FontFile> fonts_in(const Path& folder, std::initializer_list<const char*> names) {
    std::vector<FontFile> files;
    for (const char* name : names)
        files.push_back({folder / name});
    return files;
}

} // namespace

std::vector<FontFile> list_system_fonts() {
    // Europe's and the Middle East's scripts, Chinese, Japanese, Korean, India's scripts, Thai and symbols.
    if (system::this_system == system::System::windows)
        return fonts_in(to_path(system::environment_variable("WINDIR")) / "Fonts",
                        {"segoeui.ttf", "msyh.ttc", "YuGothR.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc",
                         "LeelawUI.ttf", "seguisym.ttf"});
    if (system::this_system == system::System::macos)
        return fonts_in("/System/Library/Fonts", {"Supplemental/Arial Unicode.ttf", "Hiragino Sans GB.ttc",
                                                  "AppleSDGothicNeo.ttc", "Apple Symbols.ttf"});
    const system::ProcessSpec fontconfig{
        {"fc-match", "--sort", "--format", "%{file}\t%{index}\t%{charset}\n", "sans-serif:color=false"}};
    return parse_font_list(system::run_process(fontconfig, std::chrono::seconds(5)).output);
}

std::vector<FontFile> parse_font_list(std::string_view text) {
    std::vector<FontFile> files;
    for (const std::string_view line : split(text, "\n")) {
        const std::vector<std::string_view> fields = split(line, "\t");
        if (fields.size() != 3)
            continue;
        FontFile& file = files.emplace_back(FontFile{to_path(fields[0])});
        std::from_chars(fields[1].data(), fields[1].data() + fields[1].size(), file.face);
        file.face &= 0xFFFF; // The bits above name a variable font's instance.
        for (const std::string_view run : split(fields[2], " "))
            file.runs.emplace_back(hexadecimal(run), hexadecimal(run.substr(run.find('-') + 1)));
    }
    return files;
}

class SystemFonts::Face {
public:
    explicit Face(FontFile file) : file_(std::move(file)) {}

    std::optional<Glyph> draw(char32_t character, float em) {
        const int index = may_have(character) && is_usable()
                              ? stbtt_FindGlyphIndex(&font_, static_cast<int>(character))
                              : 0;
        if (index == 0)
            return std::nullopt;

        const float scale = stbtt_ScaleForMappingEmToPixels(&font_, em);
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font_, index, &advance, nullptr);
        Glyph glyph{scale * static_cast<float>(advance)};
        glm::ivec2 end{0};
        stbtt_GetGlyphBitmapBox(&font_, index, scale, scale, &glyph.corner.x, &glyph.corner.y, &end.x,
                                &end.y);
        glyph.size = end - glyph.corner;
        glyph.coverage.resize(static_cast<std::size_t>(glyph.size.x) * glyph.size.y);
        stbtt_MakeGlyphBitmap(&font_, glyph.coverage.data(), glyph.size.x, glyph.size.y, glyph.size.x, scale,
                              scale, index);
        return glyph;
    }

private:
    bool may_have(char32_t character) const {
        return file_.runs.empty() || std::ranges::any_of(file_.runs, [&](const auto& run) {
                   return run.first <= character && character <= run.second;
               });
    }

    bool is_usable() {
        if (!is_usable_)
            is_usable_ = read();
        return *is_usable_;
    }

    /// Fails for Type 1 fonts, and for those that have pictures in place of outlines.
    bool read() {
        constexpr std::size_t header_bytes = 16;
        auto bytes = read_file(system::disk(), file_.path, largest_font_bytes);
        if (!bytes || bytes->size() < header_bytes)
            return false;
        bytes_ = std::move(*bytes);
        const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
        const int offset = stbtt_GetFontOffsetForIndex(data, file_.face);
        return offset >= 0 && stbtt_InitFont(&font_, data, offset) != 0;
    }

    FontFile file_;
    std::optional<bool> is_usable_;
    std::string bytes_;
    stbtt_fontinfo font_{};
};

SystemFonts::SystemFonts(std::function<std::vector<FontFile>()> list) : list_(std::move(list)) {}

SystemFonts::~SystemFonts() = default;

std::optional<Glyph> SystemFonts::draw(char32_t character, float em) {
    if (const auto list = std::exchange(list_, nullptr)) {
        for (FontFile& file : list())
            faces_.push_back(std::make_unique<Face>(std::move(file)));
    }
    for (const auto& face : faces_) {
        if (auto glyph = face->draw(character, em))
            return glyph;
    }
    return std::nullopt;
}

} // namespace glibview::ui
