#pragma once

#include "load/controls/control_range.hpp"
#include "render/frame_params.hpp"

#include <span>

namespace glibview::cli {

/// Sliders or checkboxes that move together, each from its minimum to its maximum. There may be several,
/// since one name can match uniforms of several Programs.
using Sweep = std::vector<load::ControlRange>;

/// Returns one sweep for each "[Program[#n].]name" argument of --sweep. The argument "all" gives one for each
/// slider and each checkbox.
Result<std::vector<Sweep>> find_sweeps(const load::SceneSummary& loaded, std::span<const std::string> names);

/// What changes in the course of a video.
struct VideoAnimation {
    int frame_count = 1;
    double frames_per_second = 30;
    std::vector<Sweep> sweeps; ///< The sweeps run one after another, and get equal numbers of frames.
    bool orbit = false;        ///< Rotate the scene once about the camera's up direction.

    /// The controls that are moving in the frame with this index.
    std::span<const load::ControlRange> swept_in(int index) const;
};

/// Returns frame `index`, counted from 0, of an animation that starts from `first`.
render::FrameParams animation_frame(const render::FrameParams& first, const VideoAnimation& animation,
                                    const scene::Camera& camera, int index);

} // namespace glibview::cli
