#include "glsl/flow/describe.hpp"
#include "glsl/shader_cases.hpp"

#include <gmock/gmock.h>

namespace glibview::test::data_flow {
namespace {

using testing::HasSubstr;

/// Describes the place that an "@" marks in one of the shaders.
glsl::flow::Description describe_mark(std::map<std::string, std::string> shaders) {
    Location mark;
    for (auto& [name, text] : shaders) {
        if (const std::size_t offset = text.find('@'); offset != std::string::npos)
            mark = {make_source(name, text.erase(offset, 1)), offset, 1};
    }
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_case({.parts = std::move(shaders)}, diagnostics);
    return describe(*program.data_flow, glsl::flow::SceneFacts(), mark);
}

glsl::flow::Description describe_in_main(const std::string& body) {
    return describe_mark({{"a.frag", "uniform bool uOn; uniform int uCount; void main() { " + body + " }"}});
}

TEST(DataFlow, FollowsANormalFromStageToStage) {
    const glsl::flow::Description normal = describe_mark(
        {{"a.vert", "varying vec3 vN; void main() { vN = normalize(gl_NormalMatrix * gl_Normal); "
                    "gl_Position = ftransform(); }"},
         {"a.frag", "varying vec3 vN; void main() { gl_FragColor = vec4(@vN, 1.); }"}});
    EXPECT_EQ(normal.text(),
              "A normal in eye space. It had unit length at the vertices, so it is shorter between "
              "them. It points out of the surface. It depends on gl_NormalMatrix and gl_Normal.");
}

TEST(DataFlow, KnowsEachCallOfAFunctionApart) {
    const auto with_main = [](const std::string& body) {
        return describe_mark({{"a.vert", "vec4 same(vec4 v) { return v; } void main() { " + body + " }"}})
            .geometry;
    };
    EXPECT_EQ(with_main("vec4 @a = same(gl_Vertex); gl_Position = same(ftransform());"),
              "A point in model space.");
    EXPECT_EQ(with_main("vec4 a = same(gl_Vertex); @gl_Position = same(ftransform());"),
              "A point in clip space.");
}

TEST(DataFlow, DescribesDirectionsAndMatrices) {
    const auto of = [](const std::string& declaration) {
        return describe_mark({{"a.vert", "uniform vec3 uL; void main() { vec3 p = (gl_ModelViewMatrix * "
                                         "gl_Vertex).xyz; " +
                                             declaration + " gl_Position = ftransform(); }"}})
            .geometry;
    };
    EXPECT_EQ(of("vec3 @l = uL - p;"),
              "A direction in eye space. It has not been normalized. It points towards the light.");
    EXPECT_EQ(of("vec3 @e = normalize(-p);"),
              "A direction in eye space. It has unit length. It points towards the eye.");
    EXPECT_EQ(of("mat4 @m = inverse(gl_ProjectionMatrix * gl_ModelViewMatrix);"),
              "A matrix that takes vectors from clip space to model space.");
    EXPECT_EQ(of("vec3 @c = uL * 2.;"), "");
}

TEST(DataFlow, KnowsWhatIsSetOnWhichPaths) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"vec4 c;", "It has no value here."},
        {"vec4 c; c.rg = vec2(1.);", "Its '.zw' has no value here."},
        {"vec4 c; if (uOn) c = vec4(1.);", "It has no value here on some paths."},
        {"vec4 c; if (uOn) c = vec4(1.); else c = vec4(0.);", ""},
        {"vec4 c; if (uOn) c = vec4(1.); else discard;", ""},
        {"vec4 c; for (int i = 0; i < uCount; i++) c = vec4(1.);", "It has no value here on some paths."},
        {"vec4 c; do { c = vec4(1.); } while (uOn);", ""},
        {"vec4 c; while (true) { c = vec4(1.); if (uOn) break; }", ""},
        {"vec4 c; switch (uCount) { case 0: c = vec4(1.); }", "It has no value here on some paths."},
        {"vec4 c; switch (uCount) { case 0: c = vec4(1.); break; default: c = vec4(0.); }", ""},
    };
    for (const auto& [code, state] : cases)
        EXPECT_EQ(describe_in_main(code + " gl_FragColor = @c;").state, state) << code;
}

TEST(DataFlow, KnowsWhichValuesReachThePicture) {
    EXPECT_EQ(describe_in_main("float @a = 1.; a = 2.; gl_FragColor = vec4(a);").use,
              "This value is never read.");
    EXPECT_EQ(describe_in_main("float @a = 1.; float b = a; gl_FragColor = vec4(1.);").use,
              "It does not affect the picture.");
    EXPECT_EQ(describe_in_main("float @a = 1.; if (a > 0.) discard; gl_FragColor = vec4(1.);").use, "");
    EXPECT_EQ(describe_in_main("int @n = uCount; float a = 0.; for (int i = 0; i < n; i++) a += .1; "
                               "gl_FragColor = vec4(a);")
                  .use,
              "");
}

TEST(DataFlow, ListsTheWritesThatNothingReads) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_fragment("void main() {\n"
                                                         "    gl_FragColor.a = 1.;\n"
                                                         "    gl_FragColor.rgb = vec3(0.);\n"
                                                         "    gl_FragColor.rgb = vec3(1.);\n"
                                                         "}",
                                                         diagnostics);
    const glsl::flow::DataFlow& graph = *program.data_flow;
    std::vector<int> lines;
    for (const glsl::flow::ValueId write : unread_writes(graph)) {
        const glsl::Shader& shader = graph.shader_of(graph[write]);
        lines.push_back(shader.where(shader.expressions[graph[write].expression].tokens).line());
    }
    EXPECT_THAT(lines, testing::ElementsAre(3));
}

TEST(DataFlow, StaysSmallOnACallTreeThatDoublesAtEachLevel) {
    std::string text = "float f0(float x) { return x * x; }\n";
    for (int level = 1; level <= 24; ++level)
        text += fmt::format("float f{0}(float x) {{ return f{1}(x) + f{1}(x + 1.); }}\n", level, level - 1);
    Diagnostics diagnostics;
    const glsl::ShaderProgram program =
        analyse_fragment(text + "void main() { float a; gl_FragColor = vec4(f24(a)); }", diagnostics);
    EXPECT_LT(program.data_flow->values.size(), 10'000);
    EXPECT_THAT(headlines(diagnostics), HasSubstr("'a' is read but never given a value"));
}

} // namespace
} // namespace glibview::test::data_flow
