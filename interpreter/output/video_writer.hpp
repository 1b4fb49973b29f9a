#pragma once

#include "base/files.hpp"
#include "image/image.hpp"

#include <functional>
#include <memory>

namespace glibview {

/// Whether the name ends in .mp4, .webm or .gif, or numbers pictures as "frame-%04d.png" does.
bool is_video_name(const Path& path);

/// Takes a video's frames in order. Until finish() succeeds nothing is at the destination but what was there
/// before, and dropping the writer removes all its work.
class VideoWriter {
public:
    VideoWriter() = default;
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;
    virtual ~VideoWriter() = default;

    /// Encoding goes on in the background, so this waits only if several frames are still to be done, and a
    /// failure may be an earlier frame's.
    virtual Status add(Picture frame) = 0;
    virtual Status finish() = 0;
};

struct VideoFormat {
    glm::ivec2 size{1}; ///< Of every frame. An .mp4 repeats the last row or column to make an odd side even.
    double frames_per_second = 30;
    bool has_alpha = false;        ///< Every frame has. Only a .webm and numbered PNGs keep it.
    std::string ffmpeg = "ffmpeg"; ///< The program that encodes all but numbered pictures.
    /// Once this holds, add() and finish() soon fail, even if ffmpeg has stalled. Any thread may call it.
    std::function<bool()> is_cancelled = [] { return false; };
};

/// `path` is a video's name. Pictures are numbered from 1.
Result<std::unique_ptr<VideoWriter>> open_video(const Path& path, const VideoFormat& format);

} // namespace glibview
