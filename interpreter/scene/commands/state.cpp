#include "scene/builder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::commands {
namespace {

void set_pixels(float& pixels, Results& results, Builder& builder, const glib::Command& command) {
    if (command.number(0) <= 0 && !command.numbers[0].term) {
        builder.diagnostics.warning(
            "bad-argument"_code, command.numbers[0].where,
            fmt::format("{} must be more than 0, so it is skipped", command.spec->name));
        return;
    }
    pixels = command.number(0);
    results = changing_results(builder, command.numbers);
}

bool is_on(const glib::Command& command) {
    return command.number(0) != 0;
}

} // namespace

void Color(Builder& builder, const glib::Command& command) {
    builder.state.color = color_at(command, 0);
    builder.motion.color = changing_results(builder, command.numbers);
}

void glColor3ub(Builder& builder, const glib::Command& command) {
    std::vector<glib::Number> fractions = command.numbers;
    for (glib::Number& number : fractions)
        number = scaled(builder, number, 1 / 255.F);
    builder.state.color = color_at(command, 0) / 255.F;
    builder.motion.color = changing_results(builder, fractions);
}

void Flat(Builder& builder, const glib::Command& /*command*/) {
    builder.state.flat = true;
}

void Smooth(Builder& builder, const glib::Command& /*command*/) {
    builder.state.flat = false;
}

void LineWidth(Builder& builder, const glib::Command& command) {
    set_pixels(builder.state.line_width, builder.motion.line_width, builder, command);
}

void PointSize(Builder& builder, const glib::Command& command) {
    set_pixels(builder.state.point_size, builder.motion.point_size, builder, command);
}

void PointSizeMode(Builder& builder, const glib::Command& command) {
    builder.state.shader_point_size = is_on(command);
}

void PointSmooth(Builder& builder, const glib::Command& command) {
    builder.state.point_smooth = is_on(command);
}

void DepthTest(Builder& builder, const glib::Command& command) {
    builder.state.depth_test = is_on(command);
}

void Blend(Builder& builder, const glib::Command& command) {
    builder.state.blend = is_on(command);
}

void Lighting(Builder& builder, const glib::Command& command) {
    builder.state.lighting = is_on(command);
}

void Clear(Builder& builder, const glib::Command& command) {
    builder.add_step(step::Clear{command.where, builder.background, builder.background_results});
}

void MessageBox(Builder& builder, const glib::Command& command) {
    std::vector<std::string>& messages = builder.scene.messages;
    const std::string& text = command.words[0].text;
    if (!text.empty() && (builder.script.depth == 0 || std::ranges::count(messages, text) == 0))
        messages.push_back(text);
}

void SwapBuffers(Builder& builder, const glib::Command& /*command*/) {
    builder.add_step(step::SwapBuffers{});
}

void Animate(Builder& builder, const glib::Command& /*command*/) {
    builder.scene.animate = true;
}

/// Verbose and its aliases do nothing, and change nothing in glman's picture either.
void Verbose(Builder& /*builder*/, const glib::Command& /*command*/) {}

} // namespace glibview::commands
