#pragma once

#include "cli/animation.hpp"
#include "cli/render_command.hpp"

namespace glibview {

/// Makes the pictures of `render`, with the legend, the labels and the alpha that the options ask for. The
/// engine draws between start() and finish(), so the caller can encode the previous picture meanwhile.
class Painter {
public:
    /// `first` is the request for a still picture. Each frame of a video is a changed copy of it.
    Painter(OpenScene& open, const RenderOptions& options, engine::PaintFrame first)
        : open_(open), options_(options), request_(std::move(first)) {
        request_.watches_programs = request_.paint == PaintRequest();
    }

    /// `swept` are the controls whose labels are highlighted. If `follows` is set, the frame starts from the
    /// render targets that the previous frame left.
    void start(const Frame& frame, std::span<const ControlRange> swept = {}, bool follows = false);
    Result<Picture> finish();

    /// Call this after the last picture. It shuts the engine down, unless an empty picture must still be
    /// explained.
    void rest();

    bool needs_explaining() const { return all_looked_empty_ || lacked_a_program_; }
    bool all_looked_empty() const { return all_looked_empty_; }

private:
    Result<Picture> receive();

    OpenScene& open_;
    const RenderOptions& options_;
    engine::PaintFrame request_;
    engine::Pending<engine::Painted> pending_;
    std::vector<std::string> labels_;
    std::vector<std::string> marked_;
    std::vector<std::string> printed_; ///< The lines that the latest frame printed.
    bool all_looked_empty_ = true;
    bool lacked_a_program_ = false; ///< Only the first picture is checked for this.
};

/// Writes one picture, with a row of labelled stills for each sweep.
ExitCode render_strip(OpenScene& open, const RenderOptions& options, Painter& renderer);

/// Writes a video, or a numbered picture for each frame.
ExitCode render_video(OpenScene& open, const RenderOptions& options, Painter& renderer);

} // namespace glibview
