#pragma once

#include "cli/console.hpp"
#include "cli/scene_options.hpp"

namespace glibview {

struct ExportOptions {
    Path scene;
    Path output;
    SceneOptions common;
    bool strict = false;
};

ExitCode run_export(const ExportOptions& options);

} // namespace glibview
