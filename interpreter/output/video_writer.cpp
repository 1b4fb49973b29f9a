#include "output/video_writer.hpp"

#include "base/text.hpp"
#include "image/compose.hpp"
#include "output/frame_queue.hpp"
#include "output/numbered_name.hpp"
#include "output/write_picture.hpp"
#include "system/disk.hpp"
#include "system/pending_file.hpp"
#include "system/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <random>
#include <utility>

namespace glibview {
namespace {

Status unless_cancelled(const VideoFormat& format, const Path& path) {
    if (format.is_cancelled())
        return Failure{fmt::format("interrupted; '{}' was not written", to_utf8(path))};
    return {};
}

/// Holds a video until it is complete. It is in the system's temporary folder, so that even a process that is
/// killed outright leaves nothing among the user's files.
class WorkFolder {
public:
    static Result<WorkFolder> create() {
        std::error_code error;
        const Path parent = std::filesystem::temp_directory_path(error);
        const Path path = parent / fmt::format("glibview-video-{:08x}", std::random_device()());
        if (error || !std::filesystem::create_directory(path, error))
            return Failure{fmt::format("cannot work in the system's temporary folder: {}", error.message())};
        std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
        return WorkFolder(path);
    }

    WorkFolder(WorkFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    WorkFolder& operator=(WorkFolder&&) = delete;

    ~WorkFolder() {
        std::error_code ignored;
        if (!path_.empty())
            std::filesystem::remove_all(path_, ignored);
    }

    /// Where the work on `destination` is done.
    Path draft_of(const Path& destination) const { return path_ / destination.filename(); }

    /// Copies every draft beside its destination before any takes its place. Until then, `may_go_on` can
    /// call it off.
    Status deliver(std::span<const Path> destinations, const std::function<Status()>& may_go_on) const {
        std::vector<PendingFile> files;
        for (const Path& destination : destinations) {
            const auto bytes =
                read_file(disk(), draft_of(destination), std::numeric_limits<std::size_t>::max());
            auto file = bytes ? PendingFile::create(destination) : bytes.failure();
            if (!file)
                return file.failure();
            if (Status written = file->write(*bytes); !written)
                return written;
            files.push_back(std::move(*file));
            if (Status allowed = may_go_on(); !allowed)
                return allowed;
        }
        return commit_all(files);
    }

private:
    explicit WorkFolder(Path path) : path_(std::move(path)) {}

    Path path_;
};

class NumberedPictures final : public VideoWriter {
public:
    NumberedPictures(Path path, NumberedName name, WorkFolder work, VideoFormat format)
        : path_(std::move(path)), name_(std::move(name)), format_(std::move(format)), work_(std::move(work)),
          queue_(std::clamp(std::thread::hardware_concurrency(), 1U, 4U),
                 [this](std::size_t number, const Picture& frame) { return write(number, frame); }) {}

    Status add(Picture frame) override {
        const Status allowed = may_go_on();
        return allowed ? queue_.add(std::move(frame)) : allowed;
    }

    Status finish() override {
        if (Status written = queue_.finish(); !written)
            return written;
        std::vector<Path> paths;
        while (paths.size() < queue_.frames_added())
            paths.push_back(name_.with(paths.size() + 1));
        return work_.deliver(paths, [this] { return may_go_on(); });
    }

private:
    Status may_go_on() const { return unless_cancelled(format_, path_); }

    Status write(std::size_t number, const Picture& frame) const {
        const Status allowed = may_go_on();
        return allowed ? write_picture(work_.draft_of(name_.with(number)), frame) : allowed;
    }

