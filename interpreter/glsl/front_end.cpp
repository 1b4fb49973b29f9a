#include "glsl/front_end.hpp"

#include "glsl/lint/explain_log.hpp"
#include "glsl/lint/lint.hpp"
#include "glsl/lower/names.hpp"
#include "glsl/semantics/hosts.hpp"
#include "glsl/semantics/linkage.hpp"

namespace glibview::glsl {
namespace {

/// Only a first reading can tell what a shader lacks. One that counts on a host is then read again, whole.
std::unique_ptr<Shader> read_stage(const ProgramSource& source, Stage stage,
                                   const IncludeReader& read_include, Host& host, Diagnostics& diagnostics) {
    Diagnostics found;
    const auto read = [&](const HostCode& code) {
        found = {};
        Preprocessed text = preprocess(source.stages[stage], read_include, found);
        if (code.host != Host::glman)
            add_host_code(text, code);
        return resolve(syntax::parse(std::move(text), found), stage, source.gstap, found);
    };
    auto shader = read({});
    if (const HostCode code = missing_host_code(*shader, source, host); code.host != Host::glman) {
        host = code.host;
        shader = read(code);
    }
    shader->guesses_names = source.guesses_names;
    diagnostics.append(found);
    return shader;
}

} // namespace

Program analyse(const ProgramSource& source, const IncludeReader& read_include, Diagnostics& diagnostics) {
    Diagnostics found;
    PerStage<std::unique_ptr<Shader>> shaders;
    Host host = Host::glman;
    for (const Stage stage : all_stages) {
        if (source.stages[stage])
            shaders[stage] = read_stage(source, stage, read_include, host, found);
    }
    Program program = link(source, std::move(shaders));
    program.host = host;
    lint(program, found);
    program.failed = found.has_errors();
    diagnostics.append(found);
    return program;
}

void explain_compile_log(std::string_view log, bool failed, const Program& program, Stage stage,
                         const RewrittenShader& shader, Diagnostics& diagnostics) {
    report_compile_log(restore_names(log), failed, program, stage, shader.lines, diagnostics);
}

void explain_link_log(std::string_view log, bool failed, const Program& program,
                      const RewrittenProgram& rewritten, Diagnostics& diagnostics) {
    PerStage<LineMap> lines;
    for (const Stage stage : all_stages) {
        if (const auto& shader = rewritten.stages[stage])
            lines[stage] = shader->lines;
    }
    if (failed) // A linker's warnings are about unused outputs, or repeat the compiler's.
        report_link_failure(restore_names(log), program, lines, diagnostics);
}

} // namespace glibview::glsl
