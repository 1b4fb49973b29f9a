#include "load/staging.hpp"

#include "scene/build_scene.hpp"

#include <algorithm>

namespace glibview::load {
namespace {

/// A copy of a Program that needs nothing else of its scene: neither the expressions nor the Variables.
scene::SceneProgram standalone_program(const scene::Scene& scene, std::size_t index) {
    scene::SceneProgram program = scene.programs[index];
    for (const scene::Parameter& variable : scene.variables()) {
        if (program.find(variable.name) == nullptr)
            program.parameters.push_back(variable);
    }
    for (scene::Parameter& parameter : program.parameters) {
        parameter.first_output.reset();
        parameter.frozen_value.reset();
    }
    return program;
}

void set_color(scene::Draw& draw, glm::vec4 color) {
    draw.state.color = color;
    if (auto* list = std::get_if<scene::shape::VertexList>(&draw.shape)) {
        for (scene::shape::Vertex& vertex : list->vertices)
            vertex.color = color;
    }
}

scene::Scene put_on_stage(const scene::Scene& scene, const Source& source, std::size_t program) {
    Diagnostics reported_to_the_instructor;
    scene::Scene stage = scene::build_scene(source, reported_to_the_instructor);
    stage.programs.resize(1);
    stage.programs.push_back(standalone_program(scene, program));
    stage.timer_period_seconds = scene.timer_period_seconds;
    stage.guesses_names = scene.guesses_names;
    stage.noise2 = scene.noise2;
    stage.noise3 = scene.noise3;

    const auto first = std::ranges::find(scene.draws, program, &scene::Draw::program);
    const bool is_drawn = first != scene.draws.end();
    for (scene::Draw& draw : stage.draws) {
        draw.program = 1;
        draw.dynamic.uniform_offset = 0;
        if (!draw.state.color && is_drawn && first->state.color)
            set_color(draw, *first->state.color);
    }
    const std::size_t textures_named = is_drawn ? first->textures_named : scene.textures.size();
    for (std::size_t i = 0; i < scene.textures.size(); ++i) {
        const scene::Texture& texture = scene.textures[i];
        if (scene.texture_on(texture.unit, texture.kind, textures_named) == i &&
            !stage.texture_on(texture.unit, texture.kind, 0))
            stage.textures.push_back(texture);
    }
    return stage;
}

} // namespace

bool Staging::owns(const scene::FileName& file) const {
    return file.where.file &&
           (file.where.file == stage || (texture && file.where.file == texture->where.file));
}

scene::Scene apply_staging(scene::Scene scene, const Staging& staging) {
    for (scene::Texture& texture : scene.textures) {
        if (staging.texture && texture.kind == scene::TextureKind::texture2d && !texture.files.empty())
            texture.files = {*staging.texture};
    }
    // The file may have lost a Program since the caller saw it.
    if (!staging.stage || staging.program >= scene.programs.size())
        return scene;
    return put_on_stage(scene, staging.stage, staging.program);
}

} // namespace glibview::load
