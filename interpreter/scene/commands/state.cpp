#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::scene::commands {
namespace {

void set_pixels(float& pixels, FirstOutput& results, SceneBuilder& builder, const glib::Command& command) {
    if (command.number(0) <= 0 && !command.numbers[0].node) {
        builder.diagnostics.warning(
            "bad-argument"_code, command.numbers[0].where,
            fmt::format("{} must be more than 0, so it is skipped", command.spec->name));
        return;
    }
    pixels = command.number(0);
    results = add_outputs_if_dynamic(builder, command.numbers);
}

bool is_on(const glib::Command& command) {
    return command.number(0) != 0;
}

} // namespace

void Color(SceneBuilder& builder, const glib::Command& command) {
    builder.state.color = color_at(command, 0);
    builder.dynamic.color = add_outputs_if_dynamic(builder, command.numbers);
}

void glColor3ub(SceneBuilder& builder, const glib::Command& command) {
    std::vector<glib::Number> fractions = command.numbers;
    for (glib::Number& number : fractions)
        number = scaled(builder, number, 1 / 255.F);
    builder.state.color = color_at(command, 0) / 255.F;
    builder.dynamic.color = add_outputs_if_dynamic(builder, fractions);
}

void Flat(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.state.flat = true;
}

void Smooth(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.state.flat = false;
}

void LineWidth(SceneBuilder& builder, const glib::Command& command) {
    set_pixels(builder.state.line_width, builder.dynamic.line_width, builder, command);
}

void PointSize(SceneBuilder& builder, const glib::Command& command) {
    set_pixels(builder.state.point_size, builder.dynamic.point_size, builder, command);
}

void PointSizeMode(SceneBuilder& builder, const glib::Command& command) {
    builder.state.shader_point_size = is_on(command);
}

void PointSmooth(SceneBuilder& builder, const glib::Command& command) {
    builder.state.point_smooth = is_on(command);
}

void DepthTest(SceneBuilder& builder, const glib::Command& command) {
    builder.state.depth_test = is_on(command);
}

void Blend(SceneBuilder& builder, const glib::Command& command) {
    builder.state.blend = is_on(command);
}

void Lighting(SceneBuilder& builder, const glib::Command& command) {
    builder.state.lighting = is_on(command);
}

void Clear(SceneBuilder& builder, const glib::Command& command) {
    builder.add_step(step::Clear{command.where, builder.background, builder.background_output});
}

void MessageBox(SceneBuilder& builder, const glib::Command& command) {
    std::vector<std::string>& messages = builder.scene.messages;
    const std::string& text = command.words[0].text;
    if (!text.empty() && (builder.script.depth == 0 || std::ranges::count(messages, text) == 0))
        messages.push_back(text);
}

void SwapBuffers(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.add_step(step::SwapBuffers{});
}

void Animate(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.scene.animate = true;
}

/// Verbose and its aliases do nothing, and change nothing in glman's picture either.
void Verbose(SceneBuilder& /*builder*/, const glib::Command& /*command*/) {}

} // namespace glibview::scene::commands
