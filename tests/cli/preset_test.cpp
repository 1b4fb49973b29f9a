#include "support/program.hpp"

#include <gmock/gmock.h>

namespace glibview::test::presets {
namespace {

using testing::HasSubstr;

/// presets-1.glib is a sample of the stored form, and stays as it is.
class Presets : public testing::Test {
protected:
    Presets() {
        folder.write("tint.frag",
                     "uniform float uLevel, u_time;\nuniform vec4 uColor;\n"
                     "void main() { gl_FragColor = vec4(uLevel, uColor.g, u_time / 10., 1.); }\n");
    }

    ScratchFolder folder;
    Path scene = folder.write("a.glib", contents_of(project_file("tests/cli/presets-1.glib")));
};

TEST_F(Presets, DoNothingUntilOneIsChosen) {
    EXPECT_EQ(render(scene, {"--strict"}).at(8, 8), glm::ivec3(0));
}

TEST_F(Presets, GiveTheViewTheValuesAndTheClock) {
    const Pixels picture = render(scene, {"--preset", "close UP", "--strict"});
    EXPECT_EQ(picture.at(4, 4), glm::ivec3(51, 255, 102));
    EXPECT_EQ(picture.at(4, 12), glm::ivec3(153, 255, 102));
    EXPECT_EQ(picture.at(8, 8), glm::ivec3(255));
}

TEST_F(Presets, AreOverriddenByOtherOptions) {
    EXPECT_EQ(render(scene, {"--preset=Close up", "--set=uLevel=1", "--time=0"}).at(4, 4),
              glm::ivec3(255, 255, 0));
}

TEST_F(Presets, SetVariablesEvenThoseThatALoopIsMadeFrom) {
    folder.write("a.glib", "WindowSize 16 16\nOrtho -1 1 -1 1\nLookAt 0 0 3 0 0 0 0 1 0\n"
                           "Variable uLevel <0 0 1>\nVariable rows 1\nFragment tint.frag\nProgram P\n"
                           "For i 1 $rows\nQuadXY 0 .25\nTranslate 0 .5 0\nEndFor\n"
                           "#+ Preset two\n#+ PresetValue rows = 2\n#+ PresetValue uLevel = 1\n"
                           "#+ PresetValue uColor = 0 1 0 1\n");
    // The run uses --strict, since the preset sets a uniform that nothing else sets.
    EXPECT_EQ(render(scene, {"--preset=two", "--strict"}).at(8, 12), glm::ivec3(255, 255, 0));
    const Pixels one_row = render(scene, {"--preset=two", "--set=rows=1"});
    EXPECT_EQ(one_row.at(8, 8), glm::ivec3(255, 255, 0));
    EXPECT_EQ(one_row.at(8, 12), one_row.at(0, 0));
}

TEST_F(Presets, AnOrbitStartsFromTheirView) {
    run_glibview(
        {"render", "a.glib", "-o", "f%d.png", "--preset=Close up", "--orbit", "--duration=1", "--fps=2"},
        folder.path());
    run_glibview({"render", "a.glib", "-o", "still.png", "--preset=Close up"}, folder.path());
    EXPECT_NE(folder.read("still.png"), "");
    EXPECT_EQ(folder.read("f1.png"), folder.read("still.png"));
}

TEST_F(Presets, SayWhatIsMissing) {
    const system::ProcessResult stale =
        run_glibview({"render", "a.glib", "-o", "a.png", "--preset=wires"}, folder.path());
    EXPECT_EQ(stale.exit_code, 0);
    EXPECT_THAT(stale.errors,
                HasSubstr("a.glib:25:6: warning: this value of the preset 'wires' is left out"));
    const system::ProcessResult unknown =
        run_glibview({"render", "a.glib", "-o", "a.png", "--preset=far"}, folder.path());
    EXPECT_EQ(unknown.exit_code, 2);
    EXPECT_THAT(unknown.errors, HasSubstr("no preset 'far'; it has 'Close up', 'wires'"));
}

} // namespace
} // namespace glibview::test::presets
