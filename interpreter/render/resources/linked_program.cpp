#include "render/resources/linked_program.hpp"

#include "render/emulation/recorders.hpp"

#include <fmt/format.h>

namespace glibview::render {
namespace {

constexpr scene::PerStage<GLenum> gl_stages{{GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER,
                                             GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                                             GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER}};

ShaderBuildResult read_build_result(GLuint object, GLenum status_name, PFNGLGETSHADERIVPROC get,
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

} // namespace

ShaderBuildResult compile_and_attach(GLuint program, scene::Stage stage, const std::string& text) {
    const GlShader shader(glCreateShader(gl_stages[stage]));
    const char* characters = text.c_str();
    glShaderSource(shader, 1, &characters, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return read_build_result(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
}

void link_compiled(LinkedProgram& program, AttributeNames attributes) {
    program.linked.failed = std::ranges::any_of(program.compiled.items, &ShaderBuildResult::failed);
    if (program.linked.failed)
        return;
    glLinkProgram(program.name);
    program.linked = read_build_result(program.name, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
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

LinkedProgram link_program(const glsl::RewrittenProgram& rewritten) {
    LinkedProgram program{.name = GlProgram::create()};
    if (rewritten.emulation) {
        link_emulated(program, rewritten, *rewritten.emulation);
    } else {
        for (const scene::Stage stage : scene::all_stages) {
            if (const auto& shader = rewritten.stages[stage])
                program.compiled[stage] = compile_and_attach(program.name, stage, shader->text);
        }
        link_compiled(program, rewritten.attributes);
    }
    run_initialisers(program, rewritten);
    return program;
}

// A driver's cache holds only shaders that compiled. So adding an error at the end makes the text reach the
// compiler, which then also stops before its slow steps. That error is never shown, since only warnings are
// taken from the log of a shader that didn't fail.
void recover_warnings(const Driver& driver, const glsl::RewrittenProgram& rewritten, LinkedProgram& program) {
    // A browser checks each shader itself, every time.
    if (driver.name.find("WebGL") != std::string::npos || program.linked.failed)
        return;
    for (const scene::Stage stage : scene::all_stages) {
        const auto& shader = rewritten.stages[stage];
        const scene::Stage compiled_as =
            rewritten.emulation && stage != scene::Stage::fragment ? scene::Stage::vertex : stage;
        if (shader && program.compiled[stage].log.empty())
            program.compiled[stage].log =
                compile_and_attach(GlProgram::create(), compiled_as,
                                   shader->text + "void glv_fail() { glv_undeclared; }\n")
                    .log;
    }
}

void set_uniform(const LinkedProgram& program, const char* uniform, int value) {
    glUseProgram(program.name);
    glUniform1i(glGetUniformLocation(program.name, uniform), value);
}

void report_build_logs(const LinkedProgram& linked, const glsl::ShaderProgram& shaders,
                       const glsl::RewrittenProgram& rewritten, Diagnostics& diagnostics) {
    bool all_compiled = true;
    for (const scene::Stage stage : scene::all_stages) {
        const ShaderBuildResult& result = linked.compiled[stage];
        if (const auto& shader = rewritten.stages[stage])
            glsl::explain_compile_log(result.log, result.failed, shaders, stage, *shader, diagnostics);
        all_compiled = all_compiled && !result.failed;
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

} // namespace glibview::render
