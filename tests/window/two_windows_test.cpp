#include "window/window_fixture.hpp"

namespace glibview::test {
namespace {

TEST_F(Window, TwoWindowsOnOneSceneKeepEachOthersValues) {
    const ScratchFolder state;
    environment["XDG_STATE_HOME"] = to_utf8(state.path());
    folder.write("square.glib", replaced(square_scene, "1.>", "1.> uBlue <false>"));
    paint("vec3(1. - uMix, uMix, uBlue)", "uniform bool uBlue;");
    start();
    desktop->wait_for(red, plenty);
    const Patch slider = knob();

    // The second window has a screen of its own, so that neither covers the other.
    const Desktop other_desktop;
    system::ProcessSpec process_spec{{GLIBVIEW_PROGRAM, "square.glib"}, environment, folder.path()};
    process_spec.environment.merge(other_desktop.environment());
    system::ChildProcess other(process_spec);
    other_desktop.wait_for(red, plenty);

    desktop->drag(slider.centre(), {290, 0});
    desktop->wait_for(green, plenty);
    other_desktop.click(slider.centre() + glm::ivec2(0, 30));
    other_desktop.wait_for(magenta, plenty);
    other_desktop.xdotool("key ctrl+q");
    EXPECT_TRUE(other.finish().succeeded());
    quit();

    start();
    constexpr Rgb cyan = 0x00FFFF;
    EXPECT_GE(desktop->wait_for(cyan, plenty).count, plenty);
}

} // namespace
} // namespace glibview::test
