#include "support/decode_video.hpp"
#include "support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <set>
#include <thread>

namespace glibview::test::video {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Video : public testing::Test {
protected:
    /// The scene's red is the clock in tens of seconds, its green uLevel and its blue uStep.
    Video() {
        folder.write(
            "a.frag",
            "#version 330 compatibility\nuniform float u_time, uLevel, uFixed;\nuniform int uStep;\n"
            "void main() { gl_FragColor = vec4(vec3(10. * u_time, uLevel, uStep) / 255., uFixed); }\n");
        folder.write("a.glib",
                     "WindowSize 15 9\nTimer 2\nOrtho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\nFragment a.frag\n"
                     "Program P uLevel <100 120 200> uStep <1 2 3> uFixed 1\nQuadXY 0 2\n");
        std::filesystem::create_directory(folder / "out");
    }

    system::ProcessSpec process_spec(const std::string& output, std::vector<std::string> options) const {
        options.insert(options.begin(), {GLIBVIEW_PROGRAM, "render", "a.glib", "-o", "out/" + output});
        const std::string drafts = to_utf8(temporary.path());
        return {options, {{"TMPDIR", drafts}, {"TMP", drafts}}, folder.path()};
    }

    system::ProcessResult record(const std::string& output, std::vector<std::string> options) const {
        return system::run_process(process_spec(output, std::move(options)));
    }

    std::vector<Pixels> frames(std::vector<std::string> options) const {
        const system::ProcessResult result = record("f-%04d.png", std::move(options));
        EXPECT_EQ(result.exit_code, 0) << result.errors;
        std::vector<Pixels> pictures;
        for (const std::string& name : outputs()) {
            pictures.push_back(read_pixels(folder / "out" / name));
            std::filesystem::remove(folder / "out" / name);
        }
        return pictures;
    }

    /// One channel of the middle pixel of each frame.
    static std::vector<int> channel(const std::vector<Pixels>& pictures, int index) {
        std::vector<int> values;
        values.reserve(pictures.size());
        for (const Pixels& picture : pictures)
            values.push_back(picture.at(picture.size.x / 2, picture.size.y / 2)[index]);
        return values;
    }

    std::set<std::string> outputs() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder / "out"))
            names.insert(to_utf8(entry.path().filename()));
        return names;
    }

    ScratchFolder folder;
    ScratchFolder temporary;
};

TEST_F(Video, TheClockTakesFixedStepsThroughTheTimersPeriod) {
    EXPECT_THAT(channel(frames({"--fps=2"}), 0), ElementsAre(0, 5, 10, 15));
    EXPECT_THAT(channel(frames({"--fps=10", "--duration=0.3", "--time=1"}), 0), ElementsAre(10, 11, 12));
    EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
}

TEST_F(Video, ASweepGoesFromEndToEnd) {
    const auto pictures = frames({"--sweep=uLevel", "--fps=5", "--duration=1", "--set=uStep=3"});
    EXPECT_THAT(channel(pictures, 1), ElementsAre(100, 125, 150, 175, 200));
    EXPECT_THAT(channel(pictures, 2), testing::Each(3));
}

TEST_F(Video, SweepAllTakesEachSliderInTurn) {
    const auto pictures = frames({"--sweep=all", "--fps=3"});
    EXPECT_THAT(channel(pictures, 1), ElementsAre(100, 150, 200, 120, 120, 120));
    EXPECT_THAT(channel(pictures, 2), ElementsAre(2, 2, 2, 1, 2, 3));
}

TEST_F(Video, AnOrbitShowsEachSideOnce) {
    folder.write("a.frag", "#version 330 compatibility\nin vec3 vNormal;\n"
                           "void main() { gl_FragColor = vec4(.4 + .4 * vNormal, 1.); }\n");
    folder.write("a.vert", "#version 330 compatibility\nout vec3 vNormal;\n"
                           "void main() { vNormal = gl_Normal; gl_Position = ftransform(); }\n");
    folder.write(
        "a.glib",
        "WindowSize 9 9\nLookAt 0 1 5 0 0 0 0 1 0\nVertex a.vert\nFragment a.frag\nProgram P\nBox\n");
    const auto pictures = frames({"--orbit", "--fps=4", "--duration=1"});
    EXPECT_THAT(channel(pictures, 0), ElementsAre(102, 0, 102, 204));
    EXPECT_THAT(channel(pictures, 2), ElementsAre(204, 102, 0, 102));
}

TEST_F(Video, AnAnimatedSceneFeedsEachFrameToTheNext) {
    const std::string head =
        "#version 330 compatibility\nuniform sampler2D uLast;\nvoid main() { gl_FragColor = ";
    folder.write("add.frag", head + "vec4(texture(uLast, vec2(.5)).rgb + 10. / 255., 1.); }\n");
    folder.write("copy.frag", head + "vec4(texture(uLast, vec2(.5)).rgb, 1.); }\n");
    folder.write("a.glib",
                 "WindowSize 8 8\nAnimate\nOrtho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\nDepthTest off\n"
                 "Texture2D 4 8 8\nTexture2D 5 8 8\n"
                 "RenderToTexture 5\nFragment add.frag\nProgram Add uLast 4\nQuadXY\n"
                 "RenderToTexture 4\nFragment copy.frag\nProgram Keep uLast 5\nQuadXY\n"
                 "RenderToTexture\nProgram Show uLast 5\nQuadXY\n");
    EXPECT_THAT(channel(frames({"--fps=3", "--duration=1"}), 0), ElementsAre(10, 20, 30));
}

