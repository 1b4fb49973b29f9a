#pragma once

#include "cli/console.hpp"
#include "engine/opening.hpp"

// What the subcommands make of a scene that they have opened.
namespace glibview {

/// Fails if writing `output` would replace a file that the scene reads.
Status check_inputs_are_spared(const Path& output, const SceneSummary& summary);

/// Prints the diagnostics, and gives the exit code that they call for.
ExitCode report_opening(const OpenScene& open, bool strict);

/// Prints it as an error: of the scene, if that has cost the engine its life, and then with the cause.
ExitCode fail(const OpenScene& open, const Failure& failure);

/// Prints why the frame, or one of its Programs, shows nothing, and gives the exit code that this calls for.
ExitCode report_reasons(OpenScene& open, bool looks_empty, bool strict);

/// For a command that has no use for the picture. Takes the step, and draws the frame if a loop might be cut
/// in it, which is a failure.
Status check_loops(OpenScene& open, engine::TextureStep step);

} // namespace glibview
