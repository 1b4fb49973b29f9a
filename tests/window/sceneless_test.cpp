#include "support/program.hpp"
#include "window/window_fixture.hpp"

namespace glibview::test::sceneless {
namespace {

using LooseShaders = Window;

TEST_F(LooseShaders, TakeADroppedModelAndAreSavedAsASceneWithTheirValues) {
    std::filesystem::remove(folder / "square.glib");
    folder.write("sliver.obj", "v 0 0 0\nv 8 0 0\nv 8 2 0\nv 0 2 0\nf 1 2 3 4\n");
    paint("vec3(0., step(.9, uMix), step(uMix, .9))");
    start({"square.vert"});
    desktop->wait_for(blue, plenty);
    desktop->drag(knob().centre(), {290, 0});
    const Patch ball = desktop->wait_for(green, plenty);
    EXPECT_NEAR(ball.size().x, ball.size().y, 2);

    desktop->drop(std::stoul(desktop->xdotool("search --class glibview")), {folder / "sliver.obj"});
    ASSERT_TRUE(eventually([&] { return desktop->find(green).size().y < ball.size().y / 2; }));
    desktop->wait_for(green, plenty);
    press("ctrl+s");
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
    const Pixels picture = render(folder / "square.glib", {"--size=40x40", "--strict"});
    EXPECT_EQ(picture.at(30, 20), glm::ivec3(0, 255, 0));
    EXPECT_EQ(picture.at(20, 28), picture.at(0, 0));
}

} // namespace
} // namespace glibview::test::sceneless
