// Each test puts one mistake into a scene that works, and expects the diagnostic that explains it.

#include "support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace glibview::test::explain {
namespace {

using testing::HasSubstr;

const std::map<std::string, std::string>& correct_files() {
    static const std::map<std::string, std::string> files{
        {"a.glib", R"(WindowSize 60 60
Background 0 0 0
Perspective 60
LookAt 0 0 3  0 0 0  0 1 0
Vertex a.vert
Fragment a.frag
Program P  uSize <0 1 2>  uLightZ <-9 5 9>  uAlpha <0 1 1>
Sphere 1 12 12
)"},
        {"a.vert", R"(#version 330 compatibility
uniform float uSize, uLightZ;
out vec3 vNormal, vToLight;
out vec2 vST;
vec3 toward(vec3 from, vec3 to) { return normalize(to - from); }
void main() {
    vST = gl_MultiTexCoord0.st;
    vNormal = gl_NormalMatrix * gl_Normal;
    vToLight = toward(vec3(0.), vec3(0., 0., uLightZ));
    vec3 p = uSize * gl_Vertex.xyz;
    gl_Position = gl_ModelViewProjectionMatrix * vec4(p, 1.);
}
)"},
        {"a.frag", R"(#version 330 compatibility
uniform float uAlpha;
in vec3 vNormal, vToLight;
in vec2 vST;
void main() {
    float shade = max(dot(normalize(vNormal), vToLight), 0.);
    if (vST.s > 2.)
        discard;
    vec3 color = vec3(1., .5, 0.);
    color *= shade;
    gl_FragColor = vec4(color, uAlpha);
}
)"},
        {"g.glib",
         "WindowSize 60 60\nOrtho -2 2 -2 2\nLookAt 0 0 3  0 0 0  0 1 0\nVertex g.vert\nGeometry g.geom\n"
         "Fragment g.frag\nProgram G  uCount <0 3 3>\nQuadXY 0 1 1 1\n"},
        {"g.vert", "#version 400 compatibility\nvoid main() { gl_Position = gl_ModelViewProjectionMatrix * "
                   "gl_Vertex; }\n"},
        {"g.frag", "#version 400 compatibility\nvoid main() { gl_FragColor = vec4(1., .5, 0., 1.); }\n"},
        // This shader's indices are constant, since Mesa 25.0 misreads others here.
        {"g.geom", R"(#version 400 compatibility
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
uniform int uCount;
void main() {
    for (int i = 0; i < uCount; i++) {
        gl_Position = i == 0 ? gl_in[0].gl_Position : i == 1 ? gl_in[1].gl_Position : gl_in[2].gl_Position;
        EmitVertex();
    }
}
)"},
        {"t.glib",
         "WindowSize 60 60\nOrtho -2 2 -2 2\nLookAt 0 0 3  0 0 0  0 1 0\nVertex g.vert\nTessControl t.tesc\n"
         "TessEvaluation t.tese\nFragment g.frag\nProgram T  uLevel <0 2 4>\nNumPatchVertices 3\n"
         "glBegin gl_patches\nglVertex -1 -1 0\nglVertex 1 -1 0\nglVertex -1 1 0\nglEnd\n"},
        {"t.tesc", R"(#version 400 compatibility
layout(vertices = 3) out;
uniform float uLevel;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = uLevel;
    gl_TessLevelInner[0] = 2.;
}
)"},
        {"t.tese", R"(#version 400 compatibility
layout(triangles) in;
void main() {
    vec3 weights = gl_TessCoord;
    gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * weights;
}
)"}};
    return files;
}

class Explain : public testing::Test {
protected:
    Explain() {
        for (const auto& [name, text] : correct_files())
            folder.write(name, text);
    }

    void mistake(const std::string& file, std::string_view from, std::string_view to) const {
        std::string text = folder.read(file);
        folder.write(file, text.replace(text.find(from), from.size(), to));
    }

    system::ProcessResult run(std::vector<std::string> arguments) const {
        return run_glibview(std::move(arguments), folder.path());
    }

