// Where glibview differs from glman's 2015 build on purpose.

#include "small_scene.hpp"

namespace glibview::test {
namespace {

using Differences = SmallScene;

TEST_F(Differences, AWidePictureKeepsTheSquaresFramingAndDrawsToItsEdges) {
    const std::string scene = front() + program_showing("vec4(st, 0., 1.)") + "\nQuadXY 0 2";
    const Pixels wide = draw(scene, {"--size=200x100"});
    const Pixels square = draw(scene, {"--size=200x100", "--glman=2015"});
    EXPECT_THAT(wide.at(20, 50), IsColor(0.1, 0.5, 0));
    EXPECT_THAT(square.at(20, 50), IsColor(0, 0, 0));
    EXPECT_LE(color_distance(wide.at(60, 80), square.at(60, 80)), 1);
}

TEST_F(Differences, WithNoLookAtTheEyeStepsBackUntilAllFits) {
    const std::string scene = program_showing("vec4(1.)") + "\nBox 8 8 8";
    const Pixels stepped = draw(scene);
    EXPECT_THAT(stepped.at(5, 5), IsColor(1, 1, 1));
    EXPECT_THAT(stepped.at(0, 50), IsColor(0, 0, 0));
    EXPECT_THAT(draw(scene, {"--glman=2015"}).at(0, 50), IsColor(1, 1, 1));
    const system::ProcessResult checked = run_glibview({"check", "--strict", "a.glib"}, folder.path());
    EXPECT_EQ(checked.exit_code, 0);
    EXPECT_THAT(checked.errors, testing::HasSubstr("so it steps back"));
}

TEST_F(Differences, ASceneAheadOfTheEyeStaysWhereItIs) {
    const std::string scene = program_showing("vec4(st, 0., 1.)") + "\nTranslate 0 0 -3\nBox";
    const Pixels picture = draw(scene);
    EXPECT_FALSE(picture.is_one_color());
    EXPECT_EQ(picture, draw(scene, {"--glman=2015"}));
}

TEST_F(Differences, TheSphereHasItsSeamAtTheBack) {
    const std::string scene = front() + program_showing("vec4(st, 0., 1.)") + "\nSphere";
    EXPECT_THAT(draw(scene).at(50, 50), IsColor(0.5, 0.5, 0));
    EXPECT_THAT(draw(scene, {"--glman=2015"}).at(50, 50), IsColor(0.25, 0.5, 0));
}

TEST_F(Differences, TheTorusCirclesY) {
    const std::string scene = front() + program_showing("vec4(1.)") + "\nTorus .7 .2";
    const Pixels flat = draw(scene);
    const Pixels upright = draw(scene, {"--glman=2015"});
    EXPECT_THAT((std::array{flat.at(50, 50), upright.at(50, 85)}), testing::Each(IsColor(1, 1, 1)));
    EXPECT_THAT((std::array{flat.at(50, 85), upright.at(50, 50)}), testing::Each(IsColor(0, 0, 0)));
}

TEST_F(Differences, WhatAShapeLacksHasAFixedValue) {
    const Pixels picture = draw(front() + program_showing("vec4(st.s + st.t, normal.yz, 1.)") +
                                "\nSphere .1\nTriangles [-1 -1 1] [3 -1 1] [-1 3 1]");
    EXPECT_THAT(picture.at(80, 80), IsColor(0, 0, 1));
}

TEST_F(Differences, ColoursAndListsSetAnyTypeThatFits) {
    const std::string declarations = "uniform vec4 a;\nuniform vec3 b;\nuniform mat2 m;\nuniform float w[3];";
    const std::string program = program_showing("vec4(a.a * b.g, m[1][0], w[2], 1.)", declarations);
    EXPECT_THAT(draw(front() + program + "a {0 0 0} b {0 .2 0 0} m [0 0 .4 0] w [0 0 .6]\nQuadXY").at(50, 50),
                IsColor(0.2, 0.4, 0.6));
}

TEST_F(Differences, TangentArrives) {
    const Pixels picture =
        render(project_file("tests/pictures/conformance/scenes/shape-tangent.glib"), {"--size=101x101"});
    const glm::vec3 toward_eye = glm::normalize(glm::vec3(2, 2.5, 4));
    const glm::vec3 color = 0.5F + 0.5F * glm::normalize(glm::vec3(0, 1, 0) - toward_eye.y * toward_eye);
    EXPECT_THAT(picture.at(50, 50), IsColor(color.r, color.g, color.b));
}

TEST_F(Differences, AModelsTangentPointsWhereSGrows) {
    folder.write("card.obj", "v -1 -1 0\nv 3 -1 0\nv -1 3 0\nvt 0 0\nvt 0 1\nvt 1 0\nf 1/1 2/2 3/3\n");
    folder.write(
        "t.vert",
        "attribute vec4 Tangent;\n"
        "void main() { gl_FrontColor = vec4(.5 + .5 * Tangent.xyw, 1.); gl_Position = ftransform(); }");
    EXPECT_THAT(draw(front() + "Vertex t.vert\nProgram P\nObj card.obj", {"--strict"}).at(50, 50),
                IsColor(0.5, 1, 0));
}

TEST_F(Differences, ASceneTooLargeForALookAtIsOfferedNone) {
    folder.write("a.glib", "Box 4000 4000 4000");
    EXPECT_THAT(run_glibview({"check", "a.glib", "--size=8x8"}, folder.path()).errors,
                testing::HasSubstr("and sees farther than a LookAt would"));
}

TEST_F(Differences, ASecondRenderTargetIsDrawn) {
    const Pixels picture = render(
        project_file("tests/pictures/conformance/scenes/render-to-two-textures.glib"), {"--size=202x202"});
    EXPECT_THAT(picture.at(50, 101), IsColor(0.5, 0.505, 0));
    EXPECT_THAT(picture.at(151, 101), IsColor(0, 0.5, 0.505));
}

} // namespace
} // namespace glibview::test
