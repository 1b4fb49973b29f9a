#pragma once

#include "glsl/flow/geometry.hpp"

#include <cmath>

// Interval analysis estimates the least and the greatest number that each value can have: a sine is from -1
// to 1, so half of it plus a half is from 0 to 1. The checks use it to pass over code that is plainly right,
// without drawing anything. It is only an estimate, so it must never be the sole reason for a message.
namespace glibview::glsl::flow {

/// By default nothing is known.
struct Interval {
    float low = -INFINITY;
    float high = INFINITY;

    bool is_within(float least, float most) const { return low >= least && high <= most; }
    bool is_bounded() const { return std::isfinite(low) && std::isfinite(high); }
    float magnitude() const { return std::max(-low, high); }
    /// The number, if there is only one.
    std::optional<float> number() const { return low == high ? std::optional(low) : std::nullopt; }
};

/// An interval for each component. A scalar has the same one in all four.
using Range = std::array<Interval, 4>;

inline Range range_between(float low, float high) {
    return {{{low, high}, {low, high}, {low, high}, {low, high}}};
}

/// What the scene gives a program.
struct InputRanges {
    std::map<std::string, Range, std::less<>> by_name; ///< Uniforms and built-in inputs.
    Range position;                                    ///< The vertices, in model space.
};

/// The range of each of `flow.values`.
std::vector<Range> estimate_ranges(const DataFlow& flow, std::span<const Geometry> geometry,
                                   const InputRanges& inputs);

/// True for the `merge` that holds a variable's value at the start of each iteration of a loop.
bool is_loop_merge(const DataFlow& flow, ValueId id);

} // namespace glibview::glsl::flow
