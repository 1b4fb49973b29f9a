#include "output/video_writer.hpp"

#include "base/text.hpp"
#include "image/compose.hpp"
#include "output/frame_queue.hpp"
#include "output/numbered_name.hpp"
#include "output/video_draft.hpp"
#include "output/write_picture.hpp"
#include "system/disk.hpp"
#include "system/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace glibview::output {
namespace {

Status check_not_interrupted(const VideoFormat& format) {
    return format.is_interrupted() ? Status(Failure{"interrupted"}) : Status();
}

class NumberedPictures final : public VideoWriter {
public:
    NumberedPictures(FrameNamePattern name, StagedVideo draft, VideoFormat format)
        : name_(std::move(name)), format_(std::move(format)), draft_(std::move(draft)),
          queue_(std::clamp(std::thread::hardware_concurrency(), 1U, 4U),
                 [this](std::size_t number, const image::Picture& frame) {
                     return write_picture(file_of(number), frame);
                 }) {}

    Status add(image::Picture frame) override {
        const Status allowed = check_not_interrupted(format_);
        return allowed ? queue_.add(std::move(frame)) : allowed;
    }

    VideoOutcome finish(const Status& drawn) override {
        const Status written = queue_.finish();
        std::vector<Path> files;
        while (system::disk().stamp(file_of(files.size() + 1)).exists)
            files.push_back(file_of(files.size() + 1));
        VideoOutcome outcome = draft_.deliver(files, drawn ? written : drawn);
        if (outcome.status)
            outcome.stale_pictures = name_.files_after(files.size());
        return outcome;
    }

private:
    Path file_of(std::size_t number) const { return draft_.file_for(name_.path_for(number)); }

