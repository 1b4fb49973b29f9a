#pragma once

#include "cli/console.hpp"
#include "cli/scene_options.hpp"

namespace glibview::cli {

struct ProbeOptions {
    Path scene;
    std::optional<glm::vec2> at;
    engine::SceneOptions common;
    std::optional<int> unit; ///< The texture unit of a render target to probe, in place of the window.
    scene::Stage stage = scene::Stage::fragment;
    std::optional<glm::ivec3> invocation;
    std::optional<int> dispatch; ///< Counted from 1.
    bool trace = false;
    bool shows_cost = false;
    bool discarded = false;
    std::optional<double> timeout_seconds; ///< The time limit for each frame.
    bool json = false;
    bool strict = false;
};

/// Parses the value of --stage, such as "vertex" or "tess-control".
Result<scene::Stage> parse_stage(std::string_view text);

/// Parses the value of --invocation, such as "3,0,0". A missing y or z is 0.
Result<glm::ivec3> parse_invocation(std::string_view text);

ExitCode run_probe(const ProbeOptions& options);

} // namespace glibview::cli
