// Whatever goes wrong, the frames that were made are kept, in a file that plays.

#include "output/video_draft.hpp"
#include "output/video_writer.hpp"
#include "support/decode_video.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <random>

namespace glibview::test::draft {
namespace {

using testing::HasSubstr;

class VideoRecovery : public testing::Test {
protected:
    VideoRecovery() { std::filesystem::create_directory(folder / "out"); }

    /// Opens out/`name`, and adds frames of noise until one is refused.
    Status record(const std::string& name, int frames) {
        video = *output::open_video(folder / "out" / name, format);
        std::minstd_rand random(1);
        Status status;
        for (int i = 0; i < frames && status; ++i) {
            image::Picture picture{format.size, std::vector<std::uint8_t>(std::size_t{3} * 32 * 32)};
            std::ranges::generate(picture.rgb, [&] { return static_cast<std::uint8_t>(random() >> 8U); });
            status = video->add(std::move(picture));
        }
        return status;
    }

    output::VideoOutcome finish(const Status& drawn = {}) {
        return std::exchange(video, nullptr)->finish(drawn);
    }

    ScratchFolder folder;
    ScratchFolder home;
    output::VideoFormat format{.size = {32, 32}, .frames_per_second = 25, .fallback_folder = home.path()};
    std::unique_ptr<output::VideoWriter> video;
};

TEST_F(VideoRecovery, AnInterruptedVideoHasEveryFrameAndReplacesNothing) {
    for (const std::string extension : {".mp4", ".webm", ".gif"}) {
        folder.write("out/a" + extension, "earlier");
        folder.write("out/a-partial" + extension, "earlier still");
        std::atomic<bool> is_interrupted = false;
        format.is_interrupted = [&] { return is_interrupted.load(); };
        ASSERT_TRUE(record("a" + extension, 5));
        is_interrupted = true;
        const output::VideoOutcome outcome = finish(video->add({}));
        EXPECT_EQ(outcome.status.error(), "interrupted");
        EXPECT_EQ(outcome.saved, folder / "out" / ("a-partial-2" + extension));
        EXPECT_EQ(decoded_frames(outcome.saved), 5);
        EXPECT_EQ(folder.read("out/a" + extension), "earlier");
        EXPECT_EQ(folder.read("out/a-partial" + extension), "earlier still");
    }
}

TEST_F(VideoRecovery, InterruptedPicturesGetAFolderOfTheirOwn) {
    folder.write("out/1.png", "earlier");
    ASSERT_TRUE(record("%d.png", 3));
    const output::VideoOutcome outcome = finish(Failure{"interrupted"});
    EXPECT_EQ(outcome.saved, folder / "out" / "frames-partial");
    EXPECT_EQ(decoded_frames(outcome.saved / "%d.png"), 3);
    EXPECT_EQ(folder.read("out/1.png"), "earlier");
}

TEST_F(VideoRecovery, AVideoFollowsItsRenamedFolder) {
    ASSERT_TRUE(record("a.mp4", 5));
    std::filesystem::rename(folder / "out", folder / "final");
    const output::VideoOutcome outcome = finish();
    EXPECT_EQ(outcome.saved, folder / "final" / "a.mp4");
    EXPECT_THAT(outcome.saved_location_message(),
                HasSubstr("the whole video is saved in '" + to_utf8(outcome.saved)));
    EXPECT_EQ(decoded_frames(outcome.saved), 5);
}

TEST_F(VideoRecovery, WithoutItsFolderAVideoGoesToTheHomeFolder) {
    home.write("a.mp4", "mine");
    ASSERT_TRUE(record("a.mp4", 5));
    std::filesystem::remove(folder / "out");
    const output::VideoOutcome outcome = finish();
    EXPECT_THAT(outcome.status.error(), HasSubstr("cannot write"));
    EXPECT_EQ(outcome.saved, home / "a-2.mp4");
    EXPECT_EQ(decoded_frames(outcome.saved), 5);
    EXPECT_EQ(home.read("a.mp4"), "mine");
}

TEST_F(VideoRecovery, WithNowhereToGoAVideoStaysInTheTemporaryFolder) {
    format.fallback_folder = home / "absent";
    ASSERT_TRUE(record("a.mp4", 5));
    std::filesystem::remove(folder / "out");
    const output::VideoOutcome outcome = finish();
    ASSERT_TRUE(outcome.is_in_temporary_folder);
    EXPECT_THAT(outcome.saved_location_message(), HasSubstr("move it soon"));
    EXPECT_EQ(decoded_frames(outcome.saved), 5);
    std::filesystem::remove(outcome.saved);
    std::filesystem::remove(outcome.saved.parent_path());
}

TEST_F(VideoRecovery, ARecordingDoesNotReplaceAFileThatTookItsNameMeanwhile) {
    format.replaces_earlier = false;
    ASSERT_TRUE(record("a.gif", 2));
    folder.write("out/a.gif", "another window's");
    const output::VideoOutcome outcome = finish();
    EXPECT_TRUE(outcome.status);
    EXPECT_EQ(outcome.saved, folder / "out" / "a-2.gif");
    EXPECT_EQ(folder.read("out/a.gif"), "another window's");
}

TEST_F(VideoRecovery, AWholeMp4IsNotFragmented) {
    ASSERT_TRUE(record("a.mp4", 30));
    const std::string bytes = contents_of(finish().saved);
    EXPECT_THAT(bytes, testing::Not(HasSubstr("moof")));
    EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
    EXPECT_EQ(decoded_frames(folder / "out" / "a.mp4"), 30);
}

TEST_F(VideoRecovery, AFileWithNoWholeFrameIsNotKept) {
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        ASSERT_TRUE(record(name, 1));
        const Path whole = finish().saved;
        std::filesystem::resize_file(whole, std::filesystem::file_size(whole) / 2);
        EXPECT_FALSE(output::trim_to_playable_prefix(whole)) << name;
    }
}

#ifndef _WIN32
TEST_F(VideoRecovery, WhenTheDiskFillsTheStartOfTheVideoPlays) {
    // Past this limit a write fails part way, as it does on a full disk.
    const Path script = folder.write("ffmpeg", "#!/bin/sh\ntrap '' XFSZ\nulimit -f 80\nexec ffmpeg \"$@\"\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    format.ffmpeg = to_utf8(script);
    for (const std::string extension : {".mp4", ".webm", ".gif"}) {
        folder.write("out/a" + extension, "earlier");
        const output::VideoOutcome outcome = finish(record("a" + extension, 2000));
        EXPECT_THAT(outcome.status.error(), HasSubstr("cannot write"));
        EXPECT_EQ(outcome.saved, folder / "out" / ("a-partial" + extension));
        EXPECT_GE(decoded_frames(outcome.saved), 10) << extension;
        EXPECT_EQ(folder.read("out/a" + extension), "earlier");
    }
}
#endif

} // namespace
} // namespace glibview::test::draft
