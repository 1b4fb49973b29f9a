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
};

struct RenderOptions {
    Path scene;
    Path output;
    SceneOptions common;
    VideoOptions video;
    ShowOptions show;
    std::optional<double> timeout_seconds; ///< For each frame.
    bool labels = false;
    bool strict = false;
};

/// What the engine has painted of `frame`, with the legend and the labels that the options ask for.
Picture finished_picture(engine::Painted painted, const OpenScene& open, const Frame& frame,
                         const RenderOptions& options);

ExitCode run_render(const RenderOptions& options);

} // namespace glibview
