#include "glsl/front_end.hpp"

#include "glsl/lint/explain_log.hpp"
#include "glsl/lint/lint.hpp"
#include "glsl/lower/names.hpp"
#include "glsl/semantics/hosts.hpp"
#include "glsl/semantics/linkage.hpp"
#include "glsl/tools/canvas_varyings.hpp"
#include "glsl/tools/isf_header.hpp"
#include "glsl/tools/vscode_directives.hpp"

namespace glibview::glsl {
namespace {

/// Reads the stages of one program, each with the code that its host would have put round it.
class StageReader {
public:
    StageReader(const ProgramSource& source, const IncludeReader& read_include, Diagnostics& diagnostics)
        : source_(source), read_include_(read_include), diagnostics_(diagnostics) {}

    Program read_program() {
        if (!source_.pass_macro.empty())
            host_ = Host::glsl_canvas;
        if (const Source& fragment = source_.stages[Stage::fragment]) {
            if (auto header = read_isf_header(fragment, header_faults_)) {
                host_ = Host::isf;
                inputs_ = std::move(*header);
            }
        }
        for (const Stage stage : all_stages) {
            if (source_.stages[stage])
                read_stage(stage);
        }
        feed_canvas_varyings();
        Program program = link(source_, std::move(shaders_));
        program.host = host_;
        program.tool_inputs = std::move(inputs_);
        return program;
    }

private:
    /// Returns the messages of this reading alone, since only those of the last reading count.
    Diagnostics read(Stage stage, Surroundings surroundings, const HostCode& code) {
        Diagnostics found;
        surroundings.macros.insert(surroundings.macros.end(), code.macros.begin(), code.macros.end());
        Preprocessed text = preprocess(source_.stages[stage], read_include_, found, surroundings);
        if (code.host != Host::glman)
            add_host_code(text, code);
        shaders_[stage] = resolve(syntax::parse(std::move(text), found), stage, source_.gstap, found);
        shaders_[stage]->guesses_names = source_.guesses_names;
        return found;
    }

    /// Only a reading can tell what a shader lacks. It is read again with the host's macros, which may show
    /// more names, and then with the host's declarations.
    void read_stage(Stage stage) {
        const std::unique_ptr<Shader>& shader = shaders_[stage];
        Surroundings surroundings;
        if (stage == Stage::fragment) {
            surroundings.common = source_.common_code;
            if (!source_.pass_macro.empty())
                surroundings.macros.push_back(source_.pass_macro);
        }
        Diagnostics found = read(stage, surroundings, {});
        if (has_undeclared_names(*shader)) // A shader that declares all that it uses needs no header.
            diagnostics_.append(header_faults_);
        if (add_host_macros(*shader, source_, host_, surroundings))
            found = read(stage, surroundings, {});
        if (stage == Stage::fragment && !shader->tool_directives.empty())
            inputs_ = read_vscode_directives(*shader, diagnostics_);
        if (const HostCode code = missing_host_code(*shader, source_, host_, inputs_);
            code.host != Host::glman) {
            host_ = code.host;
            found = read(stage, surroundings, code);
        }
        diagnostics_.append(found);
    }

    void feed_canvas_varyings() {
        const bool has_middle_stage =
            shaders_[Stage::tess_control] || shaders_[Stage::tess_evaluation] || shaders_[Stage::geometry];
        if (!source_.is_supplied[Stage::vertex] || has_middle_stage || !shaders_[Stage::fragment])
            return;
        if (const auto code = canvas_varying_code(*shaders_[Stage::fragment])) {
            diagnostics_.append(read(Stage::vertex, {}, *code));
            host_ = host_ == Host::glman ? code->host : host_;
        }
    }

    const ProgramSource& source_;
    const IncludeReader& read_include_;
    Diagnostics& diagnostics_;
    PerStage<std::unique_ptr<Shader>> shaders_;
    Host host_ = Host::glman;
    ToolInputs inputs_;
    Diagnostics header_faults_;
};

} // namespace

Program analyse(const ProgramSource& source, const IncludeReader& read_include, Diagnostics& diagnostics) {
    Diagnostics found;
    Program program = StageReader(source, read_include, found).read_program();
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
