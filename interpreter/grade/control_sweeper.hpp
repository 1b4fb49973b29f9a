#pragma once

#include "engine/opening.hpp"
#include "load/control_range.hpp"

namespace glibview {

/// Draws a scene with one control at several values, and measures how much the pictures differ.
class ControlSweeper {
public:
    /// It starts no more pictures after `seconds`.
    ControlSweeper(OpenScene& open, double seconds);

    /// A value at which the scene can't be drawn, as for 1 / 0, gives no picture.
    std::vector<Picture> stills(Frame frame, const ControlRange& range, std::span<const Value> values);
    /// The greatest share of the pixels that differ between two of the stills.
    double effect(const Frame& frame, const ControlRange& range, std::span<const Value> values);

    /// From now on, each still is the end of a short animation that starts from empty render targets.
    void draw_earlier_frames(int count);

    /// "uA = true, uLevel = 3", for the controls that the frame moves from their usual values.
    std::string moved_controls(const Frame& frame) const;

    /// Once this fails, there are no more pictures.
    const Status& status() const { return status_; }
    /// An error for each loop that was cut, with the values that did it.
    const Diagnostics& cut_loops() const { return cut_loops_; }

private:
    std::optional<Picture> still(const Frame& frame, const ControlRange& range);
    Result<engine::Painted> draw(Frame& frame);
    void note_cut_loop(const Frame& frame, const Failure& failure);

    OpenScene& open_;
    std::vector<ControlRange> ranges_;
    double seconds_;
    double start_seconds_;
    int earlier_frames_ = 0;
    Status status_;
    Diagnostics cut_loops_;
    std::map<std::tuple<Values, double, int>, Picture> drawn_;
};

} // namespace glibview
