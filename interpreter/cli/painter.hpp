#pragma once

#include "cli/animation.hpp"
#include "cli/render_command.hpp"

namespace glibview {

/// Makes `render`'s pictures, with the legend, the labels and the alpha that the options ask for. The engine
/// works from start() until finish(), and so may we.
class Painter {
public:
    /// `first` is what a still picture would ask for.
    Painter(OpenScene& open, const RenderOptions& options, engine::PaintFrame first)
        : open_(open), options_(options), request_(std::move(first)) {
        request_.watches_programs = request_.paint == PaintRequest();
    }

    /// `swept` are the controls to mark. If the frame `follows` the last, it takes that one's textures.
    void start(const Frame& frame, std::span<const ControlRange> swept = {}, bool follows = false);
    Result<Picture> finish();

    /// After the last picture. The engine stays if it has some explaining to do.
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
    std::vector<std::string> printed_; ///< By the frame that came last.
    bool all_looked_empty_ = true;
    bool lacked_a_program_ = false; ///< In the first picture.
};

} // namespace glibview
