#include "window/window_fixture.hpp"

namespace glibview::test {
namespace {

TEST_F(Window, AVariablesSliderMovesAShapeAndIsUndoneAndSaved) {
    const std::string scene =
        "Variable uMix <0 0 1>\nOrtho -2 2 -2 2\nLookAt 0 0 3  0 0 0  0 1 0\nVertex square.vert\n"
        "Fragment square.frag\nProgram Square\nTranslate $uMix 0 0\nQuadXY 0 .5\n";
    folder.write("square.glib", scene);
    start();
    const Patch before = desktop->wait_for(red, plenty);
    desktop->drag(knob().centre(), {290, 0});
    const Patch after = desktop->wait_for(green, plenty);
    EXPECT_NEAR(after.centre().x, 2 * before.max.x - before.centre().x, 4); // Its own width further.
    press("ctrl+z");
    desktop->wait_for(red, plenty);
    press("ctrl+shift+z");
    desktop->wait_for(green, plenty);
    press("ctrl+s");
    EXPECT_TRUE(eventually([&] { return folder.read("square.glib") != scene; }));
    EXPECT_EQ(folder.read("square.glib"), replaced(scene, "<0 0 1>", "<0 1 1>"));
}

} // namespace
} // namespace glibview::test
