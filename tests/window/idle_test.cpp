#include "window/window_fixture.hpp"

#include "system/disk.hpp"

#include <fstream>

namespace glibview::test {
namespace {

/// Whether the thread that draws comes to rest, and is then not woken for fifty looks in a row.
bool falls_asleep(const Desktop& desktop) {
    const Path status =
        to_path("/proc/" + desktop.xdotool("search --class glibview getwindowpid") + "/status");
    std::string before;
    int unchanged = 0;
    return eventually([&] {
        std::ifstream file(status);
        std::string switches;
        for (std::string line; std::getline(file, line);)
            switches += line.find("ctxt_switches") != std::string::npos ? line : "";
        unchanged = !switches.empty() && std::exchange(before, switches) == switches ? unchanged + 1 : 0;
        return unchanged == 50;
    });
}

TEST_F(Window, AStillSceneDrawsNoFrames) {
    start();
    desktop->drag(knob().centre(), {290, 0});
    desktop->wait_for(green, plenty);
    EXPECT_TRUE(falls_asleep(*desktop));
}

TEST_F(Window, AMinimisedWindowDrawsNoFramesAndCatchesUpAfterwards) {
    desktop.emplace();
    const system::ChildProcess manager(
        {{"openbox", "--sm-disable", "--startup", "touch '" + to_utf8(folder / "managed") + "'"},
         desktop->environment()});
    ASSERT_TRUE(eventually([&] { return system::disk().stamp(folder / "managed").exists; }));
    paint("vec3(1., 0., step(2., Timer))", "uniform float Timer;");
    start();
    desktop->wait_for(red, plenty);
    desktop->xdotool("search --class glibview windowminimize");
    ASSERT_TRUE(disappears(red));
    EXPECT_TRUE(falls_asleep(*desktop));

    paint("vec3(0., 0., 1.)");
    desktop->xdotool("search --class glibview windowactivate --sync");
    desktop->wait_for(blue, plenty);
    quit();
}

} // namespace
} // namespace glibview::test
