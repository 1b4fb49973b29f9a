#pragma once

#include "cli/console.hpp"
#include "cli/render_show.hpp"
#include "cli/scene_options.hpp"

namespace glibview {

struct VideoOptions {
    std::optional<double> duration; ///< In seconds; by default the Timer's period.
    std::optional<double> frames_per_second;
    std::vector<std::string> sweeps;
    bool orbit = false;
    std::optional<int> strip; ///< The sweeps are rows of this many stills, and no video.
};

struct RenderOptions {
    Path scene;
    Path output;
    SceneOptions common;
    VideoOptions video;
    ShowOptions show;
    std::optional<double> timeout_seconds; ///< For each frame.
    bool labels = false;
    bool transparent = false;
    bool strict = false;
};

ExitCode run_render(const RenderOptions& options);

} // namespace glibview
