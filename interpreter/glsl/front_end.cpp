#include "glsl/front_end.hpp"

#include "glsl/lint/explain_log.hpp"
#include "glsl/lint/lint.hpp"
#include "glsl/lower/names.hpp"
#include "glsl/semantics/linkage.hpp"

namespace glibview::glsl {

Program analyse(const ProgramSource& source, const IncludeReader& read_include, Diagnostics& diagnostics) {
    Diagnostics found;
    PerStage<std::unique_ptr<Shader>> shaders;
    for (const Stage stage : all_stages) {
        if (const Source& file = source.stages[stage])
            shaders[stage] = resolve(syntax::parse(preprocess(file, read_include, found), found), stage,
                                     source.gstap, found);
    }
    Program program = link(source, std::move(shaders));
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
