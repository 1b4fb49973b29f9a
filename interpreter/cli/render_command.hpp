#pragma once

#include "cli/console.hpp"
#include "cli/render/overlay_options.hpp"
#include "cli/scene_options.hpp"

namespace glibview::cli {

struct VideoOptions {
    std::optional<double> duration_seconds; ///< The video's length. The default is the Timer's period.
    std::optional<double> frames_per_second;
    std::vector<std::string> sweeps;
    bool orbit = false;
    /// If set, each sweep becomes a row of this many still pictures, and there is no video.
    std::optional<int> strip;
};

struct RenderOptions {
    Path scene;
    Path output;
    engine::SceneOptions common;
    VideoOptions video;
    OverlayOptions show;
    std::optional<double> timeout_seconds; ///< The time limit for each frame.
    bool labels = false;
    bool transparent = false;
    bool strict = false;
};

ExitCode run_render(const RenderOptions& options);

} // namespace glibview::cli
