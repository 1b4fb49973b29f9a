// Shaders that were written for glslViewer, Shadertoy, ISF, VS Code, KodeLife and SHADERed,
// opened as they are.

#include "small_scene.hpp"

#include <nlohmann/json.hpp>

namespace glibview::test::other_tools {
namespace {

using testing::HasSubstr;

class OtherTools : public SmallScene {
protected:
    /// Draws the file at 20 pixels a side. A warning fails the test.
    Pixels open(const std::string& name, const std::string& text,
                std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"--size=20x20", "--strict"});
        return render(folder.write(name, text), options);
    }

    /// The one error that the file must get.
    std::string only_error(const std::string& name, const std::string& text) const {
        folder.write(name, text);
        const std::string said = run_glibview({"render", name, "-o", "a.png"}, folder.path()).errors;
        EXPECT_EQ(said.find("error:"), said.rfind("error:")) << said;
        return said;
    }

    static std::string toy(std::string_view color) {
        return fmt::format("void mainImage(out vec4 c, in vec2 p) {{\n    c = {};\n}}\n", color);
    }

    void write_cyan_picture(const std::string& name) const {
        folder.write(name, std::string("P6 2 1 255\n\0\xFF\xFF\0\xFF\xFF", 17));
    }
};

TEST_F(OtherTools, GlslViewersVaryingsAreFed) {
    EXPECT_THAT(open("a.frag", "#ifdef GL_ES\nprecision mediump float;\n#endif\nvarying vec2 v_texcoord;\n"
                               "void main() { gl_FragColor = vec4(v_texcoord, 0., 1.); }")
                    .at(4, 14),
                IsColor(.225, .725, 0));
    EXPECT_THAT(open("a.frag",
                     "varying vec4 v_position, v_color;\nvarying vec3 v_normal;\nuniform int u_frame;\n"
                     "void main() { gl_FragColor = v_color * vec4(v_position.x, v_normal.z, float(u_frame) / "
                     "120., 1.); }",
                     {"--time=1"})
                    .at(14, 4),
                IsColor(.45, 1, .5));
}

TEST_F(OtherTools, KodeLifesBlockIsFedAndItsClockRuns) {
    EXPECT_THAT(open("a.frag", R"(#version 150
        uniform float time;
        in VertexData { vec4 v_position; vec3 v_normal; vec2 v_texcoord; } inData;
        out vec4 fragColor;
        void main() { fragColor = vec4(inData.v_texcoord, time, 1.); })",
                     {"--time=.5"})
                    .at(4, 14),
                IsColor(.225, .725, .5));
}

TEST_F(OtherTools, GlslCanvasDrawsItsBuffersFirst) {
    const Pixels picture = open("a.frag", R"(uniform vec2 u_resolution;
        uniform sampler2D u_buffer0, u_buffer1;
        uniform float u_gain;
        void main() {
            vec2 uv = gl_FragCoord.xy / u_resolution;
        #if defined(BUFFER_0)
            gl_FragColor = vec4(0., step(.5, uv.x), u_gain, 0.);
        #elif defined(BUFFER_1)
            gl_FragColor = texture2D(u_buffer0, uv).gbra;
        #else
            gl_FragColor = vec4(texture2D(u_buffer1, uv).rg, u_gain, 1.);
        #endif
        })",
                                {"--set", "u_gain=.4"});
    EXPECT_THAT(picture.at(4, 4), IsColor(0, .4, .4));
    EXPECT_THAT(picture.at(15, 4), IsColor(1, .4, .4));
}

TEST_F(OtherTools, GlslViewersDoubleBufferAndLastPassAreDrawn) {
    // At 0.05 seconds, four frames have been drawn.
    EXPECT_THAT(open("a.frag", R"(uniform sampler2D u_doubleBuffer0, u_scene;
        void main() {
        #ifdef DOUBLE_BUFFER_0
            gl_FragColor = texture2D(u_doubleBuffer0, vec2(.5)) + .1;
        #elif defined(POSTPROCESSING)
            gl_FragColor = vec4(0., 1., texture2D(u_scene, vec2(.5)).r, 1.);
        #else
            gl_FragColor = texture2D(u_doubleBuffer0, vec2(.5));
        #endif
        })",
                     {"--time=.05"})
                    .at(4, 4),
                IsColor(0, 1, .4));
}

