#pragma once

#include "cli/console.hpp"
#include "cli/scene_options.hpp"

namespace glibview::cli {

struct ExportOptions {
    Path scene;
    Path output;
    engine::SceneOptions common;
    bool strict = false;
    std::optional<Path> rubric; ///< An empty path means the rubric beside the scene.
    std::vector<Path> handouts;
};

ExitCode run_export(const ExportOptions& options);

} // namespace glibview::cli
