#pragma once

#include "output/video_writer.hpp"

#include <span>

namespace glibview {

/// A video's files while they are made, and their way to the user. They are in the system's temporary
/// folder, so that even a process that is killed outright leaves nothing among the user's files.
class VideoDraft {
public:
    /// Fails if `destination` can't be written. That is a video's name, perhaps of numbered pictures.
    static Result<VideoDraft> create(const Path& destination, const VideoFormat& format);

    VideoDraft(VideoDraft&& other) noexcept;
    VideoDraft& operator=(VideoDraft&&) = delete;
    /// Removes the files, unless deliver() had nowhere else to put them.
    ~VideoDraft();

    /// The file in which to make the one that will be called `name`.
    Path file_for(const Path& name) const { return folder_ / name.filename(); }

    /// Moves `files`, which are in the draft, to the destination. If `ended` is a failure, they are only the
    /// video's start, and get another name. If the destination fails, they go to the first place that takes
    /// them.
    VideoOutcome deliver(std::span<const Path> files, const Status& ended);

private:
    VideoDraft(Path folder, Path destination, const VideoFormat& format);

    Result<Path> deliver_under_free_name(std::span<const Path> files, const Path& folder,
                                         bool is_whole) const;
    Path present_destination_folder() const;

    Path folder_;
    Path destination_;
    std::uint64_t destination_folder_identity_;
    bool replaces_earlier_;
    Path rescue_folder_;
};

} // namespace glibview
