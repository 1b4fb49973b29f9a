#pragma once

#include "cli/console.hpp"
#include "cli/scene_options.hpp"

namespace glibview::cli {

struct ProbeOptions {
    Path scene;
    glm::vec2 at{0};
    engine::SceneOptions common;
    std::optional<int> unit; ///< The texture unit of a render target to probe, in place of the window.
    scene::Stage stage = scene::Stage::fragment;
    bool discarded = false;
    std::optional<double> timeout_seconds; ///< The time limit for each frame.
    bool json = false;
    bool strict = false;
};

/// Parses the value of --stage, such as "vertex" or "tess-control".
Result<scene::Stage> parse_stage(std::string_view text);

ExitCode run_probe(const ProbeOptions& options);

} // namespace glibview::cli
