#include "base/text.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::scene {
namespace {

/// The preset that this command adds to. Null after an error.
Preset* preset_for(SceneBuilder& builder, const glib::Command& command) {
    if (builder.scene.presets.empty()) {
        builder.diagnostics.error(
            "misplaced-command"_code, command.where,
            fmt::format("{} needs a line such as 'Preset first' above it", command.spec->name),
            {line_insertion_above(command.where, "Preset first")});
        return nullptr;
    }
    Preset& preset = builder.scene.presets.back();
    preset.commands.push_back(command.where);
    return &preset;
}

Transform* transform_named(View& view, const std::string& part) {
    if (part == "eye" || part == "global" || part == "texture")
        return part == "eye" ? &view.eye : part == "global" ? &view.global : &view.texture;
    const auto shape = parse_number(part);
    if (!shape || *shape < 1 || *shape > 1e9 || *shape != std::floor(*shape))
        return nullptr;
    return &view.objects[static_cast<std::size_t>(*shape) - 1];
}

bool set_preset_switch(Preset& preset, const std::string& part, double value) {
    if (part == "perspective")
        preset.view.perspective = value != 0;
    else if (part == "wireframe")
        preset.view.wireframe = value != 0;
    else if (part == "background")
        preset.view.background_intensity = static_cast<float>(std::clamp(value, 0., 1.));
    else if (part == "time")
        preset.seconds = value;
    else
        return false;
    return true;
}

bool set_preset_transform(Preset& preset, const std::string& part, const glib::Command& command) {
    Transform* transform = transform_named(preset.view, part);
    if (transform == nullptr)
        return false;
    const glm::dvec3 axis = vector_at(command, 1);
    *transform = {.translation = vector_at(command, 4), .scale = command.number(7)};
    if (axis != glm::dvec3(0))
        transform->rotation =
            glm::angleAxis(glm::radians(command.number(0)), glm::vec3(glm::normalize(axis)));
    return true;
}

} // namespace

void commands::Preset(SceneBuilder& builder, const glib::Command& command) {
    const std::string name(trimmed(command.words[0].text));
    auto& presets = builder.scene.presets;
    if (name.empty())
        builder.diagnostics.error("missing-argument"_code, command.where,
                                  "Preset lacks its name; write 'Preset name'",
                                  {insertion_after(command.where, " name")});
    if (const scene::Preset* earlier = find_preset(builder.scene, name)) {
        builder.diagnostics.add(
            {fmt::format("this replaces the preset of the same name at line {}", earlier->commands[0].line()),
             command.where,
             "set-twice"_code,
             Severity::warning,
             {{earlier->commands[0], "the earlier preset is here"}}});
        presets.erase(presets.begin() + (earlier - presets.data()));
    }
    presets.push_back({.name = name, .commands = {command.where}});
}

void commands::PresetValue(SceneBuilder& builder, const glib::Command& command) {
    if (scene::Preset* preset = preset_for(builder, command))
        preset->settings.push_back({command.words[0].text, command.where});
}

void commands::PresetView(SceneBuilder& builder, const glib::Command& command) {
    scene::Preset* preset = preset_for(builder, command);
    if (preset == nullptr)
        return;
    const glib::Word& part = command.words[0];
    const bool is_switch = command.numbers.size() == 1;
    if (is_switch ? !set_preset_switch(*preset, lower_case(part.text), command.numbers[0].value)
                  : !set_preset_transform(*preset, lower_case(part.text), command))
        builder.diagnostics.error(
            "bad-argument"_code, part.where,
            "PresetView takes Eye, Global, Texture or a shape's number, with 8 numbers; or "
            "Perspective, Wireframe, Background or Time, with 1");
}

} // namespace glibview::scene
