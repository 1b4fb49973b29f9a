#include "glsl/front_end.hpp"

#include "glsl/flow/flow.hpp"
#include "glsl/lint/errors/find_errors.hpp"
#include "glsl/lint/explain_log.hpp"
#include "glsl/lint/lint.hpp"
#include "glsl/lower/names.hpp"
#include "glsl/semantics/linkage.hpp"
#include "glsl/semantics/preamble.hpp"
#include "glsl/tools/other_tools.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Reads the stages of one program, each with the preamble that its environment would have added.
class StageReader {
public:
    StageReader(const ProgramSource& source, const IncludeReader& read_include, Diagnostics& diagnostics)
        : source_(source), read_include_(read_include), diagnostics_(diagnostics) {}

    ShaderProgram read_program() {
        if (!source_.pass_macro.empty())
            environment_ = ShaderEnvironment::glsl_canvas;
        if (const Source& fragment = source_.stages[scene::Stage::fragment]) {
            if (auto header = read_isf_header(fragment, header_errors_)) {
                environment_ = ShaderEnvironment::isf;
                inputs_ = std::move(*header);
            }
        }
        for (const scene::Stage stage : scene::all_stages) {
            if (source_.stages[stage])
                read_stage(stage);
        }
        feed_canvas_varyings();
        ShaderProgram program = link(source_, std::move(shaders_));
        program.environment = environment_;
        program.tool_inputs = std::move(inputs_);
        return program;
    }

private:
    /// Returns the messages of this reading alone, since only those of the last reading count.
    Diagnostics read(scene::Stage stage, PreprocessorOptions options, const Preamble& code) {
        Diagnostics found;
        options.macros.insert(options.macros.end(), code.macros.begin(), code.macros.end());
        Preprocessed text = preprocess(source_.stages[stage], read_include_, found, options);
        if (code.environment != ShaderEnvironment::glman)
            add_preamble(text, code);
        shaders_[stage] = resolve(syntax::parse(std::move(text), found), stage, source_.gstap, found);
        shaders_[stage]->guesses_names = source_.guesses_names;
        return found;
    }

    /// Only parsing can show which names a shader leaves undeclared. So the shader is parsed again with the
    /// environment's macros, which may reveal more names, and once more with the environment's declarations.
    void read_stage(scene::Stage stage) {
        const std::unique_ptr<Shader>& shader = shaders_[stage];
        PreprocessorOptions options;
        if (stage == scene::Stage::fragment) {
            options.common = source_.common_code;
            if (!source_.pass_macro.empty())
                options.macros.push_back(source_.pass_macro);
        }
        Diagnostics found = read(stage, options, {});
        if (has_undeclared_names(*shader)) // A shader that declares all that it uses needs no header.
            diagnostics_.append(header_errors_);
        if (add_preamble_macros(*shader, source_, environment_, options))
            found = read(stage, options, {});
        if (stage == scene::Stage::fragment && !shader->tool_directives.empty())
            inputs_ = read_vscode_directives(*shader, diagnostics_);
        if (const Preamble code = missing_preamble(*shader, source_, environment_, inputs_);
            code.environment != ShaderEnvironment::glman) {
            environment_ = code.environment;
            found = read(stage, options, code);
        }
        diagnostics_.append(found);
        // Each blank is also a syntax error, which would only repeat the message.
        if (report_blanks(*shader, diagnostics_))
            shader->failed = true;
    }

    void feed_canvas_varyings() {
        const bool has_middle_stage = shaders_[scene::Stage::tess_control] ||
                                      shaders_[scene::Stage::tess_evaluation] ||
                                      shaders_[scene::Stage::geometry];
        if (!source_.is_supplied[scene::Stage::vertex] || has_middle_stage ||
            !shaders_[scene::Stage::fragment])
            return;
        if (const auto code = canvas_varying_code(*shaders_[scene::Stage::fragment])) {
            diagnostics_.append(read(scene::Stage::vertex, {}, *code));
            environment_ = environment_ == ShaderEnvironment::glman ? code->environment : environment_;
        }
    }

    const ProgramSource& source_;
    const IncludeReader& read_include_;
    Diagnostics& diagnostics_;
    scene::PerStage<std::unique_ptr<Shader>> shaders_;
    ShaderEnvironment environment_ = ShaderEnvironment::glman;
    ToolInputs inputs_;
    Diagnostics header_errors_;
};

} // namespace

ShaderProgram analyse(const ProgramSource& source, const IncludeReader& read_include,
                      Diagnostics& diagnostics) {
    Diagnostics found;
    decltype(ShaderProgram::includes) includes;
    const IncludeReader read_and_keep = [&](std::string_view name, const Source& from) {
        Result<Source> file = read_include(name, from);
        if (file)
            includes[{from->path(), std::string(name)}] = *file;
        return file;
    };
    ShaderProgram program = StageReader(source, read_and_keep, found).read_program();
    program.includes = std::move(includes);
    program.data_flow = std::make_shared<const flow::DataFlow>(flow::analyse_flow(program));
    lint(program, found);
    program.failed = found.has_errors();
    diagnostics.append(found);
    return program;
}

void report_compile_errors(const ShaderProgram& program, Diagnostics& diagnostics) {
    for (const auto& shader : program.shaders.items) {
        if (!shader || shader->failed)
            continue;
        for (const CompileError& error : find_compile_errors(program, *shader)) {
            if (error.is_certain)
                diagnostics.add(error.diagnostic(*shader));
        }
    }
}

ShaderProgram analyse_edited(const ShaderProgram& program, std::span<const TextEdit> edits,
                             Diagnostics& diagnostics) {
    const auto edited = [&](const Source& file) {
        const auto is_in_file = [&](const TextEdit& edit) { return edit.where.file == file; };
        return std::ranges::any_of(edits, is_in_file) ? make_source(file->path(), edited_text(*file, edits))
                                                      : file;
    };
    ProgramSource source = program.source;
    std::ranges::transform(source.stages.items, source.stages.items.begin(), edited);
    source.common_code = edited(source.common_code);
    const IncludeReader read_include = [&](std::string_view name, const Source& from) -> Result<Source> {
        const auto found = program.includes.find({from->path(), std::string(name)});
        if (found == program.includes.end())
            return Failure{"an edit can't include a new file"};
        return edited(found->second);
    };
    ShaderProgram result = analyse(source, read_include, diagnostics);
    // The loader gives some samplers their units after the analysis.
    for (Uniform& uniform : result.uniforms) {
        const auto earlier = std::ranges::find(program.uniforms, uniform.name, &Uniform::name);
        if (earlier != program.uniforms.end() && !uniform.binding)
            uniform.binding = earlier->binding;
    }
    return result;
}

void explain_compile_log(std::string_view log, bool failed, const ShaderProgram& program, scene::Stage stage,
                         const RewrittenShader& shader, Diagnostics& diagnostics) {
    report_compile_log(demangle_names(log), failed, program, stage, shader.lines, diagnostics);
}

void explain_link_log(std::string_view log, bool failed, const ShaderProgram& program,
                      const RewrittenProgram& rewritten, Diagnostics& diagnostics) {
    scene::PerStage<LineMap> lines;
    for (const scene::Stage stage : scene::all_stages) {
        if (const auto& shader = rewritten.stages[stage])
            lines[stage] = shader->lines;
    }
    if (failed) // A linker's warnings are about unused outputs, or repeat the compiler's.
        report_link_failure(demangle_names(log), program, lines, diagnostics);
}

} // namespace glibview::glsl
