// Features of the GLIB language that the conformance suite has no picture of.

#include "small_scene.hpp"

namespace glibview::test {
namespace {

using Language = SmallScene;

TEST_F(Language, TheUniformsTypeDecidesWhatAValueBecomes) {
    const std::string program =
        program_showing("vec4(float(i) / 10., float(b), unset, 1.)",
                        "uniform int i;\nuniform bool b;\nuniform float unset = .25;");
    EXPECT_THAT(draw(front() + program + "i <0 5.9 10> b .3\nQuadXY").at(50, 50), IsColor(0.5, 1, 0.25));
}

TEST_F(Language, ProgramsWithTheSameShadersKeepTheirOwnValues) {
    const std::string program = program_showing("vec4(a, 0., 0., 1.)", "uniform float a = .2;");
    const Pixels picture = draw(front() + program + "a 1\nQuadXY 1 .2\nProgram Second\nQuadXY");
    EXPECT_THAT(picture.at(50, 50), IsColor(1, 0, 0));
    EXPECT_THAT(picture.at(90, 50), IsColor(0.2, 0, 0));
}

TEST_F(Language, TimerIsASawtoothAndUTimeIsSeconds) {
    const std::string scene =
        front() + "Timer 4\n" +
        program_showing("vec4(Timer, u_time / 10., 1., 1.)", "uniform float Timer, u_time;") + "\nQuadXY";
    EXPECT_THAT(draw(scene).at(50, 50), IsColor(0, 0, 1));
    EXPECT_THAT(draw(scene, {"--time=5"}).at(50, 50), IsColor(0.25, 0.5, 1));
}

TEST_F(Language, SetWinsOverKeytimes) {
    const std::string scene = front() + program_showing("vec4(a, 0., 0., 1.)", "uniform float a;") +
                              "a <0 0 1>\n#+ Keytimes a 0 0 2 1\nQuadXY";
    EXPECT_THAT(draw(scene, {"--time=1"}).at(50, 50), IsColor(0.5, 0, 0));
    EXPECT_THAT(draw(scene, {"--time=1", "--set=a=.2"}).at(50, 50), IsColor(0.2, 0, 0));
}

TEST_F(Language, ALoneFragmentShaderFillsTheViewAndGetsThePointer) {
    const Path shader = folder.write("spot.frag", "uniform vec2 u_mouse, u_resolution;\nvoid main() {\n"
                                                  "gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, "
                                                  "step(distance(gl_FragCoord.xy, u_mouse), 2.), 1.); }");
    const Pixels picture = render(shader, {"--size=200x100", "--mouse=20,80"});
    EXPECT_THAT(picture.at(20, 80), IsColor(0.1, 0.8, 1));
    EXPECT_THAT(picture.at(199, 0), IsColor(1, 0, 0));
}

TEST_F(Language, AnAnimationFeedsOnItsLastFrame) {
    const std::string add =
        program_showing("vec4(texture(uIn, st).rgb + vec3(.01, 0., 0.), 1.)", "uniform sampler2D uIn;");
    const std::string copy = program_showing("texture(uIn, st)", "uniform sampler2D uIn;");
    const std::string scene = front() + "RGBA32F 5 8 8\nRGBA32F 6 8 8\nRenderToTexture 6\n" + add +
                              "uIn 5\nQuadXY\n" + "RenderToTexture 5\n" + copy +
                              "uIn 6\nQuadXY\nRenderToTexture\nQuadXY\nAnimate";
    EXPECT_THAT(draw(scene, {"--time=.5"}).at(50, 50), IsColor(0.31, 0, 0));
}

TEST_F(Language, AFloatTextureIsFilledAndNotClamped) {
    const std::string program =
        program_showing("texture(uIn, st) / vec4(10., 10., 10., 1.)", "uniform sampler2D uIn;");
    EXPECT_THAT(
        draw(front() + "RGBA32F 5 4 4\nClearRGBA32F 5 2 4 6 1\n" + program + "uIn 5\nQuadXY").at(50, 50),
        IsColor(0.2, 0.4, 0.6));
}

TEST_F(Language, ALinearClampMixesInTheBorderAsOpenGL1Does) {
    folder.write("white.tex", std::string("\1\0\0\0\1\0\0\0\xFF\xFF\xFF\xFF", 12));
    const std::string program =
        program_showing("vec4(texture(uIn, vec2(4. * st.s - 1.5, .5)).rgb, 1.)", "uniform sampler2D uIn;") +
        "uIn 5\nQuadXY";
    EXPECT_THAT(draw(front() + "Texture2D 5 white.tex\nClamp\n" + program).at(5, 50), IsColor(0.5, 0.5, 0.5));
    EXPECT_THAT(draw(front() + "Texture2D 5 white.tex\nClamp\nNearest\n" + program).at(5, 50),
                IsColor(1, 1, 1));
}

TEST_F(Language, AClampHoldsInTheFunctionsThatTheSamplerIsPassedTo) {
    folder.write("white.tex", std::string("\1\0\0\0\1\0\0\0\xFF\xFF\xFF\xFF", 12));
    const std::string program = program_showing("outer(uIn)", R"(uniform sampler2D uIn;
        vec4 inner(sampler2D s) { return vec4(texture(s, vec2(-1., .5)).rgb, 1.); }
        vec4 outer(sampler2D s) { return inner(s); })");
    EXPECT_THAT(draw(front() + "Texture2D 5 white.tex\nClamp\n" + program + "uIn 5\nQuadXY").at(50, 50),
                IsColor(0.5, 0.5, 0.5));
}

TEST_F(Language, AVariableThatOnlyOneBranchSetsIsZeroInTheOther) {
    const std::string program = program_showing(
        "vec4(shade(st.s), 1.)", "vec3 shade(float s) { vec3 c; if (s > .5) c.g = 1.; return c; }");
    const Pixels picture = draw(front() + "Background 1 1 1\n" + program + "\nQuadXY");
    EXPECT_THAT(picture.at(25, 50), IsColor(0, 0, 0));
    EXPECT_THAT(picture.at(75, 50), IsColor(0, 1, 0));
}

TEST_F(Language, NoiseArrivesOnItsOwnAndVariesAboutAHalf) {
    const Pixels picture =
        draw(front() +
             program_showing("vec4(texture(Noise2, st).r, texture(Noise3, vec3(st, .3)).r, 0., 1.)",
                             "uniform sampler2D Noise2;\nuniform sampler3D Noise3;") +
             "\nQuadXY");
    glm::ivec2 lowest(255);
    glm::ivec2 highest(0);
    for (int i = 0; i < 100 * 100; ++i) {
        lowest = glm::min(lowest, glm::ivec2(picture.at(i % 100, i / 100)));
        highest = glm::max(highest, glm::ivec2(picture.at(i % 100, i / 100)));
    }
    EXPECT_THAT((std::array{lowest.x, lowest.y, 255 - highest.x, 255 - highest.y}),
                testing::Each(testing::AllOf(testing::Gt(40), testing::Lt(110))));
}

TEST_F(Language, AnOrthoOfNoSizeLeavesNoProjection) {
    EXPECT_THAT(draw("Ortho 0 0 0 0\n" + program_showing("vec4(st, 0., 1.)") + "\nQuadXY .1 1").at(20, 80),
                IsColor(0.2, 0.8, 0));
}

TEST_F(Language, EachPrimitiveCoversItsOwnPixels) {
    // The corners of a square, anticlockwise from the lower left, on pixels' centres.
    const std::string corners =
        "glVertex2f(-.79, -.79);\nglVertex2f(.81, -.79);\nglVertex2f(.81, .81);\nglVertex2f(-.79, .81);\n";
    const std::vector<glm::ivec2> places{{10, 10}, {50, 10}, {90, 50}, {10, 50},
                                         {50, 25}, {75, 50}, {50, 75}, {25, 50}};
    const std::vector<std::pair<std::string, std::string>> cases{
        {"GL_POINTS", "#......."},       {"GL_LINES", "?#......"},     {"GL_LINE_STRIP", "?##....."},
        {"GL_LINE_LOOP", "?###...."},    {"GL_TRIANGLES", "???.##.."}, {"GL_TRIANGLE_STRIP", "???.###."},
        {"GL_TRIANGLE_FAN", "????####"}, {"GL_QUADS", "????####"},     {"GL_QUAD_STRIP", "????#.##"},
        {"GL_POLYGON", "????####"},
    };
    for (const auto& [primitive, expected] : cases) {
        const Pixels picture =
            draw(fmt::format("{}Lighting off\nglBegin({});\n{}glEnd();", front(), primitive, corners));
        std::string found = expected;
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (expected[i] != '?')
                found[i] = picture.at(places[i].x, places[i].y).r > 0 ? '#' : '.';
        }
        EXPECT_EQ(found, expected) << primitive;
    }
}

TEST_F(Language, PointSmoothRoundsPoints) {
    const std::string point = "Lighting off\nPointSize 40\nglBegin gl_points\nglVertex 0 0\nglEnd";
    const Pixels round = draw(front() + "PointSmooth on\n" + point);
    EXPECT_THAT(draw(front() + point).at(68, 68), IsColor(1, 1, 1));
    EXPECT_THAT(round.at(68, 68), IsColor(0, 0, 0));
    EXPECT_THAT(round.at(67, 50), IsColor(1, 1, 1));
}

TEST_F(Language, PointSizeHoldsIfNoShaderSetsOne) {
    EXPECT_THAT(
        draw(front() + "Lighting off\nPointSizeMode 1\nPointSize 40\nglBegin gl_points\nglVertex 0 0\nglEnd")
            .at(68, 68),
        IsColor(1, 1, 1));
}

TEST_F(Language, BlendingCanBeSwitchedOff) {
    const std::string quad = "Lighting off\nglColor4ub 255 0 0 51\nQuadXY";
    EXPECT_THAT(draw(front() + quad).at(50, 50), IsColor(0.2, 0, 0));
    EXPECT_THAT(draw(front() + "Blend off\n" + quad).at(50, 50), IsColor(1, 0, 0));
}

TEST_F(Language, AxesAndSamplesAreOffUnlessAsked) {
    const std::string scene = front() + "Lighting off\nTriangles [-1 -1 -1] [0 -1 -1] [-1 0 -1]";
    const auto levels = [](const Pixels& picture) {
        return std::set(picture.rgb.begin(), picture.rgb.end()).size();
    };
    EXPECT_EQ(levels(draw(scene)), 2U);
    EXPECT_GT(levels(draw(scene, {"--samples=4"})), 2U);
    const Pixels with_axes = draw(scene, {"--axes"});
    EXPECT_THAT((std::array{with_axes.at(80, 49), with_axes.at(80, 50)}),
                testing::Contains(IsColor(1, 1, 1)));
}

} // namespace
} // namespace glibview::test
