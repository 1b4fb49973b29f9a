#include "scene/preset.hpp"

#include "base/printable.hpp"
#include "base/text.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::scene {
namespace {

/// Puts text in quotes if the parser would change it, or take part of it for a comment.
std::string as_command_text(std::string_view text) {
    const bool is_plain =
        text.find_first_of("#/\\$") == std::string_view::npos && text.find("  ") == std::string_view::npos;
    return is_plain ? std::string(text) : fmt::format("\"{}\"", text);
}

void add_transform_line(std::vector<std::string>& lines, std::string_view part, const Transform& transform) {
    if (transform == Transform())
        return;
    const glm::vec3 vector_part(transform.rotation.x, transform.rotation.y, transform.rotation.z);
    const float sine = glm::length(vector_part);
    const glm::vec3 axis = (sine > 0 ? vector_part / sine : glm::vec3(0, 1, 0)) + 0.F;
    const glm::vec3 move = transform.translation + 0.F;
    lines.push_back(fmt::format("PresetView {}  {:.7g} {:.7g} {:.7g} {:.7g}  {:.7g} {:.7g} {:.7g}  {:.7g}",
                                part, glm::degrees(2 * std::atan2(sine, transform.rotation.w)), axis.x,
                                axis.y, axis.z, move.x, move.y, move.z, transform.scale));
}

std::string preset_text(const Preset& preset, std::string_view line_end) {
    std::vector<std::string> lines;
    lines.reserve(preset.settings.size());
    for (const PresetSetting& setting : preset.settings)
        lines.push_back("PresetValue " + as_command_text(setting.text));
    const View& view = preset.view;
    add_transform_line(lines, "Eye", view.eye);
    add_transform_line(lines, "Global", view.global);
    add_transform_line(lines, "Texture", view.texture);
    for (const auto& [draw, transform] : view.objects)
        add_transform_line(lines, std::to_string(draw + 1), transform);
    if (view.perspective)
        lines.push_back(fmt::format("PresetView Perspective {:d}", *view.perspective));
    if (view.wireframe)
        lines.emplace_back("PresetView Wireframe 1");
    if (view.background_intensity)
        lines.push_back(fmt::format("PresetView Background {}", *view.background_intensity));
    if (preset.seconds)
        lines.push_back(fmt::format("PresetView Time {}", *preset.seconds));

    std::string text = fmt::format("#+ Preset \"{}\"{}", preset.name, line_end);
    for (const std::string& line : lines)
        text += fmt::format("#+   {}{}", line, line_end);
    return text;
}

std::string appended_to_scene(const SourceFile& source, std::string_view addition,
                              std::string_view line_end) {
    std::string text = source.text();
    if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r'))
        text += line_end;
    // The blank line also ends a command whose last line has a backslash.
    return text.append(line_end).append(addition);
}

std::string with_commands_replaced(const SourceFile& source, std::span<const Location> commands,
                                   std::string_view addition) {
    const std::string_view original = source.text();
    std::string text;
    std::size_t copied = 0;
    for (const Location& command : commands) {
        int line = command.line();
        if (source.line_start(line) < copied) // A loop has run it again.
            continue;
        text += original.substr(copied, source.line_start(line) - copied);
        text += std::exchange(addition, "");
        while (line < source.line_count() && trimmed(source.line_text(line)).ends_with('\\'))
            ++line;
        copied = line < source.line_count() ? source.line_start(line + 1) : original.size();
    }
    return text.append(original.substr(copied));
}

} // namespace

const Preset* find_preset(const Scene& scene, std::string_view name) {
    const auto found = std::ranges::find_if(
        scene.presets, [&](const Preset& preset) { return equal_ignoring_case(preset.name, name); });
    return found == scene.presets.end() ? nullptr : &*found;
}

Result<const Preset*> named_preset(const Scene& scene, std::string_view name) {
    if (const Preset* preset = find_preset(scene, name))
        return preset;
    std::vector<std::string> names(scene.presets.size());
    std::ranges::transform(scene.presets, names.begin(),
                           [](const Preset& preset) { return "'" + preset.name + "'"; });
    return Failure{fmt::format("the scene has no preset '{}'; {}", name,
                               names.empty() ? "the window's Preset button saves one"
                                             : fmt::format("it has {}", fmt::join(names, ", ")))};
}

Result<std::string> with_preset(const Source& source, const Preset& preset) {
    if (preset.name.empty() || preset.name.find_first_of("\"\n") != std::string::npos ||
        printable(preset.name) != preset.name)
        return Failure{"a preset's name can't be empty, or hold quotes"};
    Diagnostics before;
    const Scene scene = build_scene(source, before);
    const std::string_view line_end = source->line_end();
    const std::string addition = preset_text(preset, line_end);
    const Preset* earlier = find_preset(scene, preset.name);
    std::string text = earlier != nullptr ? with_commands_replaced(*source, earlier->commands, addition)
                                          : appended_to_scene(*source, addition, line_end);

    Diagnostics after;
    const Scene edited = build_scene(make_source(source->path(), text), after);
    const Preset* read_back = find_preset(edited, preset.name);
    if (read_back == nullptr || after.count(Severity::error) > before.count(Severity::error) ||
        edited.draws.size() != scene.draws.size() ||
        !std::ranges::equal(read_back->settings, preset.settings, {}, &PresetSetting::text,
                            &PresetSetting::text))
        return Failure{"the preset can't be written so that it reads back the same"};
    return text;
}

} // namespace glibview::scene
