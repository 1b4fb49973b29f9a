#include "window/window_fixture.hpp"

namespace glibview::test {
namespace {

/// One pixel for each frame, as 'r' or 'g' by which is the greater in the middle, with repeats left out.
std::string colors_in(const Path& video) {
    const std::string rgb = run_process({{"ffmpeg", "-i", to_utf8(video), "-vf", "crop=8:8,scale=1:1", "-f",
                                          "rawvideo", "-pix_fmt", "rgb24", "-"}})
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

} // namespace
} // namespace glibview::test
