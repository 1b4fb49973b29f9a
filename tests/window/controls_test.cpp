#include "window/window_fixture.hpp"

#include <fmt/format.h>

namespace glibview::test {
namespace {

/// Further than any slider is long.
constexpr glm::ivec2 to_the_end{290, 0};

TEST_F(Window, DraggingASliderChangesThePicture) {
    start();
    const Patch before = desktop->wait_for(red, plenty);
    desktop->drag(knob().centre(), to_the_end);
    const Patch after = desktop->wait_for(green, plenty);
    EXPECT_EQ(after.count, before.count);
    EXPECT_TRUE(title_becomes("square.glib* - glibview"));
}

TEST_F(Window, ATypedValueIsUsedAndResetTakesItBack) {
    start();
    const glm::ivec2 row_end{desktop->wait_for(ui::colors::panel).max.x, knob().centre().y};
    desktop->click(row_end - glm::ivec2(75, 0));
    desktop->enter("0.2");
    desktop->wait_for(0xCC3300, plenty);
    desktop->click(row_end - glm::ivec2(28, 0));
    desktop->wait_for(red, plenty);
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
}

TEST_F(Window, EscapeAndWhatIsNoNumberLeaveAValueAlone) {
    start();
    const glm::ivec2 field{desktop->wait_for(ui::colors::panel).max.x - 75, knob().centre().y};
    desktop->click(field);
    press("1 Escape");
    desktop->click(field - glm::ivec2(20, 0));
    desktop->enter("0,5");
    press("w"); // This key's effect shows that all the keys before it have been handled.
    EXPECT_TRUE(
        eventually([&] { return desktop->find(red).count > 0 && desktop->find(red).count < plenty; }));
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
}

TEST_F(Window, AFullDiskLeavesTheSceneAndAnEarlierHardcopyWhole) {
    // With this limit on the size of files, every write fails as it does on a full disk.
    launcher = {"sh", "-c", R"(trap '' XFSZ; ulimit -f 0; exec "$@")", "sh"};
    environment["MESA_SHADER_CACHE_DISABLE"] = "true";
    folder.write("earlier.png", "mine");
    start();
    desktop->drag(knob().centre(), to_the_end);
    desktop->wait_for(green, plenty);
    press("ctrl+s");
    EXPECT_TRUE(errors_mention("cannot write 'square.glib'"));
    open_form("ctrl+p");
    desktop->enter("earlier.png");
    confirm_replacing();
    EXPECT_TRUE(errors_mention("earlier.png'"));
    press("Escape");
    desktop->wait_for(green, plenty);
    EXPECT_EQ(folder.read("square.glib"), square_scene);
    EXPECT_EQ(folder.read("earlier.png"), "mine");
    EXPECT_EQ(file_names(),
              (std::set<std::string>{"earlier.png", "square.frag", "square.glib", "square.vert"}));
}

TEST_F(Window, SaveToFileChangesOnlyTheValue) {
    start();
    desktop->drag(knob().centre(), to_the_end);
    desktop->wait_for(green, plenty);
    press("ctrl+s");
    const std::string expected = replaced(square_scene, "0.0,", "1,");
    EXPECT_TRUE(eventually([&] { return folder.read("square.glib") != square_scene; }));
    EXPECT_EQ(folder.read("square.glib"), expected);
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
    desktop->wait_for(green, plenty);
}

TEST_F(Window, SaveToFileTakesAValueThatIsStillBeingTyped) {
    start();
    desktop->click({desktop->wait_for(ui::colors::panel).max.x - 75, knob().centre().y});
    press("period 2 ctrl+s");
    EXPECT_TRUE(eventually([&] { return folder.read("square.glib") != square_scene; }));
    EXPECT_EQ(folder.read("square.glib"), replaced(square_scene, "0.0,", "0.2,"));
}

TEST_F(Window, SaveToFileWorksTwiceWhileAShaderIsBroken) {
    start();
    const glm::ivec2 field{desktop->wait_for(ui::colors::panel).max.x - 75, knob().centre().y};
    paint("unknown");
    ASSERT_TRUE(title_becomes("square.glib - 1 error - glibview"));
    for (const int shift : {0, 20}) {
        const std::string value = shift == 0 ? "0.25" : "0.75";
        desktop->click(field - glm::ivec2(shift, 0));
        desktop->enter(value);
        press("ctrl+s");
        EXPECT_TRUE(eventually(
            [&] { return folder.read("square.glib") == replaced(square_scene, "0.0,", value + ","); }));
    }
}

TEST_F(Window, ACommaTypedInAVectorsFieldIsItsDecimalPoint) {
    folder.write("square.glib", replaced(square_scene, "uMix <0.  0.0,  1.>", "uMix <0 0 1> uShift [0 0]"));
    paint("vec3(1., uShift)", "uniform vec2 uShift;");
    start();
    desktop->click(knob().centre() + glm::ivec2(40, 30));
    desktop->enter("0,2");
    desktop->wait_for(0xFF3300, plenty);
}

TEST_F(Window, SaveToFileRefusesAFileThatHasChanged) {
    start();
    desktop->drag(knob().centre(), to_the_end);
    const std::string edited = std::string(square_scene) + "\nSphear 1\n";
    folder.write("square.glib", edited);
    ASSERT_TRUE(title_becomes("square.glib* - 1 error - glibview"));
    press("ctrl+s");
    EXPECT_TRUE(errors_mention("not saved: square.glib has changed"));
    EXPECT_EQ(folder.read("square.glib"), edited);
}

TEST_F(Window, AUniformThatNothingSetsHasAControlAndIsSaved) {
    const std::string bare = replaced(square_scene, "  \\\r\n\tuMix <0.  0.0,  1.>", " # none");
    folder.write("square.glib", bare);
    start();
    desktop->drag(knob().centre(), to_the_end);
    desktop->wait_for(green, plenty);
    press("ctrl+s");
    EXPECT_TRUE(eventually([&] { return folder.read("square.glib") != bare; }));
    EXPECT_EQ(folder.read("square.glib"), replaced(bare, " # none", " uMix 1 # none"));
}

TEST_F(Window, ACheckboxAndAColourPickerSetTheirUniforms) {
    folder.write("square.glib",
                 replaced(square_scene, "uMix <0.  0.0,  1.>", "uTint {0 0 1} uOn <false> uMix 0"));
    paint("uOn ? uTint.rbg : uTint.bgr", "uniform vec3 uTint; uniform bool uOn;");
    start();
    desktop->wait_for(red, plenty);
    const Patch swatch = desktop->wait_for(blue, 1000);
    desktop->click({swatch.min.x + 10, swatch.max.y + 18});
    desktop->wait_for(green, plenty);

    desktop->click(swatch.min + 10);
    ASSERT_TRUE(eventually([&] { return desktop->find(ui::colors::raised).max.y > swatch.max.y + 200; }));
    const glm::ivec2 picker{desktop->find(ui::colors::raised).min.x, swatch.min.y};
    EXPECT_LT(picker.x, swatch.min.x - 250) << "it stands beside the controls, not over them";
    desktop->click(picker + glm::ivec2(60, 120));
    EXPECT_TRUE(eventually([&] { return desktop->find(green).count < plenty; }));
    press("ctrl+s");
    EXPECT_TRUE(
        eventually([&] { return folder.read("square.glib").find("uOn <true>") != std::string::npos; }));
    EXPECT_EQ(folder.read("square.glib").find("{0 0 1}"), std::string::npos);
}

TEST_F(Window, AKeyedSliderFollowsItsCurveUntilItIsGrabbed) {
    // The second step of the clock reaches the last key.
    folder.write("square.glib", replaced(square_scene, "QuadXY", "Keytimes uMix 0 0  .017 0  .03 1\nQuadXY"));
    start({"square.glib", "--time", "0"});
    desktop->wait_for(red, plenty);
    const int right_before = knob().max.x;
    press("Right Right");
    desktop->wait_for(green, plenty);
    const Patch knobs = knob(); // The slider's, and the clock's below it to the left.
    EXPECT_GT(knobs.max.x, right_before + 100);

    desktop->click({knobs.max.x - 5, knobs.min.y + 5});
    ASSERT_TRUE(title_becomes("square.glib* - glibview"));
    press("Home");
    desktop->click({desktop->find(ui::colors::panel).max.x - 28, knobs.min.y + 5});
    desktop->wait_for(red, plenty);
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
}

TEST_F(Window, TheClockRunsOnlyWhilePlaying) {
    paint("Timer < .0001 ? vec3(0., 0., 1.) : vec3(1., 1., 0.)", "uniform float Timer;");
    folder.write("square.glib", replaced(square_scene, "QuadXY", "Timer 1000\nQuadXY"));
    start({"square.glib", "--time", "0"});
    desktop->wait_for(blue, plenty);
    press("space");
    desktop->wait_for(yellow, plenty);
    press("space Home");
    EXPECT_GE(desktop->wait_for(blue, plenty).count, plenty);
}

TEST_F(Window, SetOnTheCommandLineMovesTheSlider) {
    start({"square.glib", "--set", "uMix=1"});
    desktop->wait_for(green, plenty);
    desktop->drag(knob().centre(), -to_the_end);
    EXPECT_GE(desktop->wait_for(red, plenty).count, plenty);
}

TEST_F(Window, AUniformSetOnTheCommandLineIsNotCalledUnset) {
    paint("vec3(uMix, uGreen, 0.)", "uniform float uGreen;");
    start({"square.glib", "--set", "uGreen=1"});
    desktop->wait_for(green, plenty);
    EXPECT_EQ(desktop->find(ui::colors::warning).count, 0);
    paint("vec3(uMix, uGreen, uBlue)", "uniform float uGreen, uBlue;");
    EXPECT_GT(desktop->wait_for(ui::colors::warning).count, 0);
}

class Pointer : public Window, public testing::WithParamInterface<int> {};

TEST_P(Pointer, IsWhereTheShaderSeesIt) {
    desktop.emplace(glm::ivec2(1700, 1000), GetParam());
    folder.write("spot.frag", "uniform vec2 u_mouse, u_resolution;\n"
                              "void main() {\n"
                              "    bool spot = distance(gl_FragCoord.xy, u_mouse) < .5;\n"
                              "    bool last = gl_FragCoord.xy + .5 == u_resolution;\n"
                              "    gl_FragColor = vec4(spot, last, !spot && !last, 1.);\n"
                              "}\n");
    start({"spot.frag"});
    const Patch view = desktop->wait_for(blue, plenty);
    EXPECT_EQ(desktop->wait_for(green).min, glm::ivec2(view.max.x, view.min.y));
    const glm::ivec2 target = view.min + glm::ivec2(123, 45);
    desktop->xdotool(fmt::format("mousemove {} {}", target.x, target.y));
    EXPECT_TRUE(eventually([&] { return desktop->find(red).min == target; }));
    EXPECT_EQ(desktop->find(red).count, 1);
}

INSTANTIATE_TEST_SUITE_P(AtDotsPerInch, Pointer, testing::Values(96, 192));

} // namespace
} // namespace glibview::test
