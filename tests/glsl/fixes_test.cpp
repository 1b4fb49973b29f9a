// The fixes and related places of shader messages. tests/advice draws the pictures that the fixes lead to;
// these tests are about exact text, and about where there must be no fix.

#include "glsl/shader_cases.hpp"

namespace glibview::test {
namespace {

/// The first problem of a fragment shader, as if a driver had refused every line.
Diagnostic first_problem(const std::string& text) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_fragment(text, diagnostics);
    if (diagnostics.all().empty()) {
        const glsl::RewrittenShader shader = rewrite(program, {}).stages[scene::Stage::fragment].value();
        std::string log;
        for (std::size_t line = 0; line < shader.lines.size(); ++line) {
            if (shader.lines[line].line() == program.source.stages[scene::Stage::fragment]->line_count())
                log += fmt::format("0:{}(1): error: refused\n", line + 1);
        }
        explain_compile_log(log, true, program, scene::Stage::fragment, shader, diagnostics);
    }
    return diagnostics.all().at(0);
}

/// The text after each fix of the first problem. An error must be on the last line.
std::vector<std::string> fixed_texts(const std::string& text) {
    std::vector<std::string> texts;
    for (const Fix& fix : first_problem(text).fixes)
        texts.push_back(edited_text(SourceFile("a.frag", text), fix.edits));
    return texts;
}

std::vector<std::string> fix_titles(const std::string& text) {
    std::vector<std::string> titles;
    for (const Fix& fix : first_problem(text).fixes)
        titles.push_back(fix.title);
    return titles;
}

using Texts = std::vector<std::string>;

TEST(ShaderFixes, SuggestionsAreRankedByCaseAndScope) {
    const std::string declarations = "#define DIFFUSE 1.\nconst float Diffuse = 1.;\n";
    EXPECT_EQ(fix_titles(declarations + "void main() { float diffuse = 1.; gl_FragColor = vec4(difuse); }"),
              (Texts{"Write 'diffuse'", "Write 'Diffuse'", "Write 'DIFFUSE'"}));
    EXPECT_EQ(
        fix_titles(declarations + "void main() { float diffuse = 1.; gl_FragColor = vec4(DIFUSE); }").at(0),
        "Write 'DIFFUSE'");
    EXPECT_EQ(
        fix_titles("const float size1 = 1.;\nvoid main() { float size2 = 1.; gl_FragColor = vec4(size); }"),
        (Texts{"Write 'size2'", "Write 'size1'"}));
}

TEST(ShaderFixes, AMacroIsNeverEditedInPart) {
    for (const auto& [text, message] : std::map<std::string, std::string>{
             {"#define TINT colr\nvoid main() { vec4 color = vec4(1.); gl_FragColor = TINT; }",
              "did you mean 'color'?"},
             {"#define GREY(x) vec3(x)\nvoid main() { gl_FragColor = GREY(.5); }", "write 'vec4("},
             {"#define SET gl_FragColor = vec3(1.)\nvoid main() { SET; }", "write 'vec4("}}) {
        const Diagnostic problem = first_problem(text);
        EXPECT_NE(problem.message.find(message), std::string::npos) << problem.message;
        EXPECT_TRUE(problem.fixes.empty()) << text;
    }
}

TEST(ShaderFixes, ACaretAmongOtherOperatorsHasNone) {
    const Diagnostic problem = first_problem("void main() { gl_FragColor = vec4(.5 ^ 2. + .25); }");
    EXPECT_NE(problem.message.find("pow(x, y)"), std::string::npos);
    EXPECT_TRUE(problem.fixes.empty());
}

TEST(ShaderFixes, AnAddedLineKeepsTheIndentAndTheLineEnds) {
    EXPECT_EQ(fixed_texts("void main() {\r\n\tgl_FragColor.rgb = vec3(1.);\r\n}"),
              Texts{"void main() {\r\n\tgl_FragColor.rgb = vec3(1.);\r\n\tgl_FragColor.a = 1.;\r\n}"});
}

TEST(ShaderFixes, ASecondDeclarationPointsToTheFirst) {
    const Diagnostic problem =
        first_problem("void main() {\nfloat a = 1.;\nfloat a = 2.; gl_FragColor = vec4(a); }");
    ASSERT_EQ(problem.related.size(), 1U);
    EXPECT_EQ(problem.related[0].where.line(), 2);
    EXPECT_EQ(problem.related[0].where.text(), "a");
}

} // namespace
} // namespace glibview::test
