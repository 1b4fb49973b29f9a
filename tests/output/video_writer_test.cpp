#include "output/video_writer.hpp"

#include "image/decode.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"
#include "system/process.hpp"

#include <gmock/gmock.h>

#include <atomic>

namespace glibview::test {
namespace {

using testing::HasSubstr;

constexpr glm::ivec2 odd_size{33, 17};

image::Picture orange_frame(std::uint8_t blue) {
    image::Picture picture{odd_size, {}};
    for (int i = 0; i < odd_size.x * odd_size.y; ++i)
        picture.rgb.insert(picture.rgb.end(), {220, 120, blue});
    return picture;
}

Status write_three_frames(const Path& path, const output::VideoFormat& format = {odd_size}) {
    auto video = output::open_video(path, format);
    if (!video)
        return video.failure();
    for (const std::uint8_t blue : {0, 100, 200}) {
        if (Status added = (*video)->add(orange_frame(blue)); !added)
            return added;
    }
    return (*video)->finish({}).status;
}

std::ptrdiff_t files_in(const ScratchFolder& folder) {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST(VideoWriter, KnowsAVideoByItsName) {
    for (const char* name : {"a.mp4", "a.WEBM", "a.gif", "f-%04d.png", "%d.bmp", "50% %3d.png"})
        EXPECT_TRUE(output::is_video_name(name)) << name;
    for (const char* name :
         {"a.png", "100%.png", "%s.png", "%d/a.png", "a%d.tiff", "%9999d.png", "50%diffuse.png"})
        EXPECT_FALSE(output::is_video_name(name)) << name;
}

TEST(VideoWriter, NumberedPicturesNeedNoFfmpeg) {
    const ScratchFolder folder;
    ASSERT_TRUE(write_three_frames(folder / "f-%03d.png", {odd_size, 30, false, "no-such-program"}));
    EXPECT_EQ(files_in(folder), 3);
    EXPECT_EQ(image::read_image(system::disk(), folder / "f-003.png", 2)->data.at(2), 200);
}

TEST(VideoWriter, EachFormatDecodesToItsFramesAtAnOddSize) {
    for (const auto& [name, pixels] :
         {std::pair{"-a b%d.mp4", 34 * 18}, {"é.webm", 33 * 17}, {"a.gif", 33 * 17}}) {
        const ScratchFolder folder;
        const Status written = write_three_frames(folder / name, {odd_size, 25});
        ASSERT_TRUE(written) << written.error();
        const std::string rgb = system::run_process({{"ffmpeg", "-i", to_utf8(folder / name), "-f",
                                                      "rawvideo", "-pix_fmt", "rgb24", "-"}})
                                    .output;
        ASSERT_EQ(std::ssize(rgb), 3 * 3 * pixels) << name;
        const auto error_at = [&](int pixel) {
            const auto first = rgb.begin() + std::ptrdiff_t{3} * pixel;
            const std::vector<std::uint8_t> color(first, first + 3);
            return glm::distance(glm::vec3(color[0], color[1], color[2]), {220, 120, 200});
        };
        EXPECT_LT(error_at(2 * pixels), 8) << name;
        EXPECT_LT(error_at(3 * pixels - 1), 50) << name << ": the padding should be the picture's colour";
    }
}

std::string ffprobe(const Path& video, const std::string& entries) {
    return system::run_process({{"ffprobe", "-show_entries", entries, "-of", "csv=p=0", to_utf8(video)}})
        .output;
}

TEST(VideoWriter, TellsPlayersItsColours) {
    const ScratchFolder folder;
    for (const char* name : {"a.mp4", "a.webm"}) {
        ASSERT_TRUE(write_three_frames(folder / name));
        EXPECT_EQ(
            ffprobe(folder / name, "stream=pix_fmt,color_range,color_space,color_transfer,color_primaries"),
            "yuv420p,tv,bt709,iec61966-2-1,bt709\n")
            << name;
    }
}

TEST(VideoWriter, AFastGifKeepsItsLengthWithNoDelayThatBrowsersStretch) {
    const ScratchFolder folder;
    const auto delays = [&](double rate) {
        EXPECT_TRUE(write_three_frames(folder / "a.gif", {odd_size, rate}));
        return ffprobe(folder / "a.gif", "packet=duration");
    };
    EXPECT_EQ(delays(50), "2\n2\n2\n");
    EXPECT_EQ(delays(75), "2\n2\n");
    EXPECT_NE(delays(1000), "") << "less than one frame's time still makes a picture";
}

TEST(VideoWriter, AnUnfinishedVideoLeavesOnlyWhatWasThere) {
    for (const auto& [name, earlier] : {std::pair{"f%d.png", "f1.png"}, {"a.mp4", "a.mp4"}}) {
        const ScratchFolder folder;
        folder.write(earlier, "earlier");
        if (const auto video = output::open_video(folder / name, {odd_size})) {
            EXPECT_TRUE((*video)->add(orange_frame(0)));
        }
        EXPECT_EQ(files_in(folder), 1);
        EXPECT_EQ(folder.read(earlier), "earlier");
    }
}

TEST(VideoWriter, AMissingFfmpegIsExplained) {
    const ScratchFolder folder;
    EXPECT_THAT(write_three_frames(folder / "a.mp4", {odd_size, 30, false, "no-such-program"}).error(),
                HasSubstr("without ffmpeg; install it ('sudo apt install ffmpeg'"));
    EXPECT_EQ(files_in(folder), 0);
}

#ifndef _WIN32
TEST(VideoWriter, AnFfmpegThatDiesIsQuotedAndLeavesNothing) {
    const ScratchFolder folder;
    const Path script = folder.write("ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    EXPECT_THAT(write_three_frames(folder / "a.mp4", {odd_size, 30, false, to_utf8(script)}).error(),
                testing::EndsWith("exited with status 1: Unknown encoder"));
    EXPECT_EQ(files_in(folder), 1);
}

TEST(VideoWriter, AFullTemporaryFolderIsNamed) {
    const ScratchFolder folder;
    const Path script =
        folder.write("ffmpeg", "#!/bin/sh\necho 'Error writing trailer: No space left' >&2\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    EXPECT_THAT(write_three_frames(folder / "a.mp4", {odd_size, 30, false, to_utf8(script)}).error(),
                HasSubstr("No space left on device, in the temporary folder"));
}

/// This stand-in for ffmpeg reads one byte, leaves the file "stalled" beside itself, and then hangs.
output::VideoFormat stalling_format(const ScratchFolder& tools, glm::ivec2 size) {
    const Path script = tools.write(
        "ffmpeg", "#!/bin/sh\nhead -c 1 >/dev/null\ntouch \"${0%/*}/stalled\"\nexec sleep 9999\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    return {size, 30, false, to_utf8(script)};
}

/// The frame is larger than a pipe's buffer.
image::Picture large_frame() {
    return {{1024, 1024}, std::vector<std::uint8_t>(std::size_t{3} * 1024 * 1024)};
}

TEST(VideoWriter, AnInterruptionEndsTheWaitForAStalledFfmpeg) {
    for (const image::Picture& frame : {orange_frame(0), large_frame()}) {
        const ScratchFolder tools;
        const ScratchFolder folder;
        output::VideoFormat format = stalling_format(tools, frame.size);
        format.stall_timeout = {};
        format.is_interrupted = [&] { return std::filesystem::exists(tools / "stalled"); };
        const auto video = output::open_video(folder / "a.mp4", format);
        Status status;
        for (int i = 0; i < 5 && status; ++i)
            status = (*video)->add(frame);
        EXPECT_THAT((*video)->finish(status).status.error(), HasSubstr("interrupted"));
        EXPECT_EQ(files_in(folder), 0);
    }
}

TEST(VideoWriter, DroppingItDoesNotWaitForAStalledFfmpeg) {
    const ScratchFolder tools;
    const ScratchFolder folder;
    {
        const auto video = output::open_video(folder / "a.mp4", stalling_format(tools, large_frame().size));
        for (int i = 0; i < 3; ++i)
            EXPECT_TRUE((*video)->add(large_frame()));
    }
    EXPECT_EQ(files_in(folder), 0);
}
#endif

} // namespace
} // namespace glibview::test
