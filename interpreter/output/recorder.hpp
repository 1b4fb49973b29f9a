#pragma once

#include "output/video_writer.hpp"

#include <functional>
#include <memory>

namespace glibview::output {

/// Records the window in real time: each picture stays in the video until the next arrives. Only finish() and
/// the destructor wait for the encoder, and both complete the file. A recorder defers Ctrl+C, as an
/// InterruptionGuard does, and its owner must then finish it.
class VideoRecorder {
public:
    virtual ~VideoRecorder() = default;

    /// `image` must have the recording's size. Labels that have just changed are highlighted.
    virtual void show(std::shared_ptr<const image::Image> image, std::vector<std::string> labels) = 0;

    virtual void stop() = 0;

    /// Returns the outcome once, when the file is complete or has failed. It can fail before stop().
    virtual std::optional<VideoOutcome> take_outcome() = 0;
    /// Stops, waits for the encoder, and returns the outcome. Use this or take_outcome(), not both.
    virtual VideoOutcome finish() = 0;
};

/// `path` ends in .mp4 or .gif. A GIF is made smaller, with fewer frames. A browser has no recorder.
Result<std::unique_ptr<VideoRecorder>> start_video_recorder(const Path& path,
                                                            std::shared_ptr<const image::Image> first,
                                                            std::vector<std::string> labels);

} // namespace glibview::output