TEST_F(Video, LabelsFollowTheValuesInTheTopLeftCorner) {
    const auto pictures =
        frames({"--labels", "--sweep=uStep", "--size=200x100", "--fps=1", "--set=uLevel=0"});
    ASSERT_EQ(pictures.size(), 2);
    const auto lettering = [](const Pixels& picture) {
        std::vector<int> pixels;
        for (int i = 0; i < picture.size.x * picture.size.y; ++i) {
            if (picture.at(i % picture.size.x, i / picture.size.x).g > 128)
                pixels.push_back(i);
        }
        return pixels;
    };
    EXPECT_THAT(lettering(pictures[0]), testing::Each(testing::Gt(200 * 50)));
    EXPECT_NE(lettering(pictures[0]), lettering(pictures[1]));
    EXPECT_EQ(frames({"--labels", "--size=200x100", "--fps=1"}).at(0),
              render(folder / "a.glib", {"--labels", "--size=200x100"}));
}

TEST_F(Video, ASweepMarksWhatIsChangingAndTakesACheckbox) {
    folder.write("a.glib", "WindowSize 200 100\nOrtho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\nFragment a.frag\n"
                           "Program P uLevel <100 120 200> uStep <false> uFixed 1\nQuadXY 0 2\n");
    const auto pictures = frames({"--labels", "--sweep=all", "--fps=4", "--duration=1"});
    EXPECT_THAT(channel(pictures, 2), ElementsAre(0, 0, 0, 1));
    std::vector<std::string> marks;
    marks.reserve(pictures.size());
    for (const Pixels& picture : pictures)
        marks.push_back(fmt::format("{:d}{:d}", picture.at(6, 90).r == 200, picture.at(6, 76).r == 200));
    EXPECT_THAT(marks, ElementsAre("10", "10", "01", "01"));
}

TEST_F(Video, AStripIsALabelledRowOfStillsForEachSweep) {
    const Pixels strip = render(folder / "a.glib", {"--sweep=all", "--strip=3", "--size=100x60"});
    ASSERT_EQ(strip.size, glm::ivec2(300, 120));
    for (int still = 0; still < 3; ++still) {
        EXPECT_EQ(strip.at(100 * still + 50, 70), glm::ivec3(0, 100 + 50 * still, 2));
        EXPECT_EQ(strip.at(100 * still + 50, 10), glm::ivec3(0, 120, 1 + still));
        EXPECT_LT(strip.at(100 * still + 6, 50).g, 60) << "the label's ground";
    }
}

TEST_F(Video, TransparencyIsWhatLetsTheBackgroundShow) {
    folder.write("a.glib", "WindowSize 48 16\nOrtho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\nBackground 1 0 1\n"
                           "Lighting off\nColor 0 0 0\nQuadXY\nTranslate 2 0 0\nColor 0 1 0 .5\nQuadXY\n");
    for (const auto& [name, decoder, slack] : {std::tuple{"a.png", "png", 1}, {"a.webm", "libvpx-vp9", 10}}) {
        std::vector<std::string> options{"--transparent", "--duration=.1"};
        options.resize(slack == 1 ? 1 : 2);
        ASSERT_EQ(record(name, options).exit_code, 0);
        const std::string rgba =
            system::run_process({{"ffmpeg", "-c:v", decoder, "-i", to_utf8(folder / "out" / name), "-f",
                                  "rawvideo", "-pix_fmt", "rgba", "-"}})
                .output;
        const auto byte = [&](int x, int channel) {
            return static_cast<std::uint8_t>(rgba.at(4 * (8 * 48 + x) + channel));
        };
        EXPECT_NEAR(byte(8, 3), 0, slack) << name;
        EXPECT_NEAR(byte(24, 3), 255, slack) << name;
        EXPECT_NEAR(byte(40, 3), 128, slack) << name;
        EXPECT_NEAR(byte(40, 1), 255, slack) << name;
        EXPECT_NEAR(byte(40, 0), 0, slack) << name;
    }
}

TEST_F(Video, EachFormatHasAllItsFramesAtAnOddSize) {
    for (const auto& [name, pixels] : {std::pair{"a.mp4", 16 * 10}, {"a.webm", 15 * 9}, {"a.gif", 15 * 9}}) {
        const system::ProcessResult result = record(name, {"--sweep=uLevel", "--fps=5", "--duration=1"});
        ASSERT_EQ(result.exit_code, 0) << result.errors;
        const std::string rgb = system::run_process({{"ffmpeg", "-i", to_utf8(folder / "out" / name), "-f",
                                                      "rawvideo", "-pix_fmt", "rgb24", "-"}})
                                    .output;
        ASSERT_EQ(std::ssize(rgb), 5 * 3 * pixels) << name;
        EXPECT_NEAR(static_cast<std::uint8_t>(rgb[1]), 100, 8) << name;
        EXPECT_NEAR(static_cast<std::uint8_t>(rgb[4 * 3 * pixels + 1]), 200, 8) << name;
    }
}

