#include "base/text.hpp"
#include "glsl/front_end.hpp"
#include "glsl/shader_cases.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace glibview::test {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i)
        all += fmt::format(fmt::runtime(text), i, i + 1);
    return all;
}

std::string said_of(std::string fragment) {
    Diagnostics diagnostics;
    analyse_fragment(std::move(fragment), diagnostics);
    return headlines(diagnostics);
}

std::string rewritten_text(std::string fragment) {
    Diagnostics diagnostics;
    return rewrite(analyse_fragment(std::move(fragment), diagnostics), {})
        .stages[scene::Stage::fragment]
        .value()
        .text;
}

/// Whether each line of the rewritten text has a place, and a driver's error on any one can be explained.
bool survives(const ShaderCase& shaders, std::size_t seed) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_case(shaders, diagnostics);
    const glsl::RewrittenProgram rewritten = rewrite(program, {});
    for (const scene::Stage stage : scene::all_stages) {
        const auto& shader = rewritten.stages[stage];
        if (!shader)
            continue;
        Diagnostics explanation;
        explain_compile_log(fmt::format("ERROR: 0:{}: no", seed % shader->lines.size() + 1), true, program,
                            stage, *shader, explanation);
        if (!explanation.has_errors() || std::ranges::count(shader->text, '\n') != std::ssize(shader->lines))
            return false;
    }
    return rewritten.stages[scene::Stage::fragment] || diagnostics.has_errors();
}

/// Each statement holds 1000 times `file` plus the number of its line, among things that shift or join lines.
std::string numbered_statements(int file, const std::string& line_end, std::string_view last) {
    std::string text;
    int line = 1;
    for (int left = *rc::gen::inRange(1, 12); left > 0; --left) {
        const auto before =
            *rc::gen::element<std::string>("", "\n", "// \xC3\xA9 \\\n // b\n", "/* a\n b */ ",
                                           "#if 0\nx += 7;\n#endif\n", "#line 500\n", "x += TWICE(\n");
        line += static_cast<int>(std::ranges::count(before, '\n'));
        text += fmt::format("{}x += {}{};\n", before, 1000 * file + line, before.ends_with("(\n") ? ")" : "");
        ++line;
    }
    std::string with_ends;
    for (const char c : text + std::string(last))
        with_ends += c == '\n' ? line_end : std::string(1, c);
    return with_ends;
}

TEST(Rewriter, MapsEveryLineBackToItself) {
    EXPECT_TRUE(rc::check([&] {
        const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n", "\r");
        const ShaderCase shaders{
            .parts = {
                {"a.frag", "#define TWICE(a) 2 * \\\n (a)\nvoid main() { int x = 0;\n#include \"1\"\n}"},
                {"1", numbered_statements(1, line_end, "#include \"2\"")},
                {"2", numbered_statements(2, line_end, "")}}};
        Diagnostics diagnostics;
        const auto shader =
            rewrite(analyse_case(shaders, diagnostics), {}).stages[scene::Stage::fragment].value();
        std::istringstream text(shader.text);
        std::set<std::string> files;
        for (const Location& place : shader.lines) {
            std::string line;
            std::getline(text, line);
            for (const std::string_view word : split(line, " ();")) {
                if (const int number = static_cast<int>(parse_number(word).value_or(0)); number > 1000) {
                    RC_ASSERT(fmt::format("{}:{}", number / 1000, number % 1000) ==
                              fmt::format("{}:{}", place.file->name(), place.line()));
                    files.insert(place.file->name());
                }
            }
        }
        RC_ASSERT(files.size() == 2U);
    }));
}

