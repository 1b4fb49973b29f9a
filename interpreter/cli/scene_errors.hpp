#pragma once

#include "cli/console.hpp"
#include "engine/open_scene.hpp"

// Checks and error reports that the subcommands share, once they have opened a scene.
namespace glibview::cli {

/// Fails if writing `output` would replace a file that the scene reads.
Status check_output_is_not_an_input(const Path& output, const load::SceneSummary& summary);

/// Prints the scene's diagnostics, and returns the exit code for them.
ExitCode report_open_status(const engine::OpenScene& open, bool strict);

/// Prints the failure as an error. If the engine has failed, the error names the scene, and after a crash the
/// cause is printed too.
ExitCode fail(const engine::OpenScene& open, const Failure& failure);

/// Prints why the frame, or one of its Programs, shows nothing. Returns the exit code for those reasons.
ExitCode report_empty_picture(engine::OpenScene& open, bool looks_empty, bool strict);

/// Fails if a loop guard stops a loop in the frame. It is for a subcommand that needs no picture, so it draws
/// only if a loop is guarded or the render targets must take a step.
Status check_loops(engine::OpenScene& open, engine::RenderTargetStep step);

} // namespace glibview::cli
