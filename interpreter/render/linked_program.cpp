#include "render/linked_program.hpp"

#include "render/emulation/words.hpp"

#include <fmt/format.h>

#include <bit>

namespace glibview {
namespace {

constexpr PerStage<GLenum> gl_stages{{GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                                      GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER}};

DriverVerdict read_verdict(GLuint object, GLenum status_name, PFNGLGETSHADERIVPROC get,
                           PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint succeeded = GL_FALSE;
    GLint length = 0;
    get(object, status_name, &succeeded);
    get(object, GL_INFO_LOG_LENGTH, &length);
    std::string log(static_cast<std::size_t>(length), '\0');
    get_log(object, length, &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return {succeeded == GL_FALSE, std::move(log)};
}

DriverVerdict compile_and_attach(GLuint program, Stage stage, const std::string& text) {
    const GlShader shader(glCreateShader(gl_stages[stage]));
    const char* characters = text.c_str();
    glShaderSource(shader, 1, &characters, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return read_verdict(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
}

using Attributes = std::span<const std::pair<std::string, Attribute>>;

void link_compiled(LinkedProgram& program, Attributes attributes) {
    program.linked.failed = std::ranges::any_of(program.compiled.items, &DriverVerdict::failed);
    if (program.linked.failed)
        return;
    glLinkProgram(program.name);
    program.linked = read_verdict(program.name, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    if (program.linked.failed)
        return;
    glUseProgram(program.name);
    program.uniforms = list_active_uniforms(program.name);
    program.blocks = list_uniform_blocks(program.name, program.uniforms);
    glUseProgram(0);
    for (const auto& [name, attribute] : attributes) {
        if (const GLint location = glGetAttribLocation(program.name, name.c_str()); location >= 0)
            program.attributes.push_back({attribute, static_cast<GLuint>(location)});
    }
}

LinkedProgram link_recorder(const std::string& text, int texels, Attributes attributes) {
    LinkedProgram recorder{GlProgram::create()};
    recorder.compiled[Stage::vertex] = compile_and_attach(recorder.name, Stage::vertex, text);
    compile_and_attach(recorder.name, Stage::fragment,
                       "#version 300 es\nout highp vec4 unused;\nvoid main() { unused = vec4(0.); }");
    std::vector<std::string> names(static_cast<std::size_t>(texels));
    std::vector<const char*> outputs(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = fmt::format("{}{}", glsl::record_prefix, i);
        outputs[i] = names[i].c_str();
    }
    glTransformFeedbackVaryings(recorder.name, texels, outputs.data(), GL_INTERLEAVED_ATTRIBS);
    glBindAttribLocation(recorder.name, 0, glsl::job_attribute);
    link_compiled(recorder, attributes);
    return recorder;
}

void link_emulated(LinkedProgram& program, const glsl::RewrittenProgram& rewritten,
                   const glsl::Emulation& emulation) {
    for (const Stage stage : all_stages) {
        const auto& shader = rewritten.stages[stage];
        if (shader && stage == Stage::fragment) {
            program.compiled[stage] = compile_and_attach(program.name, stage, shader->text);
        } else if (shader) {
            program.recorders.push_back(
                link_recorder(shader->text, emulation.texels_of(stage), rewritten.attributes));
            program.recorders.back().records = stage;
            program.compiled[stage] = program.recorders.back().compiled[Stage::vertex];
        }
    }
    compile_and_attach(program.name, Stage::vertex, emulation.relay);
    link_compiled(program, {});
    for (const LinkedProgram& recorder : program.recorders) {
        if (recorder.linked.failed)
            program.linked = recorder.linked;
    }
}

double number_from(std::uint32_t bits, glsl::BaseType base) {
    if (base == glsl::BaseType::float_)
        return std::bit_cast<float>(bits);
    return base == glsl::BaseType::integer ? static_cast<double>(std::bit_cast<std::int32_t>(bits)) : bits;
}

void set_initial(LinkedProgram& program, const std::string& name, const Value& value) {
    for (ActiveUniform& uniform : program.uniforms) {
        if (uniform.name == name)
            std::copy_n(value.begin(), std::min(value.size(), uniform.initial.size()),
                        uniform.initial.begin());
    }
    for (LinkedProgram& recorder : program.recorders)
        set_initial(recorder, name, value);
}

void run_initialisers(LinkedProgram& program, const glsl::UniformInitialisers& initialisers) {
    const LinkedProgram recorder = link_recorder(initialisers.shader, 1, {});
    if (recorder.linked.failed) {
        program.linked = {true, "error: a uniform's initialiser is not a constant of its type"};
        return;
    }
    std::size_t count = 0;
    for (const auto& uniform : initialisers.uniforms)
        count += uniform.numbers;
    glUseProgram(recorder.name);
    const std::vector<std::uint32_t> words = read_words(record_words(count, 1));
    glUseProgram(0);
    for (std::size_t next = 0; const auto& uniform : initialisers.uniforms) {
        Value value(uniform.numbers);
        for (double& number : value)
            number = number_from(words[4 * next++], uniform.base);
        set_initial(program, uniform.name, value);
    }
}

} // namespace

LinkedProgram link_program(const glsl::RewrittenProgram& rewritten) {
    LinkedProgram program{.name = GlProgram::create(), .emulation = rewritten.emulation};
    if (rewritten.emulation) {
        link_emulated(program, rewritten, *rewritten.emulation);
    } else {
        for (const Stage stage : all_stages) {
            if (const auto& shader = rewritten.stages[stage])
                program.compiled[stage] = compile_and_attach(program.name, stage, shader->text);
        }
        link_compiled(program, rewritten.attributes);
    }
    for (const glsl::UniformInitialisers& initialisers : rewritten.initialisers) {
        if (!program.linked.failed)
            run_initialisers(program, initialisers);
    }
    return program;
}

void set_uniform(const LinkedProgram& program, const char* uniform, int value) {
    glUseProgram(program.name);
    glUniform1i(glGetUniformLocation(program.name, uniform), value);
}

void explain_verdicts(const LinkedProgram& linked, const glsl::Program& shaders,
                      const glsl::RewrittenProgram& rewritten, Diagnostics& diagnostics) {
    bool all_compiled = true;
    for (const Stage stage : all_stages) {
        const DriverVerdict& verdict = linked.compiled[stage];
        if (const auto& shader = rewritten.stages[stage])
            glsl::explain_compile_log(verdict.log, verdict.failed, shaders, stage, *shader, diagnostics);
        all_compiled = all_compiled && !verdict.failed;
    }
    if (all_compiled)
        glsl::explain_link_log(linked.linked.log, linked.linked.failed, shaders, rewritten, diagnostics);
}

bool driver_can_compile(const Driver& driver, const glsl::RewrittenProgram& rewritten,
                        Diagnostics& diagnostics) {
    bool can = true;
    for (const auto& shader : rewritten.stages.items) {
        if (!shader || shader->version <= driver.glsl_version)
            continue;
        diagnostics.error("driver-too-old"_code, shader->version_needed_at,
                          fmt::format("{} needs GLSL {:.2f}, but this graphics driver stops at {:.2f}",
                                      shader->version_needed_for, shader->version / 100.0,
                                      driver.glsl_version / 100.0));
        can = false;
    }
    return can;
}

} // namespace glibview
