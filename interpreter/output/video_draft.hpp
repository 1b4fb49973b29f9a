#pragma once

#include "base/path.hpp"
#include "output/video_writer.hpp"

#include <span>

namespace glibview::output {

/// Holds a video's files while they are written, and then moves them to the destination. They are staged in
/// the system's temporary folder, so that even a killed process leaves nothing among the user's files.
class StagedVideo {
public:
    /// Fails if `destination` can't be written. It names a video, or numbered pictures.
    static Result<StagedVideo> create(const Path& destination, const VideoFormat& format);

    StagedVideo(StagedVideo&& other) noexcept;
    StagedVideo& operator=(StagedVideo&&) = delete;
    /// Removes the files, unless deliver() had nowhere else to put them.
    ~StagedVideo();

    /// The path in the staging folder of the file that will be called `name`.
    Path file_for(const Path& name) const { return folder_ / name.filename(); }

    /// Moves the staged `files` to the destination. If `ended` is a failure, they are only the video's start,
    /// and get another name. If the destination can't be written,
    /// they go to the first fallback folder that can.
    VideoOutcome deliver(std::span<const Path> files, const Status& ended);

private:
    StagedVideo(Path folder, Path destination, const VideoFormat& format);

    Result<Path> deliver_under_free_name(std::span<const Path> files, const Path& folder,
                                         bool is_whole) const;
    Path present_destination_folder() const;

    Path folder_;
    Path destination_;
    std::uint64_t destination_folder_identity_;
    bool replaces_earlier_;
    Path fallback_folder_;
};

/// Repairs a fragmented .mp4, a .webm or a .gif whose encoder was stopped part way, by cutting off the
/// unfinished end. That needs no free disk space. Returns whether any frame is left.
bool trim_to_playable_prefix(const Path& video);

} // namespace glibview::output