TEST_F(OtherTools, APassOfGlslViewerThatIsNotDrawnIsNamed) {
    const std::string body = "void main() {\n#if defined(BACKGROUND)\ngl_FragColor = vec4(0., 1., 0., 1.);\n"
                             "#else\ngl_FragColor = vec4(1.);\n#endif\n}\n";
    folder.write("a.frag", "uniform float u_time;\n" + body);
    EXPECT_THAT(run_glibview({"render", "a.frag", "--size=20x20", "-o", "a.png"}, folder.path()).errors,
                HasSubstr("a.frag:3:13: warning: glibview does not draw glslViewer's pass BACKGROUND"));
    EXPECT_THAT(open("a.frag", "#define BACKGROUND\nuniform float u_time;\n" + body).at(4, 4),
                IsColor(0, 1, 0));
    EXPECT_THAT(open("a.frag", body).at(4, 4), IsColor(1, 1, 1));
}

TEST_F(OtherTools, ABackbufferHoldsTheFrameBefore) {
    EXPECT_THAT(
        open("a.frag",
             "uniform sampler2D backbuffer;\nvoid main() { vec4 old = texture2D(backbuffer, vec2(.5));\n"
             "gl_FragColor = vec4(old.r + .1, 5., old.g * .5, 1.); }",
             {"--time=.05"})
            .at(4, 4),
        IsColor(.4, 1, .5));
}

TEST_F(OtherTools, GlslCanvasNamesAPictureInAComment) {
    write_cyan_picture("cyan.ppm");
    EXPECT_THAT(open("a.frag", "uniform sampler2D u_tex0; // cyan.ppm\nuniform vec2 u_tex0Resolution;\n"
                               "void main() { gl_FragColor = texture2D(u_tex0, vec2(.5)) * "
                               "vec4(1., u_tex0Resolution / 4., 1.); }")
                    .at(4, 4),
                IsColor(0, .5, .25));
}

TEST_F(OtherTools, ShadertoysNamesAreSuppliedBesideMainButNotBesideAVertexShader) {
    const std::string fragment =
        "void main() { gl_FragColor = vec4(gl_FragCoord.xy / iResolution.xy, iTime, 1.); }";
    EXPECT_THAT(open("a.glsl", fragment, {"--time=.5"}).at(4, 14), IsColor(.225, .725, .5));
    folder.write("b.vert", "void main() { gl_Position = ftransform(); }");
    folder.write("b.frag", fragment);
    EXPECT_THAT(run_glibview({"check", "b.frag"}, folder.path()).errors,
                HasSubstr("'iResolution' undeclared"));
}

TEST_F(OtherTools, HwPerformanceIsADesktops) {
    EXPECT_THAT(open("a.frag", "#if HW_PERFORMANCE==0\n#define AA 1\n#else\n#define AA 2\n#endif\n" +
                                   toy("vec4(float(AA) / 2., HW_PERFORMANCE, 0., 1.)"))
                    .at(4, 4),
                IsColor(1, 1, 0));
}

TEST_F(OtherTools, MainImageMayBeAMacroOrBeRenamedByOne) {
    const std::string gradient = toy("vec4(p / iResolution.xy, 0., 0.)");
    for (const std::string& text :
         {std::string("#define mainImage(O, U) \\\n    O = vec4(U / iResolution.xy, 0, 0)"),
          "#define mainImage picture\n" + gradient,
          "#define mainImage inner(out vec4 c, vec2 p); void mainImage(out vec4 c, vec2 p) { inner(c, p); } "
          "void inner\n" +
              gradient})
        EXPECT_THAT(open("a.frag", text).at(4, 14), IsColor(.225, .725, 0)) << text;
}

TEST_F(OtherTools, ATextFileIsAShaderOrASceneByWhatItHolds) {
    EXPECT_THAT(open("toy.txt", toy("vec4(0, 1, 0, 1)")).at(4, 4), IsColor(0, 1, 0));
    EXPECT_THAT(render(folder.path(), {"--size=20x20"}).at(4, 4), IsColor(0, 1, 0));
    EXPECT_THAT(
        open("scene.txt", "# no void main() here\nBackground 0 0 1\n" + front() + "Sphere .1").at(0, 0),
        IsColor(0, 0, 1));
}

TEST_F(OtherTools, ShaderedsStagesArePairedAndItsMatricesSupplied) {
    folder.write("BallVS.glsl", R"(#version 330
        uniform mat4 matVP, matGeo;
        layout(location = 0) in vec3 pos;
        layout(location = 1) in vec3 normal;
        out vec3 tint;
        void main() { tint = vec3(0., normal.z, 0.); gl_Position = matVP * matGeo * vec4(pos, 1.); })");
    folder.write("BallPS.glsl",
                 "#version 330\nin vec3 tint;\nout vec4 c;\nvoid main() { c = vec4(tint, 1.); }");
    const Pixels picture = render(folder.path(), {"--size=100x100", "--strict"});
    EXPECT_THAT(picture.at(50, 50), IsColor(0, 1, 0));
    EXPECT_EQ(picture.at(88, 50), picture.at(0, 0));
}

