#pragma once

#include "output/video_writer.hpp"

#include <functional>
#include <memory>

namespace glibview {

/// A video of pictures that come when they come: each is on show until the next, by the wall clock. Nothing
/// here waits for the encoder, but for finish(), and the destructor, which completes the file too.
/// While it lives it holds back Ctrl+C, as an InterruptionGuard does, and its owner must then finish it.
class Recorder {
public:
    virtual ~Recorder() = default;

    /// `image` must be of the recording's size. The labels that have just changed are marked.
    virtual void show(std::shared_ptr<const Image> image, std::vector<std::string> labels) = 0;

    virtual void stop() = 0;

    /// Once the file is complete, or has failed, which it may before stop(). It is given once.
    virtual std::optional<VideoOutcome> take_outcome() = 0;
    /// In its place: stops, and waits.
    virtual VideoOutcome finish() = 0;
};

/// `path` ends in .mp4 or .gif. A GIF is made smaller, with fewer frames. Not in a browser.
Result<std::unique_ptr<Recorder>> start_recorder(const Path& path, std::shared_ptr<const Image> first,
                                                 std::vector<std::string> labels);

} // namespace glibview
