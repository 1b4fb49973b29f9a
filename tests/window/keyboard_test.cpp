#include "window/window_fixture.hpp"

namespace glibview::test {
namespace {

TEST_F(Window, TheKeyboardGoesFromTheSceneToASliderAndBack) {
    start();
    const Patch square = desktop->wait_for(red, plenty);
    // The first Tab enters the panel. The slider comes after its four tabs and the Program's name.
    for (int stop = 0; stop < 6; ++stop)
        press("Tab");
    press("End");
    EXPECT_EQ(desktop->wait_for(green, plenty).count, square.count);
    press("shift+Left");
    desktop->wait_for(0x03FC00, square.count); // The slider has taken the key, so the scene has not turned.
    press("Escape shift+Right shift+Right shift+Right shift+Right");
    EXPECT_TRUE(eventually([&] { return desktop->find(0x03FC00).size().x < square.size().x - 10; }));
}

} // namespace
} // namespace glibview::test
