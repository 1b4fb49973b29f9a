// The loop guard, on loops that don't end. These tests also run as a Mac and a browser draw, where a prepass
// finds the stopped loop.

#include "small_scene.hpp"

namespace glibview::test::loop_guard {
namespace {

using testing::HasSubstr;

class LoopGuard : public SmallScene {
protected:
    /// A quad whose fragment shader runs `statements` from its line 3, and then shows `x` as red.
    static std::string fragment_with(std::string_view statements) {
        return fmt::format(
            "#version 330 compatibility\nuniform int uN; uniform float Timer; void main() {{ float x = 0.;\n"
            "{}\ngl_FragColor = vec4(x, 1., 0., 1.); }}",
            statements);
    }

    std::string quad(std::string_view statements, int count = 0) {
        folder.write("a.frag", fragment_with(statements));
        return fmt::format("{}Fragment a.frag\nProgram P uN {}\nQuadXY 0 2\n", front(), count);
    }

    system::ProcessResult run(const std::string& scene,
                              std::vector<std::string> arguments = {"render", "-o", "a.png"}) const {
        folder.write("a.glib", "WindowSize 20 20\n" + scene);
        arguments.emplace_back("a.glib");
        return run_glibview(arguments, folder.path());
    }

    void expect_cut_at(std::string_view place, const std::string& scene,
                       const std::vector<std::string>& arguments = {"render", "-o", "a.png"}) const {
        const system::ProcessResult result = run(scene, arguments);
        EXPECT_EQ(result.exit_code, 1) << scene;
        EXPECT_THAT(result.errors, HasSubstr(fmt::format("{}: error: this loop doesn't end", place)));
        EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
    }
};

TEST_F(LoopGuard, AStoppedLoopIsAnErrorInEveryCommand) {
    const std::string scene = quad("while (x < 1.) x *= gl_FragCoord.x;");
    for (const std::vector<std::string>& command : {std::vector<std::string>{"render", "-o", "a.png"},
                                                    {"render", "-o", "a%d.png"},
                                                    {"probe", "--at=5,5"},
                                                    {"check"}})
        expect_cut_at("a.frag:3:1", scene, command);
}

TEST_F(LoopGuard, FindsEveryFormOfEndlessLoop) {
    for (const char* loop :
         {"for (;;) x += .1;", "do x += .1; while (true);", "while (bool more = x >= 0.) x += .1;",
          "for (int i = 0; i < 9; i--) x += .1;", "for (int i = 0; i < 9; i++) { i = uN; x += .1; }",
          "for (uint i = 5u; i >= 0u; i--) x += .1;", "while (x >= 0.) { if (uN == 1) break; continue; }",
          "while (x == 0.) x *= gl_FragCoord.x; if (x == 0.) discard;"})
        expect_cut_at("a.frag:3:1", quad(loop));
}

TEST_F(LoopGuard, BlamesTheLoopThatDoesNotEnd) {
    expect_cut_at("a.frag:4:1",
                  quad("for (int i = 0; i < uN; i++)\nwhile (x < 1.) x *= gl_FragCoord.x;", 50));
    expect_cut_at("a.frag:3:1",
                  quad("while (x < 1.)\nfor (int i = 0; i < uN; i++) x *= gl_FragCoord.x;", 500));
    expect_cut_at("a.frag:4:1", quad("while (x < 9e3) x += gl_FragCoord.w;\nwhile (x > 0.) x += 1.;"));
}

TEST_F(LoopGuard, FindsNestedLoopsThatEachEnd) {
    const std::string add = " x = sin(x + gl_FragCoord.x);";
    const std::string thirty = "for (int i = 0; i < 30; i++) { ";
    for (const std::string& nest : {"for (int i = 0; i < uN; i++) for (int j = 0; j < uN; j++)" + add,
                                    thirty + thirty + thirty + thirty + thirty + thirty + add + "}}}}}}"}) {
        const system::ProcessResult result = run(quad(nest, 2000));
        EXPECT_EQ(result.exit_code, 1);
        EXPECT_THAT(result.errors, testing::ContainsRegex("a.frag:3:[0-9]+: error: this loop doesn't end"));
    }
}

TEST_F(LoopGuard, FindsOnePixelThatOnlyTheClockMakesEndless) {
    const std::string scene = quad("float stride = Timer > .25 && gl_FragCoord.xy == vec2(3.5, 7.5) ? 0. : "
                                   "1.;\nwhile (x < 1.) x += stride;");
    EXPECT_TRUE(run(scene, {"render", "-o", "early%d.png", "--duration=2", "--fps=1"}).succeeded());
    expect_cut_at("a.frag:4:1", scene, {"render", "-o", "late%d.png", "--duration=5", "--fps=1"});
}

TEST_F(LoopGuard, FindsALoopInEachStageBeforeTheFragments) {
    const std::map<std::string, std::string> shaders{
        {"vert", "void main() { LOOP gl_Position = gl_Vertex * x; }"},
        {"tesc", "layout(vertices = 3) out; void main() { LOOP gl_out[gl_InvocationID].gl_Position = "
                 "gl_in[gl_InvocationID].gl_Position; barrier(); gl_TessLevelOuter = float[](x, x, x, x); "
                 "gl_TessLevelInner = float[](x, x); if (gl_InvocationID < 3) return; }"},
        {"tese", "layout(triangles) in; void main() { LOOP gl_Position = vec4(gl_TessCoord, x); }"},
        {"geom", "layout(triangles) in; layout(points, max_vertices = 1) out; "
                 "void main() { LOOP gl_Position = vec4(0., 0., 0., x); EmitVertex(); }"}};
    for (const std::string endless : {"vert", "tesc", "tese", "geom", "none"}) {
        for (auto [stage, text] : shaders) {
            text.replace(text.find("LOOP"), 4,
                         fmt::format("float x = 0.;\nwhile (x < 1.) x += {};\n",
                                     stage == endless ? "uZero" : "uZero + .5"));
            folder.write("a." + stage, "#version 400 compatibility\nuniform float uZero; " + text);
        }
        folder.write("a.frag", "void main() { gl_FragColor = vec4(1.); }");
        const std::string scene =
            front() + "Vertex a.vert\nTessControl a.tesc\nTessEvaluation a.tese\nGeometry a.geom\n"
                      "Fragment a.frag\nProgram P uZero 0\nNumPatchVertices 3\nglBegin gl_patches\n"
                      "glVertex 0 0\nglVertex 1 0\nglVertex 0 1\nglEnd\n";
        if (endless == "none")
            EXPECT_TRUE(run(scene).succeeded());
        else
            expect_cut_at("a." + endless + ":3:1", scene);
    }
}

TEST_F(LoopGuard, FindsALoopInAComputeShader) {
    if (!has_compute())
        GTEST_SKIP() << "this driver has no compute shaders";
    folder.write("a.comp",
                 "#version 430\nlayout(local_size_x = 32) in; layout(binding = 0) buffer B { float n[]; }; "
                 "void main() {\nwhile (n[0] < 1.) { n[1] += 1.; barrier(); } }");
    expect_cut_at("a.comp:3:1", "Buffer 0 16\nSphere\nCompute a.comp\nProgram P\nDispatch 64\n");
}

TEST_F(LoopGuard, ChangesNoLoopThatEnds) {
    for (const char* loop :
         {"for (int i = 0; i < uN; i++) x += .5 / float(uN);", "for (;;) { x += .125; if (x > .4) break; }",
          "do { x += .25; continue; } while (x < .5);", "do { x = .5; break; } while (uN > 0);",
          "while (bool more = x < .5) x += .25;",

          "while (x < .5) { switch (uN) { case 0: continue; default: break; } x += .25; }",
          "while (uN > 0) { gl_FragColor = vec4(.5, 1., 0., 1.); return; }"})
        EXPECT_THAT(draw(quad(loop, 6400), {}).at(50, 50), IsColor(.5, 1, 0)) << loop;
    EXPECT_TRUE(run(quad("while (x < 6e4) x += gl_FragCoord.w;")).succeeded());
}

TEST_F(LoopGuard, IgnoresThePixelsJustOutsideAShape) {
    // A driver also shades the pixels just outside a shape, for derivatives, and there `st.s` is below 0.
    const std::string program = program_showing(
        "vec4(doubled(st.s), 0., 0., 1.)", "float doubled(float x) { while (x < 1.) x *= 2.; return x; }");
    EXPECT_THAT(draw(front() + program + "\nQuadXY 0 .1").at(50, 50), IsColor(1, 0, 0));
}

} // namespace
} // namespace glibview::test::loop_guard
