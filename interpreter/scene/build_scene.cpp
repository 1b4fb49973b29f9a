#include "scene/build_scene.hpp"

#include "base/fix.hpp"
#include "glib/parser.hpp"
#include "glib/tokens.hpp"
#include "scene/builder/scene_builder.hpp"
#include "scene/evaluated_scene.hpp"

#include <algorithm>

namespace glibview::scene {
namespace {

/// Stores each changing number's value at 0 seconds. This waits for the end of the file, because a Keytimes
/// or a Timer may come after the expressions that it affects.
void store_initial_values(Scene& scene, const Values& given) {
    if (scene.expressions.nodes.empty())
        return;
    const EvaluatedScene initial(scene, 0, given);
    for (std::size_t i = 0; i < scene.expressions.nodes.size(); ++i)
        scene.expressions.nodes[i].value = initial.numbers()[i];
    for (Draw& draw : scene.draws) {
        draw.model = initial.model(draw);
        draw.texture_matrix = initial.texture_matrix(draw);
        draw.state.color = initial.color(draw);
    }
    for (SceneProgram& program : scene.programs) {
        for (Parameter& parameter : program.parameters)
            parameter.value = parameter.is_computed() ? initial.value(parameter) : parameter.value;
    }
    for (std::size_t i = 0; i < scene.cameras.size(); ++i)
        scene.cameras[i].camera = initial.camera(i);
    scene.camera = initial.camera();
    scene.background = initial.background();
}

void choose_wireframe_pass(Scene& scene) {
    const auto is_seen = [&](const Draw& draw) {
        return draw.state.uses_scene_camera() && scene.color_attachment_count(scene.passes[draw.pass]) > 0;
    };
    if (const auto first = std::ranges::find_if(scene.draws, is_seen); first != scene.draws.end())
        scene.passes[first->pass].shows_wireframe = true;
}

/// Applies the settings that hold for the whole file, wherever their commands stand.
void finish_scene(SceneBuilder& builder) {
    finish_script(builder);
    finish_cameras(builder);
    close_open_list(builder);
    Scene& scene = builder.scene;
    scene.background = builder.background.value_or(default_background);
    scene.expressions.background = builder.background_output;
    for (SceneProgram& program : scene.programs)
        program.gstap = builder.gstap;
    if (builder.compute.file && !builder.compute.taken_at)
        builder.unlinked_stage = builder.compute.file->where;
    if (builder.unlinked_stage)
        builder.diagnostics.warning("unused-shader"_code, *builder.unlinked_stage,
                                    "this shader is never used: no Program command follows it",
                                    {line_insertion_below(*builder.unlinked_stage, "Program Main")});

    // The end of the file shows the frame anyway.
    auto& last_steps = scene.passes.back().steps;
    if (!last_steps.empty() && std::holds_alternative<step::SwapBuffers>(last_steps.back()))
        last_steps.pop_back();
    choose_wireframe_pass(scene);
    store_initial_values(scene, builder.given);
    builder.flush_diagnostics();
}

SceneBuilder start_scene(const Source& source, Diagnostics& diagnostics, const Values& given) {
    SceneBuilder builder{diagnostics, given};
    builder.scene.source = source;
    builder.scene.programs.push_back({.where = {source}});
    builder.scene.passes.emplace_back();
    return builder;
}

} // namespace

Scene build_scene(const Source& source, Diagnostics& diagnostics, const Values& given) {
    SceneBuilder builder = start_scene(source, diagnostics, given);
    glib::parse(source, diagnostics, [&](const glib::Command& command) { take_command(builder, command); });
    finish_scene(builder);
    return std::move(builder.scene);
}

bool is_command_name(std::string_view word) {
    return glib::find_command(word) != nullptr;
}

std::vector<Fix> swallowed_command_fixes(const Location& name) {
    return glib::continuation_removal(name);
}

} // namespace glibview::scene
