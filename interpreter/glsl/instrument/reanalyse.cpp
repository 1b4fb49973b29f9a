#include "glsl/instrument/reanalyse.hpp"

#include "glsl/flow/flow.hpp"
#include "glsl/semantics/linkage.hpp"

namespace glibview::glsl {

Preprocessed copy_tokens(const Shader& shader) {
    return {.files = shader.files,
            .tokens = shader.tokens,
            .version = shader.version,
            .version_at = shader.version_at,
            .profile = shader.profile,
            .extensions = shader.extensions,
            .pragmas = shader.pragmas,
            .macro_names = shader.macro_names};
}

std::shared_ptr<const ShaderProgram> reanalyse(const ShaderProgram& program, scene::Stage stage,
                                               Preprocessed tokens) {
    Diagnostics reported_at_first;
    scene::PerStage<std::unique_ptr<Shader>> shaders;
    const auto analyse_stage = [&](scene::Stage one, Preprocessed text) {
        shaders[one] = resolve(syntax::parse(std::move(text), reported_at_first), one, program.source.gstap,
                               reported_at_first);
        shaders[one]->guesses_names = program.source.guesses_names;
    };
    analyse_stage(stage, std::move(tokens));
    // Linking changes each stage, so the others can't be shared.
    for (const auto& other : program.shaders.items) {
        if (other && other->stage != stage)
            analyse_stage(other->stage, copy_tokens(*other));
    }
    ShaderProgram linked = link(program.source, std::move(shaders));
    linked.environment = program.environment;
    linked.tool_inputs = program.tool_inputs;
    linked.data_flow = std::make_shared<const flow::DataFlow>(flow::analyse_flow(linked));
    return std::make_shared<const ShaderProgram>(std::move(linked));
}

} // namespace glibview::glsl