TEST_F(Video, AMistakeIsNamedAndWritesNothing) {
    struct Case {
        std::string output, option;
        int exit_code;
        std::string message;
    };
    const std::vector<Case> cases{
        {"a.avi", "--orbit", 2, "must end in .png, .bmp, .mp4, .webm or .gif"},
        {"a.png", "--sweep=all", 2, "'out/a.png' is one picture"},
        {"a.mp4", "--transparent", 2, "can't hold alpha"},
        {"a.png", "--strip=3", 2, "--strip requires --sweep"},
        {"%d.png", "--sweep=uLevle", 2, "did you mean 'uLevel'?"},
        {"%d.png", "--sweep=uFixed", 2, "'uFixed' has no range"},
        {"%d.png", "--fps=0", 2, "'0' is not a number above 0"},
        {"%d.png", "--duration=1e9", 1, "past the limit of 216000 frames"},
        {"gone/%d.png", "--orbit", 1, "cannot write 'out/gone"},
    };
    for (const Case& c : cases) {
        const system::ProcessResult result = record(c.output, {c.option});
        EXPECT_EQ(result.exit_code, c.exit_code) << c.option;
        EXPECT_THAT(result.errors, HasSubstr(c.message));
    }
    EXPECT_THAT(outputs(), testing::IsEmpty());
}

TEST_F(Video, AShorterSequenceNamesTheLastRunsTail) {
    ASSERT_EQ(record("f-%02d.png", {"--fps=3"}).errors, "");
    folder.write("out/f-100.txt", "");
    folder.write("out/f-007.png", "");
    const system::ProcessResult shorter = record("f-%02d.png", {"--fps=2"});
    EXPECT_EQ(shorter.exit_code, 0);
    EXPECT_THAT(shorter.errors, testing::ContainsRegex("left 2 pictures .*f-05.png' to .*f-06.png'"));
    EXPECT_EQ(outputs().size(), 8);
    EXPECT_EQ(record("f-%02d.png", {"--fps=3"}).errors, "");
}

#ifndef _WIN32
TEST_F(Video, WithoutFfmpegTheMessageSaysHowToGetIt) {
    system::ProcessSpec without = process_spec("a.mp4", {});
    without.environment["PATH"] = to_utf8(temporary.path());
    const system::ProcessResult result = system::run_process(without);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, HasSubstr("without ffmpeg; install it"));
    EXPECT_THAT(outputs(), testing::IsEmpty());
}

bool holds_a_frame(const Path& drafts) {
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(drafts)) {
        if (entry.is_regular_file() && entry.file_size(error) > 0)
            return true;
    }
    return false;
}

TEST_F(Video, ASignalKeepsTheFramesSoFarAndTheEarlierFile) {
    folder.write("out/a.mp4", "earlier");
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
        system::ProcessSpec telling_its_id = process_spec("a.mp4", {"--duration=7000", "--size=64x64"});
        telling_its_id.arguments.insert(telling_its_id.arguments.begin(),
                                        {"sh", "-c", R"(echo $$; exec "$0" "$@")"});
        telling_its_id.has_own_session = true;
        system::ChildProcess glibview(telling_its_id);
        ASSERT_TRUE(glibview.wait_for_output("\n", std::nullopt));
        while (!holds_a_frame(temporary.path()) && glibview.result().state == system::ProcessState::running)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        ASSERT_EQ(glibview.result().state, system::ProcessState::running) << glibview.result().errors;

        // A terminal signals the whole process group, and often twice.
        const int id = std::stoi(glibview.result().output);
        kill(-id, signal);
        kill(-id, signal);
        const system::ProcessResult result = glibview.finish();
        EXPECT_EQ(result.signal, signal);
        EXPECT_EQ(folder.read("out/a.mp4"), "earlier");
        if (signal != SIGKILL) {
            EXPECT_THAT(result.errors, testing::ContainsRegex("saved in '.*out/a-partial.mp4'"));
            EXPECT_GT(decoded_frames(folder / "out/a-partial.mp4"), 0);
            EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
            std::filesystem::remove(folder / "out/a-partial.mp4");
        }
        EXPECT_THAT(outputs(), ElementsAre("a.mp4"));
    }
}

TEST_F(Video, IfOneFrameCannotBeWrittenAllGoToAnotherFolder) {
    folder.write("out/1.png", "earlier");
    std::filesystem::create_directory(folder / "out/3.png");
    EXPECT_EQ(record("%d.png", {"--fps=2"}).exit_code, 1);
    EXPECT_THAT(outputs(), ElementsAre("1.png", "3.png", "frames"));
    EXPECT_EQ(decoded_frames(folder / "out/frames/%d.png"), 4);
    EXPECT_EQ(folder.read("out/1.png"), "earlier");
}
#endif

} // namespace
} // namespace glibview::test::video