    nlohmann::json check(const std::string& scene, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"check", scene, "--json"});
        return nlohmann::json::parse(run(options).output).at("scenes").at(0);
    }

    /// Returns "file:line: severity: message" for each diagnostic with that code.
    static std::string said(const nlohmann::json& scene, const std::string& code) {
        std::string text;
        for (const nlohmann::json& found : scene.at("diagnostics")) {
            if (found.at("code") == code)
                text += fmt::format("{}:{}: {}: {}\n", found.at("file").get<std::string>(),
                                    found.at("line").dump(), found.at("severity").get<std::string>(),
                                    found.at("message").get<std::string>());
        }
        return text;
    }

    nlohmann::json invocations(const std::string& scene, const std::string& stage,
                               const std::string& at) const {
        const system::ProcessResult result = run({"probe", scene, "--json", "--stage", stage, "--at", at});
        EXPECT_TRUE(result.succeeded()) << result.errors;
        return nlohmann::json::parse(result.output).at("invocations");
    }

    static std::vector<nlohmann::json> values_of(const nlohmann::json& runs, const std::string& name) {
        std::vector<nlohmann::json> found;
        for (const nlohmann::json& one : runs) {
            for (const nlohmann::json& value : one.at("values")) {
                if (value.at("name") == name)
                    found.push_back(value.at("value"));
            }
        }
        return found;
    }

    ScratchFolder folder;
};

struct Mistake {
    const char* name;
    const char* file; ///< The first letter of the file's name is the scene's name.
    const char* from;
    const char* to;
    const char* code;
    const char* place;
    const char* words;
};

void PrintTo(const Mistake& mistake,
             std::ostream* stream) { // NOLINT(readability-identifier-naming): GoogleTest's.
    *stream << mistake.name;
}

