#include "support/program.hpp"
#include "window/window_fixture.hpp"

namespace glibview::test {
namespace {

TEST_F(Window, APresetKeepsTheViewAndTheValuesForRenderAndForItsButton) {
    start();
    const Patch before = desktop->wait_for(red, plenty);
    const glm::ivec2 first_row = knob().centre() + glm::ivec2(30, -30);
    desktop->drag(knob().centre(), {290, 0});
    desktop->drag(before.centre(), {-before.size().x / 2 - 9, 0}, 3);
    desktop->wait_for(green, plenty);
    ASSERT_TRUE(eventually([&] { return desktop->find(green).max.x < before.centre().x; }));
    const Patch moved = desktop->wait_for(green, plenty);
    open_form("k");
    desktop->enter("to the left");
    ASSERT_TRUE(eventually([&] { return folder.read("square.glib") != square_scene; }));
    EXPECT_TRUE(folder.read("square.glib").starts_with(square_scene));

    const Pixels picture = render(folder / "square.glib", {"--preset=to the left", "--size=40x40"});
    EXPECT_EQ(picture.at(5, 20), glm::ivec3(0, 255, 0));
    EXPECT_NE(picture.at(25, 20), glm::ivec3(0, 255, 0));

    ASSERT_TRUE(eventually([&] { return knob().centre().y > first_row.y + 45; })); // The button has come.
    press("ctrl+z ctrl+z");
    desktop->wait_for(red, plenty);
    desktop->click(first_row);
    EXPECT_EQ(desktop->wait_for(green, plenty).centre(), moved.centre());
}

TEST_F(Window, OpensWithThePresetThatIsNamed) {
    folder.write("square.glib", std::string(square_scene) + "\n#+ Preset go\n#+ PresetValue uMix = 1\n");
    start({"square.glib", "--preset=go"});
    EXPECT_GE(desktop->wait_for(green, plenty).count, plenty);
}

} // namespace
} // namespace glibview::test
