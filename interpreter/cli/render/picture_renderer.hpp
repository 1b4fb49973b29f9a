#pragma once

#include "cli/render/animation.hpp"
#include "cli/render_command.hpp"

namespace glibview::cli {

/// Makes the pictures of `render`, with the legend, the labels and the alpha that the options ask for. The
/// engine draws between start() and finish(), so the caller can encode the previous picture meanwhile.
class PictureRenderer {
public:
    /// `first` is the request for a still picture. Each frame of a video is a changed copy of it.
    PictureRenderer(engine::OpenScene& open, const RenderOptions& options, engine::RenderFrame first)
        : open_(open), options_(options), request_(std::move(first)) {
        request_.checks_program_coverage = request_.overlay == debug::OverlayRequest();
    }

    /// `swept` are the controls whose labels are highlighted. If `follows` is set, the frame starts from the
    /// render targets that the previous frame left.
    void start(const render::FrameParams& frame, std::span<const load::ControlRange> swept = {},
               bool follows = false);
    Result<image::Picture> finish();

    /// Call this after the last picture. It shuts the engine down,
    /// unless an empty picture must still be explained.
    void finish_all();

    bool needs_explaining() const { return all_looked_empty_ || had_invisible_program_; }
    bool all_looked_empty() const { return all_looked_empty_; }

private:
    Result<image::Picture> receive();

    engine::OpenScene& open_;
    const RenderOptions& options_;
    engine::RenderFrame request_;
    engine::Pending<engine::RenderResult> pending_;
    std::vector<std::string> labels_;
    std::vector<std::string> highlighted_;
    std::vector<std::string> printed_; ///< The lines that the latest frame printed.
    bool all_looked_empty_ = true;
    bool had_invisible_program_ = false; ///< Only the first picture is checked for this.
};

/// Writes one picture, with a row of labelled stills for each sweep.
ExitCode render_strip(engine::OpenScene& open, const RenderOptions& options, PictureRenderer& renderer);

/// Writes a video, or a numbered picture for each frame.
ExitCode render_video(engine::OpenScene& open, const RenderOptions& options, PictureRenderer& renderer);

} // namespace glibview::cli
