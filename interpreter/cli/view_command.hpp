#pragma once

#include "cli/console.hpp"
#include "cli/scene_options.hpp"

namespace glibview::cli {

struct ViewOptions {
    Path scene; ///< If the path is empty, the window shows the start screen.
    engine::SceneOptions common;
};

/// Opens the window.
ExitCode run_view(const ViewOptions& options);

/// Prints the version, and the graphics driver if there is one.
ExitCode run_version();

} // namespace glibview::cli
