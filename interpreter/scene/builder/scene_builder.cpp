#include "scene/builder/scene_builder.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glibview::scene {

Draw SceneBuilder::make_draw(const Location& where, Shape shape) const {
    Draw draw{where, std::move(shape),     program, model.top.matrix, texture.top.matrix,
              state, scene.textures.size()};
    draw.dynamic = dynamic;
    draw.dynamic.model = model.top.node;
    draw.dynamic.texture_matrix = texture.top.node;
    draw.images_named = scene.compute.images.size();
    return draw;
}

void SceneBuilder::add_draw(Draw draw) {
    if (const SceneProgram& present = scene.programs[draw.program]; present.is_compute()) {
        diagnostics.add(
            {.message = fmt::format("Program {} is a compute shader, which draws nothing; this shape needs "
                                    "another Program above it",
                                    present.name),
             .where = draw.where,
             .code = "misplaced-command"_code,
             .related = {{present.where, "the compute Program is here"}}});
        return;
    }
    add_step(step::DrawShape{scene.draws.size()});
    draw.pass = scene.passes.size() - 1;
    if (const auto camera = draw.state.camera; camera && !scene.cameras[*camera].first_pass)
        scene.cameras[*camera].first_pass = draw.pass;
    scene.draws.push_back(std::move(draw));
}

std::optional<int> SceneBuilder::whole_number(const glib::Command& command, std::size_t index, int least,
                                              int most) {
    const glib::Number& number = command.numbers[index];
    if (number.value >= least && number.value <= most && number.value == std::floor(number.value))
        return command.integer(index);
    diagnostics.error(number.value > most ? "limit"_code : "bad-argument"_code, number.where,
                      fmt::format("{}'s {} must be a whole number from {} to the limit of {}, not {}",
                                  command.spec->name, number.argument->name, least, most, number.value));
    return std::nullopt;
}

void SceneBuilder::flush_diagnostics() {
    if (diagnostics.all().empty())
        return;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (!reported_at.contains({diagnostic.where.offset, diagnostic.code.name}))
            reported.add(diagnostic);
    }
    for (const Diagnostic& diagnostic : diagnostics.all())
        reported_at.emplace(diagnostic.where.offset, diagnostic.code.name);
    diagnostics = {};
}

bool SceneBuilder::has_reported(const Location& where) const {
    const auto next = reported_at.lower_bound({where.offset, ""});
    return next != reported_at.end() && next->first == where.offset;
}

void SceneBuilder::report(const Failure& failure) {
    diagnostics.add(failure);
}

void SceneBuilder::report_redefinition(std::string_view thing, const glib::Word& name,
                                       const Location& first) {
    diagnostics.add({.message = fmt::format("line {} already has {} called '{}'; give this one another name",
                                            first.line(), thing, name.text),
                     .where = name.where,
                     .code = "named-twice"_code,
                     .related = {{first, "the name is first used here"}}});
}

std::optional<std::size_t> find_gl_name(std::string_view word, std::span<const std::string_view> names) {
    std::string name = lower_case(word);
    if (name.ends_with("_ext") || name.ends_with("_arb"))
        name.resize(name.size() - 4);
    const auto found = std::ranges::find(names, name.substr(name.starts_with("gl_") ? 3 : 0));
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::optional<std::size_t> read_gl_name(SceneBuilder& builder, const glib::Word& word,
                                        std::span<const std::string_view> names, std::string_view what,
                                        std::string_view example) {
    const auto found = find_gl_name(word.text, names);
    if (found || builder.has_reported(word.where))
        return found;
    std::vector<std::string> known;
    known.reserve(names.size());
    for (const std::string_view name : names)
        known.push_back(fmt::format("gl_{}", name));
    const std::string written = lower_case(word.text);
    const auto closest = closest_name(written.starts_with("gl_") ? written : "gl_" + written, known);
    const std::string advised = closest.value_or(fmt::format("gl_{}", example));
    builder.diagnostics.error(
        "bad-argument"_code, word.where,
        closest ? fmt::format("'{}' is not {}; did you mean '{}'?", word.text, what, advised)
                : fmt::format("'{}' is not {}, such as {}", word.text, what, advised),
        {replacement(word.where, advised)});
    return std::nullopt;
}

std::optional<std::size_t> texture_2d_on(SceneBuilder& builder, const glib::Number& unit) {
    const int number = static_cast<int>(unit.value);
    const auto texture =
        builder.scene.texture_on(number, TextureKind::texture2d, builder.scene.textures.size());
    if (!texture)
        report_missing_texture(builder, unit, "2D texture", "Texture2D");
    return texture;
}

void report_missing_texture(SceneBuilder& builder, const glib::Number& unit, std::string_view what,
                            std::string_view command) {
    const int number = static_cast<int>(unit.value);
    const std::string line = fmt::format("{} {} 512 512", command, number);
    builder.diagnostics.error(
        "bad-target"_code, unit.where,
        fmt::format("unit {} has no {}; make one first, as with '{}'", number, what, line),
        {line_insertion_above(builder.current_command, line)});
}

void need_compute(SceneBuilder& builder, const glib::Command& command) {
    std::vector<Location>& commands = builder.scene.compute.commands;
    const auto is_same = [&](const Location& one) { return glib::find_command(one.text()) == command.spec; };
    if (std::ranges::none_of(commands, is_same))
        commands.push_back(command.where);
}

std::optional<Primitive> read_primitive(SceneBuilder& builder, const glib::Word& word) {
    const auto index = read_gl_name(builder, word, primitive_names, "a primitive", "triangles");
    return index ? std::optional(static_cast<Primitive>(*index)) : std::nullopt;
}

} // namespace glibview::scene
