#pragma once

#include "cli/console.hpp"
#include "cli/scene_options.hpp"

namespace glibview {

struct CheckOptions {
    std::vector<Path> paths; ///< Scenes and folders.
    SceneOptions common;
    bool json = false;
    bool strict = false;
    double timeout_seconds = 60;
    std::optional<std::size_t> jobs; ///< Scenes at a time; by default, one a core.
    Path report_folder;              ///< Empty for no report.
    Path glsl_folder;                ///< Empty for no rewritten shaders.
};

ExitCode run_check(const CheckOptions& options);

} // namespace glibview
