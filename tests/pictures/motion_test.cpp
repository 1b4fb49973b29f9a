// Variables, expressions, loops and instances, as they are drawn.

#include "small_scene.hpp"

#include <nlohmann/json.hpp>

namespace glibview::test {
namespace {

using ChangingValues = SmallScene;

TEST_F(ChangingValues, AVariableReachesEveryProgramThatLacksItsOwn) {
    const std::string red = program_showing("vec4(uLevel, 0., 0., 1.)", "uniform float uLevel = .1;");
    const std::string green = program_showing("vec4(0., float(uLevel) / 4., 0., 1.)", "uniform int uLevel;");
    const std::string scene = front() + red +
                              "\nQuadXY .3 .2\nVariable uLevel <0 .8 3>\nProgram Own uLevel .4\n" +
                              "QuadXY .2 .5\n" + green + "\nQuadXY";
    const Pixels picture = draw(scene, {"--set=.uLevel=2.5"});
    EXPECT_THAT(picture.at(50, 50), IsColor(1, 0, 0));
    EXPECT_THAT(picture.at(70, 50), IsColor(0.4, 0, 0));
    EXPECT_THAT(picture.at(90, 50), IsColor(0, 0.5, 0));
    EXPECT_THAT(draw(scene).at(50, 50), IsColor(0.8, 0, 0));
}

TEST_F(ChangingValues, UniformsTakeExpressionsInEveryBracket) {
    const std::string program =
        program_showing("vec4(a, b.y, c.b, c.a)", "uniform float a;\nuniform vec2 b;\nuniform vec4 c;");
    const std::string scene =
        front() + "Variable a <0 .2 1>\n" + program + "a $(2 * a) b [0 $Timer] c {0 0 $a}\nQuadXY";
    EXPECT_THAT(draw(scene, {"--strict", "--time=5", "--set=a=.4"}).at(50, 50), IsColor(0.8, 0.5, 0.4));
}

TEST_F(ChangingValues, ColorsFollowTheFrameEvenAtAVertex) {
    const Pixels picture =
        draw(front() + "Lighting off\nBackground 0 0 $Timer\nColor $Timer 0 0\nQuadXY 0 .2\n"
                       "Flat\nglBegin gl_triangles\nglColor3ub 0 $(255 * Timer) 0\n"
                       "glVertex .5 .5\nglVertex 1 .5\nglVertex .5 1\nColor 1 1 1\n"
                       "glVertex -.5 .5\nglVertex -1 .5\nglVertex -.5 1\nglEnd",
             {"--time=6"});
    EXPECT_THAT(picture.at(50, 50), IsColor(0.6, 0, 0));
    EXPECT_THAT(picture.at(80, 80), IsColor(0, 0.6, 0));
    EXPECT_THAT(picture.at(20, 80), IsColor(1, 1, 1));
    EXPECT_THAT(picture.at(50, 10), IsColor(0, 0, 0.6));
}

TEST_F(ChangingValues, AnExpressionDrawsWhatItsNumberWould) {
    const auto scene = [](std::string_view x) {
        return fmt::format(
            "Variable x <0 1 9>\nPerspective $(10 * {0})\nClipping {0} 20\nLookAt {0} 2 6 0 0 0 0 1 0\n"
            "LineWidth {0}\nPointSize {0}\nScale $(1 / {0})\nRotate 30 {0} 1 0\nWireBox 6 6 6\n"
            "Translate {0} 0 0\nPointCloud 2 2 2",
            x);
    };
    const Pixels picture = draw(scene("$x"), {"--set=x=3"});
    EXPECT_FALSE(picture.is_one_color());
    EXPECT_EQ(picture, draw(scene("3")));
}

TEST_F(ChangingValues, AFrameWithANaNIsAnErrorAtItsLine) {
    folder.write("a.glib", front() + "Translate $(sqrt(1 - u_time)) 0 0\nQuadXY");
    const system::ProcessResult result =
        run_glibview({"render", "a.glib", "-o", "a.png", "--time=2", "--size=8x8"}, folder.path());
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, testing::HasSubstr("a.glib:3:13: error: this is sqrt(-1), which is NaN"));
}

TEST_F(ChangingValues, AVariableIsSweptAndListedAsAUniformIs) {
    folder.write("a.glib", front() + "Lighting off\nVariable red <.2 .5 1>\nColor $red 0 0\nQuadXY");
    const system::ProcessResult checked =
        run_glibview({"check", "--json", "--size=8x8", "a.glib"}, folder.path());
    const auto listed = nlohmann::json::parse(checked.output)["scenes"][0]["parameters"];
    ASSERT_EQ(listed.size(), 1U);
    EXPECT_EQ(listed[0]["program"], "");
    EXPECT_EQ(listed[0]["control"], "slider");
    EXPECT_EQ(listed[0]["value"], .5);
    const system::ProcessResult swept = run_glibview(
        {"render", "a.glib", "-o", "%d.png", "--sweep=red", "--duration=1", "--fps=3", "--size=8x8"},
        folder.path());
    ASSERT_EQ(swept.exit_code, 0) << swept.errors;
    EXPECT_THAT(read_pixels(folder / "2.png").at(4, 4), IsColor(0.6, 0, 0));
}

TEST_F(ChangingValues, EachIterationOfALoopHasItsOwnUniforms) {
    const std::string program = program_showing("vec4(a, 0., 0., 1.)", "uniform float a;");
    const Pixels picture = draw(front() + "Variable n 2\nTranslate -1.25 0 0\nFor i 1 $n\n" + program +
                                    "a $(i / n)\nTranslate .5 0 0\nQuadXY 0 .2\nEndFor",
                                {"--strict", "--set=n=4"});
    for (int i = 1; i <= 4; ++i)
        EXPECT_THAT(picture.at(25 * i - 12, 50), IsColor(i / 4., 0, 0)) << i;
}

class Instanced : public SmallScene {
protected:
    /// Four squares in a row, whose red shows the instance and whose green is `green`, of the last stage.
    void expect_row(const std::string& stages, const std::string& shape) {
        folder.write(
            "a.vert",
            "#version 410 compatibility\nout float vRed;\nvoid main() { vRed = float(gl_InstanceID) / 3.;\n"
            "gl_Position = gl_Vertex + vec4(.5 * float(gl_InstanceID) - .75, 0., 0., 0.); }");
        const Pixels picture =
            draw("Vertex a.vert\n" + stages + "Fragment a.frag\nProgram P\nInstances 4\n" + shape);
        for (int i = 0; i < 4; ++i)
            EXPECT_THAT(picture.at(25 * i + 12, 48), IsColor(i / 3., 0, 1)) << i;
    }
    void show(std::string_view color, std::string_view input) {
        folder.write("a.frag",
                     fmt::format("#version 410 compatibility\nin {};\nvoid main() {{ gl_FragColor = {}; }}",
                                 input, color));
    }
    static std::string triangle(const std::string& primitive) {
        return "glBegin " + primitive + "\nglVertex -.2 -.2\nglVertex .2 -.2\nglVertex 0 .2\nglEnd";
    }
};

TEST_F(Instanced, EachHasItsNumber) {
    show("vec4(vRed, 0., 1., 1.)", "float vRed");
    expect_row("", "QuadXY 0 .2");
}

TEST_F(Instanced, ThroughAGeometryShaderPrimitivesCountFromZeroInEach) {
    show("vec4(gColor, 1., 1.)", "vec2 gColor");
    folder.write(
        "a.geom",
        "#version 410 compatibility\nlayout(triangles) in;\nlayout(triangle_strip, max_vertices = 3) out;\n"
        "in float vRed[];\nout vec2 gColor;\nvoid main() { for (int i = 0; i < 3; ++i) {\n"
        "gColor = vec2(vRed[i], gl_PrimitiveIDIn); gl_Position = gl_in[i].gl_Position; EmitVertex(); } }");
    expect_row("Geometry a.geom\n", triangle("gl_triangles"));
}

TEST_F(Instanced, ThroughTessellation) {
    show("vec4(eColor, 1., 1.)", "vec2 eColor");
    folder.write("a.tes",
                 "#version 410 compatibility\nlayout(triangles) in;\nin float vRed[];\nout vec2 eColor;\n"
                 "void main() { eColor = vec2(vRed[0], gl_PrimitiveID); gl_Position = gl_TessCoord.x * "
                 "gl_in[0].gl_Position"
                 " + gl_TessCoord.y * gl_in[1].gl_Position + gl_TessCoord.z * gl_in[2].gl_Position; }");
    expect_row("TessEvaluation a.tes\n", triangle("gl_patches"));
}

} // namespace
} // namespace glibview::test
