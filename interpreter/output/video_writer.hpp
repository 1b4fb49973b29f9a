#pragma once

#include "base/files.hpp"
#include "image/image.hpp"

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

    virtual Status add(const Picture& frame) = 0;
    virtual Status finish() = 0;
};

struct VideoFormat {
    glm::ivec2 size{1}; ///< Of every frame. An .mp4 repeats the last row or column to make an odd side even.
    double frames_per_second = 30;
    std::string ffmpeg = "ffmpeg"; ///< The program that encodes all but numbered pictures.
};

/// `path` is a video's name. Pictures are numbered from 1.
Result<std::unique_ptr<VideoWriter>> open_video(const Path& path, const VideoFormat& format);

} // namespace glibview
