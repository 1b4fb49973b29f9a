#include "load/sceneless/scene_draft.hpp"

#include "glsl/semantics/attributes.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace glibview::load {
namespace {

/// A stage stays until it is named again, so one that only the `earlier` Program has is dropped.
std::string program_text(const DraftProgram& program, const DraftProgram& earlier, const Path& opened) {
    std::string text;
    for (const scene::Stage stage : scene::all_stages) {
        if (!program.stages[stage].empty() || !earlier.stages[stage].empty())
            text += stage_command(stage, program.stages[stage]);
    }
    text += "Program  " + program_word(program.name.empty() ? to_utf8(opened.stem()) : program.name);
    for (const DraftValue& value : program.values) {
        if (!value.value.empty())
            text += fmt::format("  \\\n    {} {}", value.uniform, value.value);
    }
    return text + '\n';
}

/// A buffer keeps all four numbers as they are written, but a shape is drawn over the background.
std::string target_text(const DraftProgram& program, bool draws_shape) {
    if (!program.target_unit)
        return "\nRenderToTexture\nBlend on\n";
    return fmt::format("\nRenderToTexture {}\n{}", *program.target_unit,
                       draws_shape ? "Blend on\nClear\n" : "Blend off\n");
}

void relocate_values(scene::SceneProgram& program, std::span<const DraftValue> values,
                     const Location& opened) {
    program.where = opened;
    for (scene::Parameter& parameter : program.parameters) {
        const auto value = std::ranges::find(values, parameter.name, &DraftValue::uniform);
        parameter.where = value == values.end() || !value->where.file ? opened : value->where;
    }
}

void relocate_programs(const SceneDraft& draft, const Location& opened, scene::Scene& scene) {
    scene.programs.resize(draft.programs.size() + 1);
    relocate_values(scene.programs.front(), draft.variables, opened);
    for (std::size_t i = 0; i < draft.programs.size(); ++i) {
        scene::SceneProgram& program = scene.programs[i + 1];
        relocate_values(program, draft.programs[i].values, opened);
        for (const scene::Stage stage : scene::all_stages) {
            if (const std::string& file = draft.programs[i].stages[stage]; !file.empty())
                program.files[stage] = scene::FileName{file, opened};
        }
    }
    if (draft.programs.size() == 1)
        scene.programs.back().name = to_utf8(opened.file->path().stem());
}

void relocate_textures_and_passes(const SceneDraft& draft, const Location& opened, scene::Scene& scene) {
    for (scene::Texture& texture : scene.textures) {
        const auto place = draft.texture_places.find(texture.unit);
        texture.where = place == draft.texture_places.end() || !place->second.file ? opened : place->second;
        for (scene::FileName& file : texture.files)
            file.where = texture.where;
    }
    for (scene::Pass& pass : scene.passes) {
        pass.where = pass.where.file ? opened : Location();
        for (scene::Step& step : pass.steps) {
            if (auto* clear = std::get_if<scene::step::Clear>(&step))
                clear->where = opened;
        }
    }
}

} // namespace

std::shared_ptr<const glsl::ShaderProgram> read_shaders(const LoadContext& context,
                                                        const scene::Scene& scene) {
    LoadedScene candidate{{context.loaded.path, context.loaded.dialect, scene}};
    LoadContext quiet{context.files,    context.options, context.cache,
                      context.progress, candidate,       context.students_files};
    load_programs(quiet);
    return candidate.shaders.back();
}

bool has_guessed_names(const scene::Scene& scene, const glsl::ShaderProgram& shaders) {
    return glsl::has_guessed_attributes(*shaders.shaders[scene::Stage::vertex]) ||
           std::ranges::any_of(shaders.uniforms, [&](const glsl::Uniform& uniform) {
               const auto offered = find_auto_uniform(scene, shaders, uniform);
               return uniform.used && offered && offered->is_guessed;
           });
}

SceneDraft plain_draft(const scene::PerStage<std::string>& stages) {
    return {.guesses_names = true,
            .preview_shape = {.name = "sphere", .commands = "Sphere\n"},
            .programs = {{.stages = stages}}};
}

std::string program_word(std::string word) {
    std::ranges::replace_if(
        word, [](unsigned char c) { return c >= 128 || std::isalnum(c) == 0; }, '_');
    return word.empty() || std::isalpha(word.front()) == 0 ? "P" + word : word;
}

std::string stage_command(scene::Stage stage, const std::string& file) {
    constexpr scene::PerStage<std::string_view> commands{
        {"Vertex", "TessControl", "TessEvaluation", "Geometry", "Fragment"}};
    return file.empty() ? fmt::format("{}\n", commands[stage])
                        : fmt::format("{:8} {}\n", commands[stage], quoted_if_needed(file));
}

std::string glib_text(const SceneDraft& draft, const Path& opened) {
    const bool has_camera = draft.preview_shape.name != whole_view_shape;
    std::string text = "##OpenGL GLIB\n\n";
    // Only Model fits its file to this camera. For the others the eye steps back.
    if (has_camera && (!draft.preview_shape.is_model || draft.preview_shape.is_of_triangles))
        text += fmt::format("{}\n", stock_camera);
    text += fmt::format("{}{}{}{}{}", draft.textures, draft.textures.empty() ? "" : "\n",
                        draft.gstap ? "GSTAP\n" : "", draft.guesses_names ? "GuessNames\n" : "",
                        draft.animates ? "Animate\n" : "");
    for (const DraftValue& variable : draft.variables)
        text += fmt::format("Variable {} {}\n", variable.uniform, variable.value);
    const bool is_plain = !has_camera || draft.preview_shape.is_model;
    const DraftProgram no_program;
    const DraftProgram* earlier = &no_program;
    for (const DraftProgram& program : draft.programs) {
        if (draft.programs.size() > 1)
            text += target_text(program, program.draws_preview_shape && has_camera);
        text += program_text(program, *std::exchange(earlier, &program), opened);
        text += program.draws_preview_shape
                    ? fmt::format("\n{}{}", is_plain ? "" : "Color 1 .6 .25\n", draft.preview_shape.commands)
                    : "ScreenQuad\n";
    }
    return text;
}

scene::Scene scene_of(const SceneDraft& draft, const Source& opened) {
    Diagnostics none;
    scene::Scene scene =
        scene::build_scene(make_source(opened->path(), glib_text(draft, opened->path())), none);
    const Location where{opened};
    scene.source = opened;
    for (scene::ExprNode& term : scene.expressions.nodes)
        term.offset = term.length = 0;
    relocate_programs(draft, where, scene);
    relocate_textures_and_passes(draft, where, scene);
    scene.fills_view = draft.preview_shape.name == whole_view_shape;
    for (scene::Draw& draw : scene.draws) {
        draw.where = where;
        if (auto* model = std::get_if<scene::shape::ModelFile>(&draw.shape))
            model->file = {draft.preview_shape.is_model ? draft.preview_shape.name : model->file.name, where};
        // This quad has the winding of glman's, and shows a wireframe.
        if (scene.fills_view && draft.programs.size() == 1) {
            draw.shape = scene::shape::Quad{scene::shape::Plane::xy, 0, 1, 1, 1};
            draw.state.covers_target = false;
            scene.passes.front().shows_wireframe = true;
        }
    }
    return scene;
}

} // namespace glibview::load
