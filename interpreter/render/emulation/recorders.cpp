#include "render/emulation/recorders.hpp"

#include "render/emulation/word_texture.hpp"

#include <fmt/format.h>

#include <bit>

namespace glibview::render {
namespace {

LinkedProgram link_recorder(const std::string& text, int texels, AttributeNames attributes) {
    LinkedProgram recorder{GlProgram::create()};
    recorder.compiled[scene::Stage::vertex] = compile_and_attach(recorder.name, scene::Stage::vertex, text);
    if (text.starts_with("#version 300 es")) // ES can't link a program with no fragment shader.
        compile_and_attach(recorder.name, scene::Stage::fragment,
                           "#version 300 es\nout highp vec4 unused;\nvoid main() { unused = vec4(0.); }");
    std::vector<std::string> names(static_cast<std::size_t>(texels));
    std::vector<const char*> outputs(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = fmt::format("{}{}", glsl::record_prefix, i);
        outputs[i] = names[i].c_str();
    }
    glTransformFeedbackVaryings(recorder.name, texels, outputs.data(), GL_INTERLEAVED_ATTRIBS);
    glBindAttribLocation(recorder.name, 0, glsl::invocation_attribute);
    link_compiled(recorder, attributes);
    return recorder;
}

double number_from(std::uint32_t bits, glsl::BaseType base) {
    if (base == glsl::BaseType::float_)
        return std::bit_cast<float>(bits);
    return base == glsl::BaseType::integer ? static_cast<double>(std::bit_cast<std::int32_t>(bits)) : bits;
}

void set_initial(LinkedProgram& program, const std::string& name, const scene::Value& value) {
    for (ActiveUniform& uniform : program.uniforms) {
        if (uniform.name == name)
            std::copy_n(value.begin(), std::min(value.size(), uniform.initial.size()),
                        uniform.initial.begin());
    }
    for (LinkedProgram& recorder : program.recorders)
        set_initial(recorder, name, value);
}

void run_initialiser(LinkedProgram& program, const glsl::UniformInitialisers& initialisers) {
    const LinkedProgram recorder = link_recorder(initialisers.shader, 1, {});
    if (recorder.linked.failed) {
        program.linked = {true, "error: a uniform's initialiser is not a constant of its type"};
        return;
    }
    std::size_t count = 0;
    for (const auto& uniform : initialisers.uniforms)
        count += uniform.numbers;
    glUseProgram(recorder.name);
    const std::vector<std::uint32_t> words = read_back_words(capture_transform_feedback(count, 1));
    glUseProgram(0);
    for (std::size_t next = 0; const auto& uniform : initialisers.uniforms) {
        scene::Value value(uniform.numbers);
        for (double& number : value)
            number = number_from(words[4 * next++], uniform.base);
        set_initial(program, uniform.name, value);
    }
}

void add_recorders(LinkedProgram& program, const glsl::RewrittenProgram& rewritten,
                   const glsl::Emulation& emulation, std::optional<scene::Stage> only) {
    program.emulation = emulation;
    for (const scene::Stage stage : scene::all_stages) {
        const auto& shader = rewritten.stages[stage];
        if (!shader || stage == scene::Stage::fragment || stage != only.value_or(stage))
            continue;
        LinkedProgram& recorder = program.recorders.emplace_back(
            link_recorder(shader->text, emulation.texels_of(stage), rewritten.attributes));
        recorder.recorded_stage = stage;
        program.compiled[stage] = recorder.compiled[scene::Stage::vertex];
        if (recorder.linked.failed)
            program.linked = recorder.linked;
    }
}

} // namespace

void link_emulated(LinkedProgram& program, const glsl::RewrittenProgram& rewritten,
                   const glsl::Emulation& emulation) {
    if (const auto& fragment = rewritten.stages[scene::Stage::fragment])
        program.compiled[scene::Stage::fragment] =
            compile_and_attach(program.name, scene::Stage::fragment, fragment->text);
    compile_and_attach(program.name, scene::Stage::vertex, emulation.passthrough_shader);
    link_compiled(program, {});
    add_recorders(program, rewritten, emulation, std::nullopt);
}

LinkedProgram link_recorders(const glsl::RewrittenProgram& rewritten, std::optional<scene::Stage> only) {
    LinkedProgram program;
    program.linked.failed = !rewritten.emulation;
    if (rewritten.emulation)
        add_recorders(program, rewritten, *rewritten.emulation, only);
    run_initialisers(program, rewritten);
    return program;
}

void run_initialisers(LinkedProgram& program, const glsl::RewrittenProgram& rewritten) {
    for (const glsl::UniformInitialisers& initialisers : rewritten.initialisers) {
        if (!program.linked.failed)
            run_initialiser(program, initialisers);
    }
}

} // namespace glibview::render
