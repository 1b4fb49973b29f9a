#pragma once

#include "load/control_range.hpp"
#include "render/frame.hpp"

#include <span>

namespace glibview {

/// Sliders or checkboxes that move together, each from its min to its max: one name may mean several
/// programs' uniforms.
using Sweep = std::vector<ControlRange>;

/// One sweep for each of --sweep's "[Program[#n].]name" arguments, and for each slider and checkbox if it is
/// "all".
Result<std::vector<Sweep>> find_sweeps(const SceneSummary& loaded, std::span<const std::string> names);

/// What changes in the course of a video.
struct Animation {
    int frame_count = 1;
    double frames_per_second = 30;
    std::vector<Sweep> sweeps; ///< They share the frames equally, in turn.
    bool orbit = false;        ///< One whole turn about the camera's up direction.

    /// What is being swept in that frame.
    std::span<const ControlRange> swept_in(int index) const;
};

/// Frame `index`, from 0, of an animation that starts from `first`.
Frame animated(const Frame& first, const Animation& animation, const Camera& camera, int index);

} // namespace glibview
