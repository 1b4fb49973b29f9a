#pragma once

#include "cli/console.hpp"
#include "cli/scene_options.hpp"

namespace glibview::cli {

struct ExportOptions {
    Path scene;
    Path output;
    engine::SceneOptions common;
    bool strict = false;
};

ExitCode run_export(const ExportOptions& options);

} // namespace glibview::cli
