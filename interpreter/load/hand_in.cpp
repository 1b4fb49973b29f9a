#include "load/hand_in.hpp"

#include "load/load_context.hpp"
#include "load/uniforms/samplers.hpp"
#include "load/uniforms/uniform_index.hpp"

#include <algorithm>

namespace glibview::load {
namespace {

bool shares_stage(const glsl::ShaderProgram& a, const glsl::ShaderProgram& b, scene::Stage stage) {
    const Source& one = a.source.stages[stage];
    const Source& other = b.source.stages[stage];
    return one && other && one->path().lexically_normal() == other->path().lexically_normal();
}

/// The student's Program that is most like one of the instructor's. It is 0 if they have none.
std::size_t likest_program(const LoadedScene& own, const scene::SceneProgram& wanted,
                           const glsl::ShaderProgram& shaders) {
    std::vector<bool> draws(own.scene.programs.size());
    for (const scene::Draw& draw : own.scene.draws)
        draws[draw.program] = true;
    const auto likeness = [&](std::size_t i) {
        const auto shares = [&](scene::Stage stage) {
            return own.shaders[i] && shares_stage(*own.shaders[i], shaders, stage);
        };
        return std::tuple(shares(scene::Stage::fragment), shares(scene::Stage::vertex),
                          static_cast<bool>(draws[i]), own.scene.programs[i].label() == wanted.label());
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < own.scene.programs.size(); ++i) {
        if (!own.scene.programs[i].is_compute() && (best == 0 || likeness(i) > likeness(best)))
            best = i;
    }
    return best;
}

/// A sampler reads the instructor's texture on its unit if there is one, and otherwise the student's.
void keep_texture(scene::Scene& scene, const scene::Scene& own, int unit, scene::TextureKind kind,
                  std::size_t textures_named) {
    const auto texture = own.texture_on(unit, kind, textures_named);
    if (texture && !own.textures[*texture].files.empty() && !scene.texture_on(unit, kind, 0))
        scene.textures.push_back(own.textures[*texture]);
}

void keep_values(scene::Scene& scene, std::size_t index, const glsl::ShaderProgram& shaders,
                 const scene::Scene& own, std::size_t own_index) {
    const auto own_draw = std::ranges::find(own.draws, own_index, &scene::Draw::program);
    const bool has_draw = own_draw != own.draws.end();
    scene::SceneProgram& program = scene.programs[index];
    const UniformIndex declared(&shaders);
    for (const std::size_t source : {own_index, std::size_t{0}}) {
        for (scene::Parameter parameter : own.programs[source].parameters) {
            const glsl::Uniform* uniform = declared.find(parameter.name);
            if (uniform == nullptr || program.find(parameter.name) != nullptr ||
                scene.programs.front().find(parameter.name) != nullptr)
                continue;
            if (const auto kind = texture_kind(uniform->type);
                kind && std::abs(parameter.value.front()) <= limits::texture_unit)
                keep_texture(scene, own, static_cast<int>(parameter.value.front()), *kind,
                             has_draw ? own_draw->textures_named : own.textures.size());
            // An expression belongs to the student's scene, so it keeps its value at 0 seconds.
            parameter.first_output.reset();
            parameter.frozen_value.reset();
            parameter.keys_where = {};
            program.parameters.push_back(std::move(parameter));
        }
    }
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        if (const auto kind = texture_kind(uniform.type); kind && uniform.binding)
            keep_texture(scene, own, *uniform.binding, *kind, own.textures.size());
    }
    for (scene::Draw& draw : scene.draws) {
        if (draw.program == index && !draw.state.color && has_draw)
            draw.state.color = own_draw->state.color;
    }
}

} // namespace

void keep_students_values(LoadContext& context, const LoadedScene& own) {
    scene::Scene& scene = context.loaded.scene;
    scene.guesses_names = scene.guesses_names || own.scene.guesses_names;
    if (!scene.timer_where.file)
        scene.timer_period_seconds = own.scene.timer_period_seconds;
    if (!scene.noise2.where.file)
        scene.noise2 = own.scene.noise2;
    if (!scene.noise3.where.file)
        scene.noise3 = own.scene.noise3;

    LoadedScene analysed{{context.loaded.path, context.loaded.dialect, scene}};
    LoadContext quiet{context.files,    context.options, context.cache,
                      context.progress, analysed,        context.students_files};
    load_programs(quiet);
    for (std::size_t i = 1; i < scene.programs.size(); ++i) {
        const std::size_t likest =
            analysed.shaders[i] ? likest_program(own, scene.programs[i], *analysed.shaders[i]) : 0;
        if (likest == 0)
            continue;
        const scene::SceneProgram& theirs = own.scene.programs[likest];
        scene::SceneProgram& program = scene.programs[i];
        program.gstap = program.gstap || theirs.gstap;
        program.geometry_input = program.geometry_input ? program.geometry_input : theirs.geometry_input;
        program.geometry_output = program.geometry_output ? program.geometry_output : theirs.geometry_output;
        keep_values(scene, i, *analysed.shaders[i], own.scene, likest);
    }
}

} // namespace glibview::load
