#include "scene/build_scene.hpp"

#include "glib/parser.hpp"
#include "scene/builder.hpp"

#include <array>

namespace glibview {
namespace {

/// Fills in what holds for the whole file, wherever it stands.
void finish_scene(Builder& builder) {
    close_open_list(builder);
    Scene& scene = builder.scene;
    scene.background = builder.background.value_or(default_background);
    for (Program& program : scene.programs)
        program.gstap = builder.gstap;
    if (builder.unlinked_stage)
        builder.diagnostics.warning("unused-shader"_code, *builder.unlinked_stage,
                                    "this shader is never used: no Program command follows it");

    // The end of the file shows the frame anyway.
    auto& last_steps = scene.passes.back().steps;
    if (!last_steps.empty() && std::holds_alternative<step::SwapBuffers>(last_steps.back()))
        last_steps.pop_back();
}

Builder start_scene(const Source& source, Diagnostics& diagnostics) {
    Builder builder{diagnostics};
    builder.scene.source = source;
    builder.scene.programs.push_back({.where = {source}});
    builder.scene.passes.emplace_back();
    return builder;
}

} // namespace

Scene build_scene(const Source& source, Diagnostics& diagnostics) {
#define GLIBVIEW_COMMAND_FUNCTION(name, aliases, forms) &commands::name,
    static constexpr std::array functions{GLIBVIEW_COMMANDS(GLIBVIEW_COMMAND_FUNCTION)};
#undef GLIBVIEW_COMMAND_FUNCTION

    Builder builder = start_scene(source, diagnostics);
    glib::parse(source, diagnostics,
                [&](const glib::Command& command) { functions[command.spec->row](builder, command); });
    finish_scene(builder);
    return std::move(builder.scene);
}

bool is_command_name(std::string_view word) {
    return glib::find_command(word) != nullptr;
}

Scene lone_shader_scene(const Source& shader) {
    Diagnostics none;
    Builder builder = start_scene(shader, none);
    Program program{.name = to_utf8(shader->path().stem()), .where = {shader}};
    program.files[Stage::fragment] = FileName{to_utf8(shader->path().filename()), {shader}};
    builder.scene.programs.push_back(std::move(program));
    builder.scene.fills_view = true;
    builder.add_draw(builder.make_draw({shader}, shape::Quad{shape::Plane::xy, 0, 1, 1, 1}));
    return std::move(builder.scene);
}

} // namespace glibview
