#include "glsl/lower/passes.hpp"

#include "glsl/lower/es/passes.hpp"
#include "glsl/lower/names.hpp"

namespace glibview::glsl {
namespace {

void lower_stage_to_es(const Shader& shader, const ShaderVariant& variant, RewrittenShader& text) {
    if (shader.failed)
        return;
    TokenEdits edits(shader);
    for (const auto pass :
         {es::lower_varyings, es::lower_outputs, es::lower_expressions, es::lower_declarations})
        pass({shader, variant, edits});
    wrap_main(shader, 'e', edits);
    edits.finish();
    text.version = es_version;
    apply_edits(shader, edits, text);
    text.text = without_double_underscores(text.text);
}

void lower_pair_to_es(const ShaderVariant& variant, RewrittenShader& vertex, RewrittenShader& fragment) {
    scene::PerStage<std::optional<RewrittenShader>> pair;
    pair[scene::Stage::vertex] = vertex;
    pair[scene::Stage::fragment] = fragment;
    const ShaderProgram program = reparse_lowered(pair);
    lower_stage_to_es(*program.shaders[scene::Stage::vertex], variant, vertex);
    lower_stage_to_es(*program.shaders[scene::Stage::fragment], variant, fragment);
}

void lower_feedback_shader_to_es(RewrittenShader& recorder) {
    RewrittenShader idle{"void main() {}", base_version, {}, {}, {Location()}};
    lower_pair_to_es({}, recorder, idle);
}

RewrittenShader with_no_users_lines(std::string text) {
    RewrittenShader shader{std::move(text)};
    shader.lines.resize(static_cast<std::size_t>(std::ranges::count(shader.text, '\n')) + 1);
    return shader;
}

} // namespace

void lower_to_es(const ShaderVariant& variant, const TransformFeedbackOptions& options,
                 RewrittenProgram& rewritten) {
    auto& stages = rewritten.stages;
    if (!stages[scene::Stage::vertex] || !stages[scene::Stage::fragment])
        return;
    const ShaderProgram core = reparse_lowered(stages);
    for (const auto& shader : core.shaders.items) {
        auto initialisers = shader ? es::find_initialisers(*shader, *stages[shader->stage]) : std::nullopt;
        if (!initialisers)
            continue;
        RewrittenShader recorder = with_no_users_lines(std::move(initialisers->shader));
        lower_feedback_shader_to_es(recorder);
        rewritten.initialisers.push_back({std::move(recorder.text), std::move(initialisers->uniforms)});
    }

    // A stage before the fragment stage can report a cut loop only in its record.
    if (!options.is_forced && core.shaders[scene::Stage::vertex]->feeds_fragments() &&
        stages[scene::Stage::vertex]->loops.empty()) {
        for (const scene::Stage stage : {scene::Stage::vertex, scene::Stage::fragment})
            lower_stage_to_es(*core.shaders[stage], variant, *stages[stage]);
        return;
    }
    Emulation& emulation =
        rewritten.emulation.emplace(emulate_stages(core, variant, options.instrumented_stage, stages));
    for (const scene::Stage stage : scene::all_stages) {
        if (stages[stage] && stage != scene::Stage::fragment)
            lower_feedback_shader_to_es(*stages[stage]);
    }
    RewrittenShader relay = with_no_users_lines(std::move(emulation.passthrough_shader));
    lower_pair_to_es(variant, relay, *stages[scene::Stage::fragment]);
    emulation.passthrough_shader = std::move(relay.text);
}

} // namespace glibview::glsl
