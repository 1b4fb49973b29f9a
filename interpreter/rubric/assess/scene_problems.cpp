#include "rubric/assess/scene_problems.hpp"

#include "base/diagnostics.hpp"
#include "load/sceneless/stage_files.hpp"
#include "rubric/measures/tones.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview::rubric {

bool is_certain_error(const Diagnostic& diagnostic) {
    const std::array codes{"syntax-error"_code,    "unknown-name"_code,   "type-error"_code,
                           "bad-declaration"_code, "unfilled-blank"_code, "no-main"_code};
    const Source& file = diagnostic.where.file;
    return diagnostic.severity == Severity::error && std::ranges::count(codes, diagnostic.code) > 0 && file &&
           !load::is_scene_name(file->path());
}

std::string problem_text(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    const std::string place = !where.file        ? "The scene"
                              : where.line() > 0 ? file_and_line(where)
                                                 : to_utf8(where.file->path().filename());
    const std::string_view message = diagnostic.message;
    return fmt::format("{} has {} {}: {}{}", place, diagnostic.severity == Severity::error ? "an" : "a",
                       to_string(diagnostic.severity), message,
                       message.ends_with('?') || message.ends_with('.') ? "" : ".");
}

bool is_background_or_black(const image::Picture& picture, const scene::Scene& stage) {
    constexpr int tolerance_levels = 6;
    const glm::u8vec3 background(glm::clamp(glm::vec3(stage.background), 0.F, 1.F) * 255.F);
    const glm::u8vec3 black(0);
    return !picture.is_one_color() || color_distance(picture.rgb.data(), &background.r) <= tolerance_levels ||
           color_distance(picture.rgb.data(), &black.r) <= tolerance_levels;
}

} // namespace glibview::rubric