TEST(Rewriter, GivesVaryingsThatMatchByLocationOneName) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_case(
        {.parts = {{"a.vert", "#version 410\nlayout(location = 0) out vec3 sent;\n"
                              "void main() { sent = vec3(1); gl_Position = vec4(1); }"},
                   {"a.frag", "#version 410\nlayout(location = 0) in vec3 taken;\nout vec4 color;\n"
                              "void main() { color = vec4(taken, 1.); }"}}},
        diagnostics);
    const glsl::RewrittenProgram rewritten = rewrite(program, {});
    EXPECT_THAT(rewritten.stages[scene::Stage::vertex].value().text, HasSubstr("out vec3 glvE_taken;"));
    EXPECT_THAT(rewritten.stages[scene::Stage::fragment].value().text, HasSubstr("in vec3 glvE_taken;"));
}

TEST(Rewriter, GivesLlvmpipeOnlyConstantIndicesOfGeometryInputs) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_case(
        {.parts = {{"a.geom",
                    "#version 410\nlayout(lines) in;\nlayout(points, max_vertices = 1) out;\n"
                    "void main() { gl_Position = gl_in[gl_PrimitiveIDIn % 2].gl_Position; EmitVertex(); }"}}},
        diagnostics);
    const auto text_for = [&](const glsl::ShaderVariant& variant) {
        return rewrite(program, variant).stages[scene::Stage::geometry].value().text;
    };
    EXPECT_THAT(text_for({}), HasSubstr("gl_in[clamp(int((gl_PrimitiveIDIn"));
    EXPECT_THAT(text_for({.avoids_geometry_bugs = true}), testing::Not(HasSubstr("gl_in[gl_PrimitiveIDIn")));
}

TEST(Rewriter, SurvivesAnyBytes) {
    EXPECT_TRUE(rc::check([](const std::string& text, std::size_t seed) {
        RC_ASSERT(survives({.parts = {{"a.vert", text}, {"a.geom", text}, {"a.frag", text}}}, seed));
    }));
}

TEST(Rewriter, SurvivesShadersWithPiecesOfOthersInThem) {
    const std::vector<ShaderCase> cases = shader_cases();
    EXPECT_TRUE(rc::check([&](std::size_t seed) {
        const auto place_in = [](const std::string& text) {
            return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size() + 1));
        };
        ShaderCase shaders = *rc::gen::elementOf(cases);
        const std::string other = (*rc::gen::elementOf(cases)).parts.begin()->second;
        for (auto& part : shaders.parts)
            part.second.replace(place_in(part.second), seed % 8, other.substr(place_in(other), seed % 61));
        RC_ASSERT(survives(shaders, seed));
    }));
}

TEST(Rewriter, SurvivesEveryTruncation) {
    const std::string text = "#version 330 compatibility\n#define TWICE(x) (2. * \\\n x)\n#if 1\n"
                             "layout(binding = 2) uniform sampler2D s; /* c */\n#endif\n"
                             "struct L { vec3 p[2]; }; flat in int i[]; out B { float f; } b;\n"
                             "const vec2 k = {0., i[0]};\nfloat f(inout float half) { return 1; }\n"
                             "void main() { for (int j; j < 2; j++) if (j > 0) gl_Color.x = TWICE(k.x);\n"
                             " else gl_FragData[0] = pow(texture2D(s, k), 2.) + gl_PositionIn[0]; }";
    for (std::size_t length = 0; length <= text.size(); ++length) {
        const std::string cut = text.substr(0, length);
        EXPECT_TRUE(survives({.parts = {{"a.geom", cut}, {"a.frag", cut}}}, length)) << cut;
    }
}

TEST(Rewriter, LeavesCoreCodeAsItIsButForItsMacrosAndComments) {
    EXPECT_EQ(
        rewritten_text(
            "#version 330 core\n#define HALF .5\nlayout(location = 0) out vec4 color;\n"
            "#ifdef HALF\nvoid main() {\n\tcolor = mix(vec4(0), gl_FragCoord, HALF); // Dim.\n}\n#endif"),
        "#version 410 core\nlayout(location = 0) out vec4 color;\nvoid main() {\n"
        "\tcolor = mix(vec4(0), gl_FragCoord, .5 );\n}\n");
}

