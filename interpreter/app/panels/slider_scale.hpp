#pragma once

namespace glibview::app {

/// Converts between a slider's values and positions along its track. `min` may be above `max`.
struct SliderScale {
    double min = 0;
    double max = 1;
    bool integer = false;

    /// Whether the range spans two decades or more, on one side of zero.
    bool logarithmic() const;

    /// The position of `value`, from 0 to 1. A value outside the range rests at the nearer end.
    double fraction_of(double value) const;

    /// The value at a position, rounded to about a thousandth of the track so that it is short
    /// to read and to save.
    double value_at(double fraction) const;

    /// The value after that many presses of an arrow key. A step is a hundredth of the track, or one whole
    /// number.
    double stepped(double value, int steps) const;
};

/// A range that holds 0, 1 and `value`, for a uniform that the file gives no range.
SliderScale scale_around(double value, bool integer);

} // namespace glibview::app
