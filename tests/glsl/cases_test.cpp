#include "glsl/front_end.hpp"
#include "glsl/lint/errors/find_errors.hpp"
#include "glsl/shader_cases.hpp"
#include "system/process.hpp"

// Khronos's glslang plays the driver here; tests/render/shader_cases_test.cpp asks the real one.
namespace glibview::test {
namespace {

system::ProcessResult run_glslang(const glsl::RewrittenProgram& rewritten,
                                  const std::vector<scene::Stage>& stages) {
    const ScratchFolder folder;
    system::ProcessSpec glslang{.arguments = {"glslangValidator"}, .folder = folder.path()};
    if (stages.size() > 1)
        glslang.arguments.emplace_back("-l");
    for (const scene::Stage stage : stages) {
        if (const auto& shader = rewritten.stages[stage]) {
            glslang.arguments.push_back(fmt::format("a{}", scene::stage_extensions[stage]));
            folder.write(glslang.arguments.back(), shader->text);
        }
    }
    system::ProcessResult result = system::run_process(glslang);
    EXPECT_TRUE(result.started()) << result.description;
    return result;
}

void expect_core_410(const glsl::RewrittenProgram& rewritten) {
    for (const auto& shader : rewritten.stages.items)
        EXPECT_TRUE(!shader || shader->text.starts_with("#version 410 core\n"));
    const system::ProcessResult result =
        run_glslang(rewritten, {scene::all_stages.begin(), scene::all_stages.end()});
    EXPECT_TRUE(result.succeeded()) << result.output;
}

/// Legal code must get no explanation, since a false one could replace the true error on its line.
void expect_no_explanation(const glsl::ShaderProgram& program, const glsl::Shader& shader) {
    for (const glsl::CompileError& error : find_compile_errors(program, shader))
        ADD_FAILURE() << error.explanation.message;
}

class OnGlslang : public testing::TestWithParam<ShaderCase> {};

TEST_P(OnGlslang, SaysWhatTheTableSays) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_case(GetParam(), diagnostics);
    const glsl::RewrittenProgram rewritten = rewrite(program, {});
    if (!GetParam().is_refused()) {
        expect_core_410(rewritten);
        expect_core_410(
            rewrite(program, {.flat = true, .point_smooth = true, .two_sided = true, .render_targets = 2}));
    }
    for (const scene::Stage stage : scene::all_stages) {
        if (program.failed || !rewritten.stages[stage])
            continue;
        if (!GetParam().is_refused()) {
            expect_no_explanation(program, *program.shaders[stage]);
        } else if (GetParam().parts.contains(fmt::format("a{}", scene::stage_extensions[stage]))) {
            const system::ProcessResult result = run_glslang(rewritten, {stage});
            explain_compile_log(result.output, !result.succeeded(), program, stage, *rewritten.stages[stage],
                                diagnostics);
        }
    }
    EXPECT_EQ(headlines(diagnostics), GetParam().part("says"));
}

TEST(WithNoDriver, EveryCaseGetsTheSameMessages) {
    for (const ShaderCase& shaders : shader_cases()) {
        Diagnostics diagnostics;
        const glsl::ShaderProgram program = analyse_case(shaders, diagnostics);
        if (!program.failed)
            report_compile_errors(program, diagnostics);
        EXPECT_EQ(headlines(diagnostics), shaders.part("says")) << shaders.name;
    }
}

INSTANTIATE_TEST_SUITE_P(Shaders, OnGlslang, testing::ValuesIn(shader_cases()), case_name);

} // namespace
} // namespace glibview::test
