#include "output/video_writer.hpp"

#include "base/text.hpp"
#include "output/write_picture.hpp"
#include "system/disk.hpp"
#include "system/pending_file.hpp"
#include "system/process.hpp"

#include <fmt/format.h>

#include <limits>
#include <random>
#include <utility>

namespace glibview {
namespace {

/// A name with "%d" or "%04d" in it.
struct NumberedName {
    Path before;
    int digits = 0;
    std::string after;

    Path with(std::size_t number) const {
        Path path = before;
        return path += to_path(fmt::format("{:0{}}{}", number, std::max(digits, 1), after));
    }
};

std::optional<NumberedName> numbered_name(const Path& path) {
    const std::string name = to_utf8(path.filename());
    for (std::size_t start = name.find('%'); start != std::string::npos; start = name.find('%', start + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", start + 1);
        if (end == std::string::npos || name[end] != 'd' || end - start > 3)
            continue;
        if (std::isalpha(static_cast<unsigned char>(name[end + 1])) != 0)
            continue; // "50%diffuse.png"
        const double digits = parse_number(name.substr(start + 1, end - start - 1)).value_or(0);
        return NumberedName{path.parent_path() / to_path(name.substr(0, start)), static_cast<int>(digits),
                            name.substr(end + 1)};
    }
    return std::nullopt;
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

    /// Copies every draft beside its destination before any takes its place.
    Status deliver(std::span<const Path> destinations) const {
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
        }
        return commit_all(files);
    }

private:
    explicit WorkFolder(Path path) : path_(std::move(path)) {}

    Path path_;
};

class NumberedPictures final : public VideoWriter {
public:
    NumberedPictures(NumberedName name, WorkFolder work) : name_(std::move(name)), work_(std::move(work)) {}

    Status add(const Picture& frame) override {
        paths_.push_back(name_.with(paths_.size() + 1));
        return write_picture(work_.draft_of(paths_.back()), frame);
    }

    Status finish() override { return work_.deliver(paths_); }

private:
    NumberedName name_;
    WorkFolder work_;
    std::vector<Path> paths_;
};

/// ffmpeg's output options for a file name's extension; empty if it is not a video's.
std::string encoder_options(const Path& path, double frames_per_second) {
    // Players assume these colours, and browsers and QuickTime play only 4:2:0. The tags go on the frames,
    // since ffmpeg 8 overrules the encoder's with theirs.
    const std::string tagged = "scale=out_color_matrix=bt709,format=yuv420p,"
                               "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    const std::string extension = lower_case_extension(path);
    if (extension == ".mp4")
        return "-vf " + tagged + " -crf 18 -movflags +faststart -f mp4";
    if (extension == ".webm")
        return "-vf " + tagged + " -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
    // Browsers stretch a GIF's delay of 10 ms to 100, so frames are dropped to keep each at 20 or more.
    const std::string paced = frames_per_second > 50 ? "fps=50:eof_action=pass," : "";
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

/// Adds at most one column and one row, copies of the last.
std::string padded_rgb(const Picture& picture, glm::ivec2 size) {
    const std::string_view rgb(reinterpret_cast<const char*>(picture.rgb.data()), picture.rgb.size());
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
        "-v error -xerror -y -f rawvideo -pix_fmt rgb24 -video_size {}x{} -framerate {} -i pipe:0 {}", size.x,
        size.y, format.frames_per_second, encoder_options(output, format.frames_per_second));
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
        : path_(path), size_(encoded_size(path, format.size)), work_(std::move(work)),
          ffmpeg_(ffmpeg_invocation(work_.draft_of(path), format)) {}

    bool started() { return ffmpeg_.result().started(); }

    Status add(const Picture& frame) override {
        return ffmpeg_.write(padded_rgb(frame, size_)) ? Status() : failure();
    }

    Status finish() override { return ffmpeg_.finish().succeeded() ? work_.deliver({&path_, 1}) : failure(); }

    Failure failure() {
        const ProcessResult result = ffmpeg_.finish();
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
    Path path_;
    glm::ivec2 size_;
    WorkFolder work_;
    ChildProcess ffmpeg_; ///< After work_, so that it has ended before its file is removed.
};

} // namespace

bool is_video_name(const Path& path) {
    return is_picture_name(path) ? numbered_name(path).has_value() : !encoder_options(path, 1).empty();
}

Result<std::unique_ptr<VideoWriter>> open_video(const Path& path, const VideoFormat& format) {
    const auto name = is_picture_name(path) ? numbered_name(path) : std::nullopt;
    // A destination that can't be written should fail now, and not after the last frame.
    if (const auto trial = PendingFile::create(name ? name->with(1) : path); !trial)
        return trial.failure();
    auto work = WorkFolder::create();
    if (!work)
        return work.failure();
    if (name)
        return {std::make_unique<NumberedPictures>(*name, std::move(*work))};
    auto video = std::make_unique<FfmpegVideo>(path, std::move(*work), format);
    if (!video->started())
        return video->failure();
    return {std::move(video)};
}

} // namespace glibview