TEST_F(OtherTools, AGuessedLightFallsOnTheNearSideWhicheverWayItsDirectionIsTaken) {
    folder.write("a.vert", "varying vec3 n;\nvoid main() { n = gl_Normal; gl_Position = ftransform(); }");
    for (const auto& [declaration, brightness] :
         {std::pair("uniform vec3 lightDirection;", "dot(normalize(n), normalize(lightDirection))"),
          std::pair("uniform vec3 lightDirection;", "dot(n, -lightDirection)"),
          std::pair(
              "uniform vec3 uLightDir; float lit(vec3 l) { vec3 to = normalize(-l); return dot(to, n); }",
              "lit(uLightDir)"),
          std::pair("uniform vec3 sunDir;", "-dot(sunDir, n)"),
          std::pair("struct Light { vec3 direction; }; uniform Light light;", "dot(n, light.direction)")}) {
        const Pixels picture =
            open("a.frag",
                 fmt::format("varying vec3 n;\n{}\nvoid main() {{ gl_FragColor = vec4({}, 0., 1., 1.); }}",
                             declaration, brightness));
        EXPECT_GT(picture.at(10, 10).r, 190) << brightness;
    }
}

TEST_F(OtherTools, AShadertoyExportIsDrawnWithItsTabs) {
    using nlohmann::json;
    const auto tab = [](const char* name, const char* type, const std::string& code, json inputs, json id) {
        return json{{"name", name},
                    {"type", type},
                    {"code", code},
                    {"inputs", inputs},
                    {"outputs", json::array({{{"id", id}}})}};
    };
    for (const bool is_of_api : {true, false}) {
        const json id = is_of_api ? json(257) : json("4dXGR8");
        const char* kind = is_of_api ? "ctype" : "type";
        const json buffer{{"id", id}, {kind, "buffer"}, {"channel", 1}};
        const json keyboard{{"id", 33}, {kind, "keyboard"}, {"channel", 0}};
        const json shader{
            {"renderpass",
             {tab("Image", "image",
                  toy("texture(iChannel1, p / iResolution.xy) + texelFetch(iChannel0, ivec2(9), 0)"),
                  json::array({buffer, keyboard}), 37),
              tab("Common", "common", "#define STEP .1", json::array(), 0),
              tab("Buf A", "buffer",
                  toy("vec4(p / iResolution.xy, texture(iChannel1, vec2(.5)).b + STEP, 0.)"),
                  json::array({buffer}), id)}}};
        const json file = is_of_api ? json{{"Shader", shader}} : json::array({shader});
        EXPECT_THAT(open("a.json", file.dump(1), {"--time=.05"}).at(4, 14), IsColor(.225, .725, .4));
    }
    EXPECT_THAT(draw("Fragment \"a.json#Buffer A\"\nScreenTexture 1\nProgram A\nScreenQuad").at(49, 24),
                IsColor(.495, .245, .1));
}

TEST_F(OtherTools, AFaultInAShadertoyExportGetsOneMessage) {
    EXPECT_THAT(only_error("a.json", "{\"renderpass\": [\n{\"type\" \"image\"}]}"),
                testing::AllOf(HasSubstr("a.json:2:"), HasSubstr("Shadertoy export is not valid JSON")));
    EXPECT_THAT(only_error("a.json", R"({"renderpass": 3})"), HasSubstr("no Image tab"));
    EXPECT_THAT(only_error("a.json", R"({"renderpass": [{"type": "image",
        "code": "void mainImage(out vec4 c, vec2 p) {\n c = vec4(iTim); }"}]})"),
                HasSubstr("a.json#Image:2:11: error: 'iTim' undeclared"));
}

TEST_F(OtherTools, AnIsfHeaderGivesUniformsTheirValues) {
    const std::string shader = R"(/*{ "ISFVSN": "2", "INPUTS": [
        {"NAME": "level", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0, "MAX": 1},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [1, 0.5, 1, 1]},
        {"NAME": "on", "TYPE": "bool", "DEFAULT": true},
        {"NAME": "mode", "TYPE": "long", "VALUES": [0, 1, 2], "DEFAULT": 2}, ] }*/
        void main() { gl_FragColor = tint * vec4(isf_FragNormCoord, on && mode == 2 ? level + TIME : 0., 1.); })";
    EXPECT_THAT(open("a.fs", shader, {"--time=.25"}).at(4, 14), IsColor(.225, .3625, .5));
    EXPECT_THAT(open("a.fs", shader, {"--set", "level=1"}).at(4, 14), IsColor(.225, .3625, 1));
    EXPECT_THAT(draw("Fragment a.fs\nProgram A\nScreenQuad", {"--strict"}).at(49, 99),
                IsColor(.495, .5, .25));
}

