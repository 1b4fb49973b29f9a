#pragma once

#include "cli/console.hpp"
#include "engine/opening.hpp"

// What the subcommands make of a scene that they have opened.
namespace glibview {

/// Fails if writing `output` would replace a file that the scene reads.
Status check_inputs_are_spared(const Path& output, const SceneSummary& summary);

/// Prints the diagnostics, and gives the exit code that they call for.
ExitCode report_opening(const OpenScene& open, bool strict);

/// Prints it as an error: of the scene, if that has cost the engine its life.
ExitCode fail(const OpenScene& open, const Failure& failure);

} // namespace glibview
