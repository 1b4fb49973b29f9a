#include "system/page_web.hpp"
#include "ui/widgets/system_fonts.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glibview::ui {

using emscripten::val;

/// A page can't read the system's fonts, but a canvas draws with them all.
class SystemFonts::Face {
public:
    Face() {
        val options = val::object();
        options.set("willReadFrequently", true);
        canvas_.set("width", side);
        canvas_.set("height", side);
        pen_ = canvas_.call<val>("getContext", val("2d"), options);
    }

    Glyph draw(char32_t character, float em) {
        const val text = val::global("String").call<val>("fromCodePoint", static_cast<unsigned>(character));
        pen_.set("font", fmt::format("{}px sans-serif", em));
        const val metrics = pen_.call<val>("measureText", text);
        const auto reach = [&](const char* name) {
            return static_cast<int>(std::ceil(metrics[name].as<float>()));
        };
        const glm::ivec2 origin(reach("actualBoundingBoxLeft"), reach("actualBoundingBoxAscent"));
        const glm::ivec2 beyond(reach("actualBoundingBoxRight"), reach("actualBoundingBoxDescent"));
        Glyph glyph{metrics["width"].as<float>(), -origin, glm::clamp(origin + beyond, 0, side)};
        if (glyph.size.x == 0 || glyph.size.y == 0)
            return glyph;
        pen_.call<void>("clearRect", 0, 0, side, side);
        pen_.call<void>("fillText", text, origin.x, origin.y);
        const std::string rgba =
            system::from_js_bytes(pen_.call<val>("getImageData", 0, 0, glyph.size.x, glyph.size.y)["data"]);
        for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4)
            glyph.coverage.push_back(static_cast<std::uint8_t>(rgba[alpha]));
        return glyph;
    }

private:
    static constexpr int side = 256;

    val canvas_ = val::global("document").call<val>("createElement", val("canvas"));
    val pen_;
};

std::vector<FontFile> list_system_fonts() {
    return {};
}

SystemFonts::SystemFonts(std::function<std::vector<FontFile>()> list) : list_(std::move(list)) {}

SystemFonts::~SystemFonts() = default;

std::optional<Glyph> SystemFonts::draw(char32_t character, float em) {
    if (faces_.empty())
        faces_.push_back(std::make_unique<Face>());
    return faces_.front()->draw(character, em);
}

} // namespace glibview::ui