TEST_F(OtherTools, IsfsPassesPicturesAndVertexShaderAreDrawn) {
    write_cyan_picture("cyan.ppm");
    folder.write(
        "a.vs", "varying float across;\nvoid main() { isf_vertShaderInit(); across = isf_FragNormCoord.x; }");
    EXPECT_THAT(open("a.fs", R"(/*{ "IMPORTED": {"photo": {"PATH": "cyan.ppm"}},
        "PASSES": [{"TARGET": "sum", "PERSISTENT": true}, {}] }*/
        varying float across;
        void main() {
            if (PASSINDEX == 0)
                gl_FragColor = IMG_THIS_PIXEL(sum) + .1 * IMG_PIXEL(photo, IMG_SIZE(photo) / 2.);
            else
                gl_FragColor = vec4(across, IMG_NORM_PIXEL(sum, vec2(.5)).gr, 1.);
        })",
                     {"--time=.05"})
                    .at(4, 14),
                IsColor(.225, .4, 0));
}

TEST_F(OtherTools, AFaultInAnIsfHeaderGetsOneMessage) {
    const std::string code = "\nvoid main() { gl_FragColor = vec4(TIME, isf_FragNormCoord, 1.); }";
    EXPECT_THAT(only_error("a.fs", "/*{\n\"INPUTS\": []\n\"PASSES\": [] }*/" + code),
                testing::AllOf(HasSubstr("a.fs:3:"), HasSubstr("ISF header")));
    EXPECT_THAT(only_error("a.fs", R"(/*{ "PASSES": [{"TARGET": "a", "WIDTH": "$WIDTH/2"}, {}] }*/)" + code),
                HasSubstr("remove WIDTH and HEIGHT"));
    EXPECT_THAT(open("a.fs", R"(/*{ "PASSES": [{"TARGET": "a"}, {}] }*/)" + code).at(4, 14),
                IsColor(0, .225, .725));
}

TEST_F(OtherTools, VsCodesDirectivesGiveUniformsAndTheFrameBefore) {
    const std::string shader =
        "#iChannel0 \"self\"\n#iUniform float rise = 0.1 in { 0.0, 1.0 } step 0.05 // A slider.\n"
        "#iUniform color3 tint = color3(0.5)\n#iKeyboard\n" +
        toy("vec4(texture(iChannel0, p / iResolution.xy).r + rise, tint.g, isKeyDown(Key_A), 0.)");
    EXPECT_THAT(open("a.glsl", shader, {"--time=.05"}).at(4, 4), IsColor(.4, .5, 0));
    EXPECT_THAT(open("a.glsl", shader, {"--set", "rise=.8"}).at(4, 4), IsColor(.8, .5, 0));
}

TEST_F(OtherTools, VsCodesChannelsMayBePicturesAndOtherShaders) {
    write_cyan_picture("tabs/my cyan.ppm");
    folder.write("tabs/half.glsl", "#iChannel7 \"file://my cyan.ppm\"\n#iChannel7::WrapMode \"Repeat\"\n" +
                                       toy(".5 * texture(iChannel7, p)"));
    EXPECT_THAT(
        open("a.glsl", "#iChannel0 \"file://./tabs/half.glsl\"\n" + toy("texture(iChannel0, vec2(.5))"))
            .at(4, 4),
        IsColor(0, .5, .5));
    EXPECT_THAT(only_error("a.glsl", "\n#iChannel0 \"file://lost.png\"\n" + toy("texture(iChannel0, p)")),
                testing::AllOf(HasSubstr("a.glsl:2:"), HasSubstr("lost.png")));
    EXPECT_THAT(only_error("a.glsl", "#iUniform float = 1\n" + toy("vec4(size)")),
                HasSubstr("VS Code's Shader Toy"));
}

TEST_F(OtherTools, APresetOfALoneShaderNeedsASceneFirst) {
    folder.write("a.frag", toy("vec4(1)"));
    EXPECT_THAT(run_glibview({"render", "a.frag", "-o", "a.png", "--preset", "near"}, folder.path()).errors,
                HasSubstr("press 'Save as scene' and then the Preset button"));
}

} // namespace
} // namespace glibview::test::other_tools