    FrameNamePattern name_;
    VideoFormat format_;
    StagedVideo draft_;
    FrameQueue queue_; ///< Declared last, since its threads use the other members.
};

/// ffmpeg's output options for a file name's extension; empty if it is not a video's. Each format is written
/// in short pieces, so that the start of a file plays without its end.
std::string encoder_options(const Path& path, const VideoFormat& format) {
    // Players assume these colours, and browsers and QuickTime play only 4:2:0. The tags go on the frames,
    // since ffmpeg 8 overrules the encoder's with theirs.
    const std::string tagged =
        fmt::format("scale=out_color_matrix=bt709,format={},"
                    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
                    format.has_alpha ? "yuva420p" : "yuv420p");
    const std::string extension = lower_case_extension(path);
    // These settings match the quality of the default preset at CRF 18,
    // for half the work and a file a third larger.
    if (extension == ".mp4")
        return "-vf " + tagged +
               " -preset veryfast -crf 15 -movflags +empty_moov+delay_moov -frag_duration 500000 -f mp4";
    if (extension == ".webm")
        return "-vf " + tagged + " -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -cluster_time_limit 500 -f webm";
    // Browsers stretch a GIF's delay of 10 ms to 100, so frames are dropped to keep each at 20 or more.
    const std::string paced = format.frames_per_second > 50 ? "fps=50:eof_action=pass," : "";
    // Each frame gets its own palette. One palette for all would keep the whole video in memory.
    if (extension == ".gif")
        return "-vf " + paced +
               "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer -f gif";
    return "";
}

/// H.264 needs an even width and height.
glm::ivec2 encoded_size(const Path& path, glm::ivec2 size) {
    return lower_case_extension(path) == ".mp4" ? size + size % 2 : size;
}

std::string_view as_text(const std::vector<std::uint8_t>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Adds at most one column and one row, copies of the last.
std::string padded_rgb(const image::Picture& picture, glm::ivec2 size) {
    const std::string_view rgb = as_text(picture.rgb);
    const std::size_t row_size = 3 * static_cast<std::size_t>(picture.size.x);
    std::string bytes;
    bytes.reserve((row_size + 3) * static_cast<std::size_t>(size.y));
    for (int y = 0; y < size.y; ++y) {
        const std::string_view row = rgb.substr(row_size * std::min(y, picture.size.y - 1), row_size);
        bytes += row;
        if (size.x > picture.size.x)
            bytes += row.substr(row_size - 3);
    }
    return bytes;
}

/// The prefix keeps a name from being taken for an option or a protocol.
std::string ffmpeg_file(const Path& path) {
    return "file:" + to_utf8(path);
}

system::ProcessSpec ffmpeg_spec(const VideoFormat& format, std::string_view input_options,
                                const std::string& input, std::string_view output_options,
                                const Path& output) {
    // Ctrl+C must not reach ffmpeg, which still has frames to encode. Without -xerror, it reports success on
    // a full disk.
    system::ProcessSpec spec{.arguments = {format.ffmpeg, "-v", "error", "-xerror", "-y"},
                             .has_own_session = true};
    std::vector<std::string>& words = spec.arguments;
    for (const std::string_view option : split(input_options, " "))
        words.emplace_back(option);
    words.insert(words.end(), {"-i", input});
    for (const std::string_view option : split(output_options, " "))
        words.emplace_back(option);
    words.push_back(ffmpeg_file(output));
    return spec;
}

/// Even with -xerror, ffmpeg may exit with 0 when only the end of its file could not be written.
bool wrote_whole_file(const system::ProcessResult& ffmpeg) {
    return ffmpeg.succeeded() && ffmpeg.errors.find("Error writing trailer") == std::string::npos &&
           ffmpeg.errors.find("Error closing file") == std::string::npos;
}

system::ProcessSpec encoder_spec(const Path& output, const VideoFormat& format) {
    const glm::ivec2 size = encoded_size(output, format.size);
    return ffmpeg_spec(format,
                       fmt::format("-f rawvideo -pix_fmt {} -video_size {}x{} -framerate {}",
                                   format.has_alpha ? "rgba" : "rgb24", size.x, size.y,
                                   format.frames_per_second),
                       "pipe:0", "-flush_packets 1 " + encoder_options(output, format), output);
}

/// A condition for killing an ffmpeg: the user has interrupted, and `output` has stopped growing.
std::function<bool()> has_stalled(const VideoFormat& format, const Path& output) {
    using Clock = std::chrono::steady_clock;
    return [&format, output, size = std::optional<std::uint64_t>(), grown_at = Clock::now()]() mutable {
        if (!format.is_interrupted())
            return false;
        if (const std::uint64_t present = system::disk().stamp(output).size;
            std::exchange(size, present) != present)
            grown_at = Clock::now();
        return Clock::now() - grown_at > format.stall_timeout;
    };
}

class FfmpegVideo final : public VideoWriter {
public:
    FfmpegVideo(const Path& path, StagedVideo draft, VideoFormat format)
        : path_(path), format_(std::move(format)), draft_(std::move(draft)), file_(draft_.file_for(path)),
          ffmpeg_(encoder_spec(file_, format_)),
          queue_(1, [this](std::size_t, const image::Picture& frame) { return write(frame); }) {
        ffmpeg_.kill_when(
            [this, is_stalled = has_stalled(format_, file_)] { return is_abandoned_ || is_stalled(); });
    }

    ~FfmpegVideo() override { is_abandoned_ = true; }

    bool started() { return ffmpeg_.result().started(); }

    Status add(image::Picture frame) override {
        const Status allowed = check_not_interrupted(format_);
        return allowed ? queue_.add(std::move(frame)) : allowed;
    }

    VideoOutcome finish(const Status& drawn) override {
        Status encoded = queue_.finish();
        if (!wrote_whole_file(ffmpeg_.finish()) && encoded)
            encoded = failure();
        const Status& ended = drawn ? encoded : drawn;
        if (encoded ? queue_.frames_added() == 0 : !trim_to_playable_prefix(file_))
            return {ended};
        if (lower_case_extension(file_) == ".mp4")
            join_fragments();
        return draft_.deliver({&file_, 1}, ended);
    }

    Failure failure() {
        const system::ProcessResult result = ffmpeg_.finish();
        if (const Status allowed = check_not_interrupted(format_); !allowed)
            return allowed.failure();
        if (result.state == system::ProcessState::not_found)
            return {fmt::format("cannot write '{}' without ffmpeg; install it ('sudo apt install ffmpeg', "
                                "'brew install ffmpeg' or "
                                "'winget install ffmpeg'), or write pictures with -o frame-%04d.png",
                                to_utf8(path_))};
        // The disk that filled may not be the destination's.
        if (result.errors.find("No space left") != std::string::npos)
            return {fmt::format("cannot write '{}': No space left on device, in the temporary folder '{}'",
                                to_utf8(path_), to_utf8(file_.parent_path().parent_path()))};
        const std::vector<std::string_view> error_lines = split(result.errors, "\r\n");
        return {fmt::format("cannot write '{}': {}{}{}", to_utf8(path_), result.description,
                            error_lines.empty() ? "" : ": ", error_lines.empty() ? "" : error_lines.front())};
    }

private:
    Status write(const image::Picture& frame) {
        const glm::ivec2 size = encoded_size(path_, format_.size);
        const bool taken = format_.has_alpha    ? ffmpeg_.write(as_text(image::to_rgba(frame)))
                           : size == frame.size ? ffmpeg_.write(as_text(frame.rgb))
                                                : ffmpeg_.write(padded_rgb(frame, size));
        return taken ? Status() : failure();
    }

    /// Some video editors and slide programs can't open a fragmented MP4. If the disk has no room for the
    /// joined copy, the fragments stay.
    void join_fragments() const {
        const Path joined = Path(file_).replace_extension(".joined");
        system::ChildProcess ffmpeg(
            ffmpeg_spec(format_, "", ffmpeg_file(file_), "-c copy -movflags +faststart -f mp4", joined));
        ffmpeg.kill_when(has_stalled(format_, joined));
        std::error_code ignored;
        if (wrote_whole_file(ffmpeg.finish()))
            std::filesystem::rename(joined, file_, ignored);
        std::filesystem::remove(joined, ignored);
    }

    Path path_;
    VideoFormat format_;
    std::atomic<bool> is_abandoned_ = false;
    StagedVideo draft_;
    Path file_;
    system::ChildProcess ffmpeg_; ///< Declared after draft_, so that ffmpeg ends before its file is removed.
    FrameQueue queue_;            ///< Declared last, since its thread uses the other members.
};

} // namespace

std::string VideoOutcome::saved_location_message() const {
    if (saved.empty())
        return "no frame was saved";
    return fmt::format(
        "{} saved in '{}'{}", is_complete ? "the whole video is" : "the frames up to then are",
        to_utf8(saved),
        is_in_temporary_folder ? "; move it soon, since the system empties its temporary folder" : "");
}

bool is_video_name(const Path& path) {
    return parse_frame_pattern(path).has_value() || !encoder_options(path, {}).empty();
}

Result<std::unique_ptr<VideoWriter>> open_video(const Path& path, const VideoFormat& format) {
    auto draft = StagedVideo::create(path, format);
    if (!draft)
        return draft.failure();
    if (const auto name = parse_frame_pattern(path))
        return {std::make_unique<NumberedPictures>(*name, std::move(*draft), format)};
    auto video = std::make_unique<FfmpegVideo>(path, std::move(*draft), format);
    if (!video->started())
        return video->failure();
    return {std::move(video)};
}

} // namespace glibview::output
