#pragma once

#include "base/files.hpp"
#include "image/image.hpp"

#include <chrono>
#include <functional>
#include <memory>

// This layer turns rendered pictures into files: single pictures, videos and web pages. ffmpeg encodes a
// video in a child process, and a FrameQueue feeds it while the next frames are drawn. A video takes long to
// make, so it is staged in the temporary folder, and replaces an earlier file only when it is complete. If
// anything fails, the frames so far are saved under another name.

namespace glibview::output {

/// Whether the name ends in .mp4, .webm or .gif, or numbers pictures as "frame-%04d.png" does.
bool is_video_name(const Path& path);

/// How a video has ended.
struct VideoOutcome {
    Status status; ///< A failure says why the video is incomplete, or is not at its destination.
    /// The video's file, or the folder of its pictures if they were saved elsewhere.
    /// Empty if no frame was saved.
    Path saved;
    bool is_complete = false;
    bool is_in_temporary_folder = false;
    /// Numbered pictures that follow the video's last, and are left from an earlier run.
    std::vector<Path> stale_pictures;

    /// A sentence that tells the user where the video is.
    std::string saved_location_message() const;
};

/// Takes a video's frames in order. Only a complete video gets the destination's name. Destroying the writer
/// without finish() removes all its files.
class VideoWriter {
public:
    VideoWriter() = default;
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;
    virtual ~VideoWriter() = default;

    /// Encoding goes on in the background, so this waits only if several frames are still to be done, and a
    /// failure may be an earlier frame's.
    virtual Status add(image::Picture frame) = 0;

    /// Saves the frames that were added, whatever has gone wrong.
    /// `drawn` is a failure if drawing stopped early.
    virtual VideoOutcome finish(const Status& drawn) = 0;
};

struct VideoFormat {
    glm::ivec2 size{
        1}; ///< Every frame's size. An .mp4 repeats the last row or column to make an odd side even.
    double frames_per_second = 30;
    bool has_alpha = false;        ///< True if every frame has alpha. Only .webm and numbered PNGs keep it.
    std::string ffmpeg = "ffmpeg"; ///< The program that encodes all but numbered pictures.
    bool replaces_earlier = true;  ///< If false, the video gets another name when its own is taken.
    /// The folder that gets the video if its own can't be written. The default is the user's home folder.
    std::optional<Path> fallback_folder;
    /// Once this returns true, add() fails, and an ffmpeg that writes nothing for `stall_timeout` is killed.
    /// Any thread may call it.
    std::function<bool()> is_interrupted = [] { return false; };
    std::chrono::milliseconds stall_timeout{10'000};
};

/// `path` is a video's name. Pictures are numbered from 1.
Result<std::unique_ptr<VideoWriter>> open_video(const Path& path, const VideoFormat& format);

} // namespace glibview::output