    Path path_;
    NumberedName name_;
    VideoFormat format_;
    WorkFolder work_;
    FrameQueue queue_; ///< Last, since its threads use the rest.
};

/// ffmpeg's output options for a file name's extension; empty if it is not a video's.
std::string encoder_options(const Path& path, const VideoFormat& format) {
    // Players assume these colours, and browsers and QuickTime play only 4:2:0. The tags go on the frames,
    // since ffmpeg 8 overrules the encoder's with theirs.
    const std::string tagged =
        fmt::format("scale=out_color_matrix=bt709,format={},"
                    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
                    format.has_alpha ? "yuva420p" : "yuv420p");
    const std::string extension = lower_case_extension(path);
    // As true to the frames as the default preset at 18, for half the work and a file a third larger.
    if (extension == ".mp4")
        return "-vf " + tagged + " -preset veryfast -crf 15 -movflags +faststart -f mp4";
    if (extension == ".webm")
        return "-vf " + tagged + " -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
    // Browsers stretch a GIF's delay of 10 ms to 100, so frames are dropped to keep each at 20 or more.
    const std::string paced = format.frames_per_second > 50 ? "fps=50:eof_action=pass," : "";
    // A palette for each frame; one for them all would hold the whole video in memory.
    if (extension == ".gif")
        return "-vf " + paced +
               "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer -f gif";
    return "";
}

/// H.264 has no odd sides.
glm::ivec2 encoded_size(const Path& path, glm::ivec2 size) {
    return lower_case_extension(path) == ".mp4" ? size + size % 2 : size;
}

std::string_view as_text(const std::vector<std::uint8_t>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Adds at most one column and one row, copies of the last.
std::string padded_rgb(const Picture& picture, glm::ivec2 size) {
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

Invocation ffmpeg_invocation(const Path& output, const VideoFormat& format) {
    const glm::ivec2 size = encoded_size(output, format.size);
    // Without -xerror, ffmpeg reports success on a full disk.
    const std::string options = fmt::format(
        "-v error -xerror -y -f rawvideo -pix_fmt {} -video_size {}x{} -framerate {} -i pipe:0 {}",
        format.has_alpha ? "rgba" : "rgb24", size.x, size.y, format.frames_per_second,
        encoder_options(output, format));
    Invocation invocation{{format.ffmpeg}};
    for (const std::string_view option : split(options, " "))
        invocation.arguments.emplace_back(option);
    // The prefix keeps a name from being taken for an option or a protocol.
    invocation.arguments.push_back("file:" + to_utf8(output));
    return invocation;
}

class FfmpegVideo final : public VideoWriter {
public:
    FfmpegVideo(const Path& path, WorkFolder work, const VideoFormat& format)
        : path_(path), format_(format), work_(std::move(work)),
          ffmpeg_(ffmpeg_invocation(work_.draft_of(path), format)),
          queue_(1, [this](std::size_t, const Picture& frame) { return write(frame); }) {
        ffmpeg_.kill_when([this] { return dropped_ || format_.is_cancelled(); });
    }

    ~FfmpegVideo() override { dropped_ = true; }

    bool started() { return ffmpeg_.result().started(); }

    Status add(Picture frame) override {
        const Status allowed = may_go_on();
        return allowed ? queue_.add(std::move(frame)) : allowed;
    }

    Status finish() override {
        if (Status written = queue_.finish(); !written)
            return written;
        if (!ffmpeg_.finish().succeeded())
            return failure();
        return work_.deliver({&path_, 1}, [this] { return may_go_on(); });
    }

    Failure failure() {
        const ProcessResult result = ffmpeg_.finish();
        // Ctrl+C reaches ffmpeg too, and its complaint would only mislead.
        if (const Status allowed = may_go_on(); !allowed)
            return allowed.failure();
        if (result.state == ProcessState::not_found)
            return {fmt::format("cannot write '{}' without ffmpeg; install it ('sudo apt install ffmpeg', "
                                "'brew install ffmpeg' or "
                                "'winget install ffmpeg'), or write pictures with -o frame-%04d.png",
                                to_utf8(path_))};
        const std::vector<std::string_view> complaints = split(result.errors, "\r\n");
        return {fmt::format("cannot write '{}': {}{}{}", to_utf8(path_), result.description,
                            complaints.empty() ? "" : ": ", complaints.empty() ? "" : complaints.front())};
    }

private:
    Status may_go_on() const { return unless_cancelled(format_, path_); }

    Status write(const Picture& frame) {
        const glm::ivec2 size = encoded_size(path_, format_.size);
        const bool taken = format_.has_alpha    ? ffmpeg_.write(as_text(rgba_of(frame)))
                           : size == frame.size ? ffmpeg_.write(as_text(frame.rgb))
                                                : ffmpeg_.write(padded_rgb(frame, size));
        return taken ? Status() : failure();
    }

    Path path_;
    VideoFormat format_;
    std::atomic<bool> dropped_ = false;
    WorkFolder work_;
    ChildProcess ffmpeg_; ///< After work_, so that it has ended before its file is removed.
    FrameQueue queue_;    ///< Last, since its thread uses the rest.
};

} // namespace

bool is_video_name(const Path& path) {
    return numbered_name(path).has_value() || !encoder_options(path, {}).empty();
}

Result<std::unique_ptr<VideoWriter>> open_video(const Path& path, const VideoFormat& format) {
    const auto name = numbered_name(path);
    // A destination that can't be written should fail now, and not after the last frame.
    if (const auto trial = PendingFile::create(name ? name->with(1) : path); !trial)
        return trial.failure();
    auto work = WorkFolder::create();
    if (!work)
        return work.failure();
    if (name)
        return {std::make_unique<NumberedPictures>(path, *name, std::move(*work), format)};
    auto video = std::make_unique<FfmpegVideo>(path, std::move(*work), format);
    if (!video->started())
        return video->failure();
    return {std::move(video)};
}

} // namespace glibview
