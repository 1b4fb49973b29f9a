// What must not decide a verdict: memory that a side search takes, a pause, a stall or the driver's cache.

#include "cli/class_fixture.hpp"

namespace glibview::test::runaway {
namespace {

using testing::HasSubstr;

class Runaway : public Class {
protected:
    /// At a `uLevel` of 64, llvmpipe sets aside many gigabytes for what the geometry shader could emit.
    void write_tessellated(std::string_view level) const {
        folder.write("a.vert", "#version 400 compatibility\nvoid main() { gl_Position = gl_Vertex; }");
        folder.write(
            "a.tcs",
            "#version 400 compatibility\nlayout(vertices = 3) out; uniform float uLevel;\n"
            "void main() { gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;\n"
            "gl_TessLevelOuter = float[](uLevel, uLevel, uLevel, 1.); gl_TessLevelInner[0] = uLevel; }");
        folder.write(
            "a.tes",
            "#version 400 compatibility\nlayout(triangles) in;\nvoid main() { gl_Position = "
            "gl_ModelViewProjectionMatrix * (gl_TessCoord.x * gl_in[0].gl_Position + gl_TessCoord.y * "
            "gl_in[1].gl_Position + gl_TessCoord.z * gl_in[2].gl_Position); }");
        folder.write("a.geom", "#version 400 compatibility\nlayout(triangles) in; layout(triangle_strip, "
                               "max_vertices = 200) out;\n"
                               "void main() { for (int i = 0; i < 3; i++) { gl_Position = "
                               "gl_in[i].gl_Position; EmitVertex(); } }");
        folder.write("a.frag", sound);
        std::filesystem::copy_file(project_file("scenes/knot.obj"), folder / "knot.obj");
        folder.write("a.glib",
                     fmt::format("{}Vertex a.vert\nTessControl a.tcs\nTessEvaluation a.tes\nGeometry a.geom\n"
                                 "Fragment a.frag\nProgram P uLevel {}\nObjPatch knot.obj\n",
                                 camera, level));
    }

    system::ProcessResult in_shell(const std::string& script) const {
        return system::run_process({{"sh", "-c", script, GLIBVIEW_PROGRAM}, {}, folder.path()},
                                   std::chrono::minutes(5));
    }
};

TEST_F(Runaway, ASceneThatTakesTooMuchMemoryFails) {
    if (!draws_in_software())
        GTEST_SKIP() << "a graphics card needs no such memory";
    write_tessellated("64");
    const system::ProcessResult result = run_glibview({"render", "a.glib", "-o", "a.png"}, folder.path());
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, HasSubstr("a.glib: error: this scene needs too much memory"));
}

TEST_F(Runaway, ASliderThatTakesTooMuchMemoryFailsNobody) {
    if (!draws_in_software())
        GTEST_SKIP() << "a graphics card needs no such memory";
    write_tessellated("<1 1 128>");
    check({"a.glib", "--sliders"});
    EXPECT_EQ(scenes[0]["status"], "ok");
    EXPECT_THAT(ran.errors,
                testing::ContainsRegex("stopped at uLevel = .*: this scene needs too much memory"));
}

TEST_F(Runaway, ABlackPictureStandsIfItsReasonIsTooDear) {
    std::string shader =
        "uniform float uLight;\nfloat f0(float x) { return fract(x * x * 17. + sin(x) * .3); }\n";
    for (int depth = 1; depth <= 4; ++depth)
        shader += fmt::format(
            "float f{0}(float x) {{ return f{1}(x) * f{1}(x + .1) + f{1}(x + .2) * f{1}(x + .3) - "
            "f{1}(x + .4); }}\n",
            depth, depth - 1);
    folder.write("a.frag",
                 shader + "void main() { gl_FragColor = vec4(vec3(f4(gl_FragCoord.x)) * uLight, 1.); }");
    folder.write("a.glib", camera + "Fragment a.frag\nProgram P uLight 0\nQuadXY\n");
    const system::ProcessResult result = run_glibview({"render", "a.glib", "-o", "a.png"}, folder.path());
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(read_pixels(folder / "a.png").at(8, 8), glm::ivec3(0));
    EXPECT_THAT(result.errors,
                testing::AnyOf(HasSubstr("note: the picture looks empty"), HasSubstr("only black is drawn")));
}

#ifdef __linux__
/// Waits until the latest background job has started its engine.
const std::string await_engine =
    R"(until engine=$(pgrep --parent $! --full as-engine); do kill -0 $! || break; done; )";

TEST_F(Runaway, AnEngineThatStallsOnceFailsNobody) {
    folder.write("a.glib", camera + "Sphere 1 200 200\n");
    const system::ProcessResult result =
        in_shell(R"("$0" check a.glib --timeout=10 & )" + await_engine + "kill -STOP $engine; wait $!");
    EXPECT_EQ(result.exit_code, 0) << result.errors;
}

TEST_F(Runaway, APauseIsNoTimeout) {
    folder.write("a.glib", camera + "Sphere\n");
    const system::ProcessResult result = in_shell(
        R"("$0" render a.glib -o a%d.png --duration=30 --timeout=5 & )" + await_engine +
        "until [ -e a9.png ]; do kill -0 $! || break; done; kill -STOP $engine; sleep .2; kill -STOP $!; "
        "sleep 6; kill -CONT $! $engine; wait $!");
    EXPECT_EQ(result.exit_code, 0) << result.errors;
}
#endif

TEST_F(Runaway, TheDriversCacheChangesNoMessage) {
    folder.write("a.frag", "void main() { gl_FragColor = gl_FragCoord * (1., .6, .04); }");
    const auto run = [&] {
        return run_glibview({"check", "--strict", "--json", "--size=16x16", "a.frag"}, folder.path(),
                            {{"MESA_SHADER_CACHE_DIR", to_utf8(folder / "cache")}});
    };
    const system::ProcessResult first = run();
    const system::ProcessResult second = run();
    EXPECT_THAT(first.errors, HasSubstr("a.frag:1:"));
    EXPECT_EQ(first.exit_code, second.exit_code);
    EXPECT_EQ(first.output, second.output);
}

TEST_F(Runaway, ALongChainOfVariablesIsWorkedOutOnce) {
    std::string chain = camera + "Variable v0 <0 0 1>\n";
    for (int i = 1; i <= 5000; ++i)
        chain += fmt::format("Variable v{} $(v{} + 1)\n", i, i - 1);
    folder.write("a.glib", chain + "Scale $(v5000 / 5000)\nSphere\n");
    check({"a.glib"});
    EXPECT_EQ(scenes[0]["parameters"].back()["value"], 5000);
}

} // namespace
} // namespace glibview::test::runaway
