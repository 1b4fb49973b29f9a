#include "scene/build_scene.hpp"

#include "built_scene.hpp"
#include "glib/command_table.hpp"
#include "support/messages.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace glibview::test {
namespace {

using testing::ElementsAre;

TEST(BuildScene, TransformsNestAsInOpenGL) {
    const scene::Scene scene =
        clean_scene("Translate 1 0 0\nPushMatrix\nRotate 90 0 0 1\nScale 2\nBox\nPopMatrix\n"
                    "TextureMatrix\nScale 3\nModelViewMatrix\nBox");
    EXPECT_EQ(moved(scene.draws[0].model, {1, 0, 0}), glm::ivec3(1, 2, 0));
    EXPECT_EQ(moved(scene.draws[1].model, {1, 0, 0}), glm::ivec3(2, 0, 0));
    EXPECT_EQ(moved(scene.draws[1].texture_matrix, {1, 0, 0}), glm::ivec3(3, 0, 0));
}

TEST(BuildScene, TheLastCameraAndBackgroundHoldForTheWholeFile) {
    const scene::Scene scene =
        clean_scene("Ortho -1 1 -1 1\nBackground 1 0 0\nBox\nPerspective 70\nBackground 0 1 0");
    EXPECT_TRUE(scene.camera.perspective);
    EXPECT_EQ(scene.camera.field_of_view_degrees, 70);
    EXPECT_EQ(scene.background, glm::vec4(0, 1, 0, 1));
}

TEST(BuildScene, AStageStaysUntilItIsNamedAgain) {
    const scene::Scene scene =
        clean_scene("Box\nVertex a.vert\nGeometry a.geom\nProgram P\nGeometry\nProgram P\nBox");
    ASSERT_EQ(scene.programs.size(), 3U);
    EXPECT_TRUE(scene.programs[1].files[scene::Stage::geometry]);
    EXPECT_FALSE(scene.programs[2].files[scene::Stage::geometry]);
    EXPECT_EQ(scene.programs[2].files[scene::Stage::vertex].value_or(scene::FileName{}).name, "a.vert");
    EXPECT_EQ(scene.programs[2].label(), "P#2");
    EXPECT_THAT((std::array{scene.draws[0].program, scene.draws[1].program}), ElementsAre(0, 2));
}

TEST(BuildScene, EachKindOfValueHasItsForm) {
    const auto parameters =
        clean_scene("Program P a 7 b <1 9 3> c <false> d {1 0 0} e [1 2]").programs[1].parameters;
    std::vector<scene::ValueForm> forms;
    std::ranges::transform(parameters, std::back_inserter(forms), &scene::Parameter::form);
    EXPECT_THAT(forms,
                ElementsAre(scene::ValueForm::number, scene::ValueForm::slider, scene::ValueForm::checkbox,
                            scene::ValueForm::color, scene::ValueForm::list));
    EXPECT_THAT((std::array{parameters[1].min, parameters[1].value[0], parameters[1].max}),
                ElementsAre(1, 9, 3));
}

TEST(BuildScene, AUnitHoldsTheLatestTextureOfEachKind) {
    const scene::Scene scene =
        clean_scene("Box\nTexture2D 5 a.bmp\nCubeMap 5 a b c d e f\nBox\nTexture2D 5 b.bmp\nBox");
    const auto flat_for = [&](int draw) {
        return scene.texture_on(5, scene::TextureKind::texture2d, scene.draws[draw].textures_named);
    };
    EXPECT_THAT((std::array{flat_for(0), flat_for(1), flat_for(2)}), ElementsAre(2, 0, 2));
    EXPECT_EQ(scene.texture_on(5, scene::TextureKind::cube, 3), 1);
}

TEST(BuildScene, EachVertexTakesTheStateBeforeIt) {
    const scene::Scene scene =
        clean_scene("glBegin GL_LINE_LOOP\nglColor4ub 255 0 0 51\nglNormal 1 0 0\nglTexCoord .5 1\n"
                    "glVertex 1 2\nglColor 0 1 0\nglVertex 3 4 5 6\nglEnd");
    const auto& list = std::get<scene::shape::VertexList>(scene.draws[0].shape);
    EXPECT_EQ(list.primitive, scene::Primitive::line_loop);
    EXPECT_EQ(list.vertices[0].color, glm::vec4(1, 0, 0, 0.2));
    EXPECT_EQ(list.vertices[1].color, glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(list.vertices[1].position, glm::vec4(3, 4, 5, 6));
    EXPECT_EQ(list.vertices[1].normal, glm::vec3(1, 0, 0));
    EXPECT_EQ(list.vertices[1].tex_coord, glm::vec4(0.5, 1, 0, 1));
}

TEST(Keytimes, InterpolateAsTheCoursesClassDoes) {
    const scene::Scene scene = clean_scene("Program P\n#+ Keytimes a  0 0  .5 2.718  1 3.142  2 .333");
    const std::vector<std::pair<double, double>> cases{{0.1, 0.232}, {0.7, 3.170}, {1.5, 1.539}, {0, 0},
                                                       {1, 3.142},   {9, 0.333},   {10.7, 3.170}};
    for (const auto& [seconds, value] : cases)
        EXPECT_NEAR(scene.value_at(scene.programs[1].parameters[0], seconds)[0], value, 5e-4) << seconds;
}

TEST(Keytimes, AnimateColoursAndVectors) {
    const scene::Scene scene =
        clean_scene("Program P\nKeytimes c 1 {1 0 0} 3 {0 0 1 0}\nKeytimes v 0 [0 2] 4 [4 2]");
    EXPECT_THAT(scene.value_at(scene.programs[1].parameters[0], 0), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(scene.value_at(scene.programs[1].parameters[0], 2), ElementsAre(0.5, 0, 0.5, 0.5));
    EXPECT_THAT(scene.value_at(scene.programs[1].parameters[1], 2), ElementsAre(2, 2));
}

TEST(BuildScene, ReportsInvalidCommands) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Perspective 0", "1:13: error: the field of view must be between 0 and 180 degrees"},
        {"LookAt 1 1 1  1 1 1  0 1 0",
         "1:1: error: LookAt's eye is at its target, so the camera has no direction to look in"},
        {"LookAt 0 5 0  0 0 0  0 1 0",
         "1:22: warning: LookAt's up direction must not be zero, or along the line of sight; 0 0 -1 is used"},
        {"Ortho 0 0 0 0", "1:1: warning: Ortho's left must differ from its right, and its bottom from its "
                          "top; as in glman, there is no projection"},
        {"Scale 1e30\nScale 1e30", "2:1: error: this makes the transformation too large for a float"},
        {"Scale 0 0 0", "1:1: warning: a Scale of 0 shrinks what follows to a point; 1 leaves it as it is"},
        {"Timer 0", "1:7: error: the Timer's period must be more than 0 seconds"},
        {"PopMatrix",
         "1:1: warning: the matrix stack is empty: no PushMatrix matches this, so it is skipped"},
        {"Rotate 30 0 0 0",
         "1:1: warning: Rotate's axis is 0 0 0, so it is skipped; write 'Rotate degrees x y z'"},
        {"Clamp", "1:1: warning: Clamp applies to the texture named before it, and there is none"},
        {"RenderToTexture 6",
         "1:17: error: unit 6 has no 2D texture; make one first, as with 'Texture2D 6 512 512'"},
        {"CubeMap 6 64 32", "1:14: error: a cube map's faces are square; write 'CubeMap 6 64 64'"},
        {"Fragment a.frag", "1:10: warning: this shader is never used: no Program command follows it"},
        {"Program P\nFragment a.frag",
         "2:10: warning: this shader is never used: no Program command follows it"},
        {"Program P a <0 1>", "1:13: warning: a slider is <min value max>; this one is read as <0 1 2>"},
        {"Program P a 1 a 2", "1:15: warning: 'a' is already set on line 1; this value wins"},
        {"glBegin gl_qauds\nglEnd", "1:9: error: 'gl_qauds' is not a primitive; did you mean 'gl_quads'?"},
        {"glBegin gl_lines", "1:1: warning: this glBegin has no glEnd"},
        {"glVertex 0 0", "1:1: warning: glVertex is outside glBegin and glEnd, so it is skipped"},
        {"Keytimes a 0 1",
         "1:1: error: Keytimes must follow the Program whose uniform it animates, or its Variable"},
        {"Program P\nKeytimes a 0 1 2",
         "2:16: error: Keytimes takes pairs of seconds and value, and a value is missing"},
        {"Program P\nKeytimes a 2 1 1 5", "2:16: error: this key must be later than the one at 2 seconds"},
        {"Program P\nKeytimes a 0 1 1 [1 2]",
         "2:18: error: this value must have as many numbers as the first key's"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_EQ(complaints(text), message) << text;
}

/// Whatever the text, every index is in range and every diagnostic has a line.
bool builds_soundly(const std::string& text) {
    Diagnostics diagnostics;
    const scene::Scene scene = scene::build_scene(make_source("a.glib", text), diagnostics);
    const auto refers_within = [&](const scene::Draw& draw) {
        return draw.program < scene.programs.size() && draw.pass < scene.passes.size() &&
               draw.textures_named <= scene.textures.size();
    };
    return std::ranges::all_of(scene.draws, refers_within) &&
           std::ranges::all_of(diagnostics.all(),
                               [](const Diagnostic& problem) { return problem.where.line() > 0; });
}

TEST(BuildScene, GuessesASlidersMaximumInDecimals) {
    for (const auto& [slider, max] : {std::pair{"<.1 4.>", 7.9},
                                      {"<-1000.1 -500>", .1},
                                      {"<.1 .2>", 1.1},
                                      {"<1e8 1e8>", 100000001},
                                      {"<0 1e30>", 2e30}}) {
        Diagnostics diagnostics;
        const scene::Scene scene =
            scene::build_scene(make_source("a.glib", std::string("Program P u ") + slider), diagnostics);
        EXPECT_EQ(scene.programs.back().parameters.at(0).max, max) << slider;
    }
}

TEST(BuildScene, SurvivesEveryTruncation) {
    for (const char* name :
         {"scenes/oval-keytimes.glib", "tests/pictures/conformance/scenes/values-as-typed.glib",
          "tests/pictures/conformance/scenes/render-to-two-textures.glib"}) {
        const std::string text = contents_of(project_file(name));
        ASSERT_FALSE(text.empty()) << name;
        for (std::size_t length = 0; length <= text.size(); ++length)
            ASSERT_TRUE(builds_soundly(text.substr(0, length))) << name << " cut at " << length;
    }
}

TEST(BuildScene, SurvivesRandomCommandsAndArguments) {
    const std::vector<std::string> commands(glib::command_names().begin(), glib::command_names().end());
    const std::vector<std::string> arguments{"0", "1", "-2.5", "1e30", "<",  ">", "{", "}",  "[",
                                             "]", ",", "\\",   "\"",   "#+", "a", "?", "on", "gl_quads"};
    EXPECT_TRUE(rc::check([&] {
        std::string text;
        for (int lines = *rc::gen::inRange(1, 30); lines > 0; --lines) {
            text += *rc::gen::elementOf(commands);
            for (int words = *rc::gen::inRange(0, 10); words > 0; --words)
                text += " " + *rc::gen::elementOf(arguments);
            text += "\n";
        }
        RC_ASSERT(builds_soundly(text));
    }));
}

} // namespace
} // namespace glibview::test
