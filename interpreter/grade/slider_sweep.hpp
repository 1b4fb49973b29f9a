#pragma once

#include "engine/open_scene.hpp"
#include "load/controls/control_range.hpp"

namespace glibview::grade {

/// Draws a scene with its controls at several values, and measures how much the pictures differ.
class SliderSweep {
public:
    /// The sweep starts no more pictures once the engine has worked for `seconds`.
    SliderSweep(engine::OpenScene& open, double seconds);

    /// Returns a picture for each frame. A frame that can't be drawn, as with a division by 0, is left out.
    std::vector<image::Picture> stills(std::span<const render::FrameParams> frames);
    /// Returns the greatest fraction of the pixels that differ between any two of these frames.
    double effect(std::span<const render::FrameParams> frames);

    /// Makes each later picture the end of a short animation, which starts from empty render targets.
    void draw_earlier_frames(int count);

    /// Describes the controls that the frame moves from their usual values, as in "uA = true, uLevel = 3".
    std::string moved_controls(const render::FrameParams& frame) const;

    /// How many pictures have been drawn. One that came from the cache does not count.
    std::size_t picture_count() const { return picture_count_; }

    /// A failure if the time has run out or the engine has failed. After that, there are no more pictures.
    const Status& status() const { return status_; }
    /// An error for each loop that a loop guard stopped, with the values that caused it.
    const Diagnostics& loop_guard_errors() const { return loop_guard_errors_; }

private:
    std::optional<image::Picture> still(const render::FrameParams& frame);
    Result<engine::RenderResult> draw(render::FrameParams& frame);
    void record_loop_guard_error(const render::FrameParams& frame, const Failure& failure);

    engine::OpenScene& open_;
    std::vector<load::ControlRange> ranges_;
    double limit_seconds_;
    double start_seconds_;
    int earlier_frames_ = 0;
    std::size_t picture_count_ = 0;
    Status status_;
    Diagnostics loop_guard_errors_;
    std::map<std::tuple<scene::Values, double, int>, image::Picture> picture_cache_;
};

} // namespace glibview::grade