constexpr auto mistakes = std::to_array<Mistake>({
    {"Behind", "a.glib", "Sphere", "Translate 0 0 9\nSphere", "out-of-view", "a.glib:9",
     "behind the eye, by 5.9"},
    {"Left", "a.glib", "Sphere", "Translate -40 0 0\nSphere", "out-of-view", "a.glib:9", "to the left"},
    {"TooFar", "a.glib", "Sphere", "Translate 0 0 -50000\nSphere", "out-of-view", "a.glib:9",
     "past the far plane"},
    {"NoProjection", "a.vert", "ModelViewProjection", "ModelView", "out-of-view", "a.vert:11",
     "then the projection"},
    {"Inside", "a.glib", "Sphere 1", "Sphere 10", "eye-inside", "a.glib:8", "move the eye back to 22"},
    {"Tiny", "a.glib", "Sphere 1", "Sphere .0001", "too-small", "a.glib:8", "scale it up"},
    {"EdgeOn", "a.glib", "Sphere 1 12 12", "QuadXZ", "too-small", "a.glib:8", "edge-on"},
    {"Collapsed", "a.glib", "<0 1 2>", "<0 0 2>", "too-small", "a.vert:10", "the uniform 'uSize' is 0"},
    {"Direction", "a.vert", "(p, 1.)", "(p, 0.)", "bad-position", "a.vert:11", "w of 0"},
    {"NanInAFunction", "a.vert", "* gl_Vertex.xyz", "* toward(gl_Normal, uSize * gl_Normal)", "bad-position",
     "a.vert:5", "normalize() is given (0, 0, 0)"},
    {"ShortStrip", "g.glib", "<0 3 3>", "<0 2 3>", "nothing-emitted", "g.geom:8", "its longest strip has 2"},
    {"NoEmit", "g.glib", "<0 3 3>", "<0 0 3>", "nothing-emitted", "g.geom:8", "'i < uCount' is false"},
    {"MaxVertices", "g.geom", "max_vertices = 3", "max_vertices = 2", "nothing-emitted", "g.geom:3",
     "at least 3"},
    {"EndInLoop", "g.geom", "EmitVertex();", "EmitVertex();\nEndPrimitive();", "nothing-emitted", "g.geom:9",
     "only after"},
    {"LevelZero", "t.glib", "<0 2 4>", "<0 0 4>", "nothing-emitted", "t.tesc:6", "the uniform 'uLevel' is 0"},
    {"Discarded", "a.frag", "> 2.", "< 2.", "all-discarded", "a.frag:8", "'vST.s < 2.' is true"},
    {"Transparent", "a.glib", "<0 1 1>", "<0 0 1>", "transparent", "a.frag:11",
     "'uAlpha' is 0; give it another value, at a.glib:7"},
    {"NanColor", "a.frag", "*= shade", "*= sqrt(shade - 2.)", "bad-color", "a.frag:10", "sqrt() is given -"},
    {"NanFromAVertex", "a.glib", "<-9 5 9>", "<-9 0 9>", "all-black", "a.vert:5",
     "normalize() is given (0, 0, 0)"},
    {"LightBehind", "a.glib", "<-9 5 9>", "<-9 -5 9>", "all-black", "a.frag:6", "multiplied by 'shade'"},
    {"Cleared", "a.glib", "12 12", "12 12\nClear", "hidden", "a.glib:9", "wiped"},
    {"Covered", "a.glib", "12 12", "12 12\nVertex g.vert\nFragment g.frag\nProgram Q\nQuadXY 1.5 .7",
     "hidden", "a.glib:12", "drawn over"},
    {"LeftInATexture", "a.glib", "Vertex", "Texture2D 6 32 32\nRenderToTexture 6\nVertex", "hidden",
     "a.glib:6", "unit 6"},
    {"Culled", "g.glib", "QuadXY", "CullFace back\nQuadXY", "hidden", "g.glib:8", "culled"},
    {"FarthestDepth", "a.frag", "color *= shade;", "gl_FragDepth = 1.;", "hidden", "a.frag:10", "gl_lequal"},
    {"SkyBox", "a.vert", "vec4(p, 1.);", "vec4(p, 1.);\ngl_Position = gl_Position.xyww;", "hidden",
     "a.vert:12", "gl_lequal"},
    {"NeverNearer", "a.glib", "Sphere", "DepthFunc gl_greater\nSphere", "hidden", "a.glib:8",
     "fails the depth test"},
    {"BlendedAway", "a.glib", "Sphere", "glBlendFunc gl_zero gl_one\nSphere", "hidden", "a.glib:8",
     "gl_zero and gl_one"},
    {"EarlyReturn", "a.vert", "vec3 p =", "if (uSize > 0.) return; vec3 p =", "bad-position", "a.vert:11",
     "before main() ends"},
    {"EmitFirst", "g.geom", "gl_Position =", "EmitVertex(); gl_Position =", "bad-position", "g.geom:7",
     "first EmitVertex()"},
    {"SkippedLoop", "a.frag", "(1., .5, 0.);\n    color *=", "(0.);\nfor (int i = 0; i > 3; i++) color +=",
     "all-black", "a.frag:9", "'i > 3' is false"},
    {"Shadowed", "a.frag", "(1., .5, 0.);\n    color *= shade;", "(0.);\n{ vec3 color = vec3(shade); }",
     "all-black", "a.frag:9", "line 10 declares another"},
    {"ScaledToNothing", "a.glib", "Sphere", "Scale $(Timer * 0)\nSphere", "too-small", "a.glib:9",
     "a Scale before it"},
    {"ShortQuad", "a.glib", "Sphere 1 12 12",
     "glBegin gl_quads\nglVertex 0 0\nglVertex 1 0\nglVertex 0 1\nglEnd", "nothing-emitted", "a.glib:8",
     "3 vertices, and a quad needs 4"},
});

class ExplainMistake : public Explain, public testing::WithParamInterface<Mistake> {};