TEST(Rewriter, GivesAShaderTheVersionThatItAsksForAsFarAsTheDriverGoes) {
    const auto version_for = [](int asked, int driver) {
        Diagnostics diagnostics;
        const auto program =
            analyse_fragment(fmt::format("#version {}\nvoid main() {{}}", asked), diagnostics);
        return rewrite(program, {}, driver).stages[scene::Stage::fragment].value().version;
    };
    EXPECT_EQ(version_for(330, 460), 410);
    EXPECT_EQ(version_for(430, 460), 430);
    EXPECT_EQ(version_for(460, 450), 450);
    EXPECT_EQ(version_for(460, 410), 410);
}

TEST(Rewriter, DropsAByteOrderMarkWithAWarning) {
    const std::string code = "#version 120\nvoid main() { gl_FragColor = vec4(1.); }";
    EXPECT_EQ(rewritten_text("\xEF\xBB\xBF" + code), rewritten_text(code));
    EXPECT_EQ(said_of("\xEF\xBB\xBF" + code),
              "a.frag:1:1: warning: the file starts with a byte order mark, which "
              "many drivers refuse; save it as UTF-8 without one\n");
}

TEST(Rewriter, AddsNoOutputToAGeometryShader) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program =
        analyse_case({.parts = {{"a.geom", "void main() { gl_Position = gl_PositionIn[0]; EmitVertex(); }"},
                                {"a.frag", "in vec4 v; void main() { gl_FragColor = gl_Color * v; }"}}},
                     diagnostics);
    EXPECT_THAT(rewrite(program, {}).stages[scene::Stage::geometry].value().text,
                testing::Not(HasSubstr("out ")));
}

TEST(Rewriter, RefusesWhatWouldExhaustTheMachine) {
    EXPECT_THAT(said_of("float x = " + repeated("(", 5000)),
                HasSubstr("the code is nested more than 200 deep"));
    EXPECT_THAT(said_of("void main() " + repeated("{{", 5000)),
                HasSubstr("the code is nested more than 200 deep"));
    EXPECT_THAT(said_of("float x = 1." + repeated("+1.", 3000)),
                HasSubstr("chains more than 2000 operations"));
    EXPECT_THAT(said_of(repeated("#define M{0} M{1} M{1}\n", 40) + "M0"),
                HasSubstr("macros expand to more than 1000000 tokens"));
    EXPECT_THAT(said_of("#include \"a.frag\""), HasSubstr("'a.frag' includes itself"));
}

TEST(Rewriter, LimitsTheDepthAndNumberOfIncludes) {
    const auto said_of_chain = [](int depth, int width) {
        ShaderCase shaders{.parts = {{"a.frag", "#include \"0\"\nvoid main() { gl_FragColor = vec4(1.); }"}}};
        for (int i = 0; i < depth; ++i)
            shaders.parts[std::to_string(i)] =
                repeated(fmt::format("#include \"{}\"\n", i + 1), i + 1 < depth ? width : 0) +
                fmt::format("#define SEEN {}\n", i);
        Diagnostics diagnostics;
        analyse_case(shaders, diagnostics);
        return headlines(diagnostics);
    };
    EXPECT_EQ(said_of_chain(32, 1), "");
    EXPECT_EQ(said_of_chain(33, 1), "31:1:10: error: includes are nested more than 32 deep\n");
    EXPECT_THAT(said_of_chain(30, 2), HasSubstr("more than 1000 files are included"));
}

TEST(Rewriter, WritesTextInProportionToTheShader) {
    const auto size_for = [](int functions) {
        return rewritten_text(repeated("varying vec2 v{0}; uniform float u{0}; const float k{0} = u{0};\n"
                                       "float f{0}() {{ v{0} = pow(v{0}, k{0}); return 1; }}\n",
                                       functions) +
                              "void main() { gl_FragColor = vec4(f0()); }")
            .size();
    };
    EXPECT_LT(size_for(2000), 11 * size_for(200));
}

} // namespace
} // namespace glibview::test
