#include "window/window_fixture.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace glibview::test {
namespace {

/// One pixel for each frame, as 'r' or 'g' by which is the greater in the middle, with repeats left out.
std::string colors_in(const Path& video) {
    const std::string rgb = system::run_process({{"ffmpeg", "-i", to_utf8(video), "-vf", "crop=8:8,scale=1:1",
                                                  "-f", "rawvideo", "-pix_fmt", "rgb24", "-"}})
                                .output;
    std::string colors;
    for (std::size_t at = 0; at + 2 < rgb.size(); at += 3) {
        const char color =
            static_cast<std::uint8_t>(rgb[at]) > static_cast<std::uint8_t>(rgb[at + 1]) ? 'r' : 'g';
        if (!colors.ends_with(color))
            colors += color;
    }
    return colors;
}

TEST_F(Window, ARecordingFollowsTheUserAndOutlastsQuitting) {
    folder.write("square.mp4", "mine");
    start({"square.glib", "--size=201x200"});
    desktop->wait_for(red, plenty);
    press("v");
    desktop->wait_for(red, plenty);
    desktop->drag(knob().centre(), {290, 0});
    desktop->wait_for(green, plenty);
    press("v");
    ASSERT_TRUE(eventually([&] { return file_names().contains("square-2.mp4"); }));
    EXPECT_EQ(colors_in(folder / "square-2.mp4"), "rg");
    EXPECT_EQ(folder.read("square.mp4"), "mine");

    desktop->wait_for(green, plenty);
    press("v");
    quit();
    EXPECT_EQ(colors_in(folder / "square-3.mp4"), "g");
}

class Recorded : public Window {
protected:
    /// Starts the window in a process group of its own, as a shell does, and records red and then green.
    void record(const std::string& scene) {
        environment = {{"TMPDIR", to_utf8(temporary.path())}, {"HOME", to_utf8(home.path())}};
        launcher = {"setsid"};
        start({scene, "--size=200x200"});
        desktop->wait_for(red, plenty);
        press("v");
        ASSERT_TRUE(eventually([&] { return !std::filesystem::is_empty(temporary.path()); }));
        desktop->wait_for(red, plenty);
        desktop->drag(knob().centre(), {290, 0});
        desktop->wait_for(green, plenty);
    }

    ScratchFolder temporary;
    ScratchFolder home;
};

class Signalled : public Recorded, public testing::WithParamInterface<int> {};

TEST_P(Signalled, TheRecordingIsSavedAndNamed) {
    record("square.glib");
    kill(-std::stoi(desktop->xdotool("search --class glibview getwindowpid")), GetParam());
    const system::ProcessResult end = program->finish();
    program.reset();
    EXPECT_EQ(end.signal, GetParam());
    EXPECT_THAT(end.errors, testing::HasSubstr(to_utf8(folder / "square.mp4")));
    EXPECT_EQ(colors_in(folder / "square.mp4"), "rg");
    EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
}

INSTANTIATE_TEST_SUITE_P(Window, Signalled, testing::Values(SIGINT, SIGTERM, SIGHUP));

TEST_F(Recorded, ARecordingFollowsItsRenamedFolder) {
    for (const std::string name : {"square.glib", "square.vert", "square.frag"})
        folder.write("work/" + name, folder.read(name));
    record("work/square.glib");
    std::filesystem::rename(folder / "work", folder / "final");
    press("v");
    ASSERT_TRUE(errors_mention("saved in '" + to_utf8(folder / "final" / "square.mp4")));
    EXPECT_EQ(colors_in(folder / "final" / "square.mp4"), "rg");
}

} // namespace
} // namespace glibview::test