TEST_P(ExplainMistake, IsFoundAtItsLine) {
    const Mistake& given = GetParam();
    mistake(given.file, given.from, given.to);
    const nlohmann::json scene = check(given.file[0] + std::string(".glib"));
    EXPECT_THAT(
        said(scene, given.code),
        testing::AllOf(testing::StartsWith(given.place + std::string(": warning: ")), HasSubstr(given.words)))
        << scene.at("diagnostics").dump(2);
}

INSTANTIATE_TEST_SUITE_P(Explain, ExplainMistake, testing::ValuesIn(mistakes),
                         testing::PrintToStringParamName());

TEST_F(Explain, StripsThatAreTooShortDoNotCrashTheDriver) {
    mistake("g.glib", "QuadXY 0 1 1 1", "Sphere");
    mistake("g.geom", "EmitVertex();", "EmitVertex(); EndPrimitive();");
    EXPECT_EQ(check("g.glib").at("status"), "warning");
}

TEST_F(Explain, FrameFindsAShapeThatTheClockHasMoved) {
    mistake("a.glib", "Sphere", "Translate $(50 * Timer) 0 0\nSphere");
    EXPECT_FALSE(render(folder / "a.glib", {"--time=5", "--frame"}).is_one_color());
}

TEST_F(Explain, CorrectScenesGetNoDiagnostic) {
    for (const char* scene : {"a.glib", "g.glib", "t.glib"})
        EXPECT_EQ(check(scene).at("diagnostics"), nlohmann::json::array()) << scene;
}

TEST_F(Explain, BlackThatIsAskedForOnWhiteGetsNoDiagnostic) {
    mistake("a.glib", "Background 0 0 0", "Background 1 1 1");
    mistake("a.frag", "vec4(color, uAlpha)", "vec4(0., 0., 0., uAlpha)");
    EXPECT_EQ(said(check("a.glib"), "all-black"), "");
}

TEST_F(Explain, WhatShowsAtOtherTimesIsOnlyANote) {
    mistake("a.frag", "uniform float uAlpha;", "uniform float uAlpha, Timer;");
    mistake("a.frag", "*= shade", "*= shade * Timer");
    EXPECT_THAT(said(check("a.glib"), "all-black"),
                testing::AllOf(HasSubstr(": note: "), HasSubstr("other times")));
}

TEST_F(Explain, RenderSaysItTooAndStillWritesThePicture) {
    const system::ProcessResult result = run({"render", "a.glib", "--set", "uAlpha=0", "-o", "a.png"});
    EXPECT_TRUE(result.succeeded());
    EXPECT_THAT(result.errors, HasSubstr("a.frag:11:32: warning: nothing is drawn: alpha is 0"));
    EXPECT_TRUE(read_pixels(folder / "a.png").is_one_color());
    EXPECT_FALSE(run({"render", "a.glib", "--set", "uAlpha=0", "--strict", "-o", "a.png"}).succeeded());
}

TEST_F(Explain, RenderNamesAProgramThatShowsNothingInAGoodPicture) {
    mistake("a.glib", "12 12", "12 12\nVertex g.vert\nFragment g.frag\nProgram Q\nQuadXY 7");
    EXPECT_THAT(run({"render", "a.glib", "-o", "a.png"}).errors,
                HasSubstr("a.glib:12:1: warning: Program Q shows nothing"));
}

TEST_F(Explain, CountsFollowEachShapeDownThePipeline) {
    // The first square has 30 x 30 pixels, and loses the left 10 columns. The second covers its top half.
    mistake("g.frag", "void main() {", "void main() { if (gl_FragCoord.x < 25.) discard;");
    mistake("g.glib", "QuadXY 0 1 1 1",
            "QuadXY 0 1 1 1\nTranslate 0 1 1\nQuadXY 0 1 1 1\nTranslate 9 0 0\nQuadXY 0 1 1 1");
    const nlohmann::json shapes = check("g.glib").at("shapes");
    nlohmann::json first{{"line", 8},        {"command", "QuadXY 0 1 1 1"},
                         {"program", "G"},   {"vertices", 4},
                         {"primitives", 2},  {"tessellated", nullptr},
                         {"emitted", 2},     {"in_view", 2},
                         {"fragments", 900}, {"discarded", 300},
                         {"hidden", 300},    {"visible", 300}};
    for (const char* key : {"fragments", "discarded", "hidden", "visible"})
        first[key] = is_es_run() ? nullptr : first[key];
    ASSERT_EQ(shapes.size(), 3);
    EXPECT_EQ(shapes[0], first);
    EXPECT_EQ(shapes[2].at("in_view"), 0);
    EXPECT_EQ(check("t.glib").at("shapes").at(0).at("tessellated"), 6);
}

TEST_F(Explain, ProbeListsTheVerticesOfThePixelsTriangle) {
    const nlohmann::json runs = invocations("t.glib", "vertex", "20,20");
    EXPECT_EQ(nlohmann::json(values_of(runs, "gl_Vertex")),
              nlohmann::json::parse("[[-1, -1, 0, 1], [1, -1, 0, 1], [-1, 1, 0, 1]]"));
    EXPECT_EQ(runs.at(2).at("number"), 2);
    EXPECT_EQ(runs.at(0).at("lines").at(0).at("count"), 1);
}

TEST_F(Explain, ProbeListsTheTessellationRunsThatMadeThePixel) {
    EXPECT_EQ(nlohmann::json(values_of(invocations("t.glib", "tess-control", "20,20"), "gl_InvocationID")),
              nlohmann::json({0, 1, 2}));
    // Near the bottom edge's left half: its end, its middle, and the triangle's centre.
    std::vector<int> sixths;
    for (const nlohmann::json& weights :
         values_of(invocations("t.glib", "tess-evaluation", "24,16"), "weights"))
        sixths.push_back(static_cast<int>(std::lround(6 * weights.at(0).get<double>())));
    EXPECT_THAT(sixths, testing::UnorderedElementsAre(6, 3, 2));
}

TEST_F(Explain, ProbeListsEveryEmitVertex) {
    const nlohmann::json runs = invocations("g.glib", "geometry", "43,17");
    ASSERT_EQ(runs.size(), 1);
    std::vector<int> emits;
    bool has_corner = false;
    for (const nlohmann::json& value : runs[0].at("values")) {
        if (!value.contains("emit"))
            continue;
        emits.push_back(value.at("emit"));
        EXPECT_EQ(value.at("line"), 8);
        has_corner = has_corner || (value.at("value")[0] == 0.5 && value.at("value")[1] == -0.5);
    }
    EXPECT_THAT(emits, testing::ElementsAre(0, 1, 2));
    EXPECT_TRUE(has_corner);
}

TEST_F(Explain, ProbeRefusesAStageThatIsMissingOrUnknown) {
    const system::ProcessResult missing = run({"probe", "a.glib", "--at", "30,30", "--stage", "geometry"});
    EXPECT_FALSE(missing.succeeded());
    EXPECT_THAT(missing.errors, HasSubstr("no geometry shader"));
    EXPECT_THAT(run({"probe", "a.glib", "--at", "30,30", "--stage", "pixel"}).errors,
                HasSubstr("tess-control"));
}

TEST_F(Explain, ShowDisplaysAVertexOrTessellationVariable) {
    // The pixel's centre is 5.5 of the triangle's 30 from its left, and 10.5 from its bottom.
    const std::vector<std::string> options{"--range", "0,1", "--no-legend", "--show"};
    const auto shown = [&](const std::string& name) {
        std::vector<std::string> all = options;
        all.push_back(name);
        return render(folder / "t.glib", all).at(20, 25);
    };
    EXPECT_LE(color_distance(shown("weights"), as_bytes(glm::vec3(14, 5.5, 10.5) / 30.F)), 2);
    mistake("g.vert", "{ ", "{ vec3 place = .5 * gl_Vertex.xyz + .5; ");
    EXPECT_LE(color_distance(shown("place"), as_bytes(glm::vec3(5.5, 10.5, 15) / 30.F)), 2);
}

} // namespace
} // namespace glibview::test::explain
