#pragma once

#include "engine/open_scene.hpp"

// These functions explain a bad frame for a subcommand. If an explanation itself fails, it is left out, since
// the scene is not to blame for that.
namespace glibview::engine {

/// Finds out why the frame, or one of its Programs, shows nothing. The frame must have been drawn.
Diagnostics explain_frame(OpenScene& open, bool looks_empty);

/// Finds the mistakes that leave the frame plausible but wrong, apart from those that `reasons` name already.
Diagnostics check_frame(OpenScene& open, const Diagnostics& reasons);

/// If drawing the frame has crashed the engine, waits a few seconds for a CrashDiagnoser to find the cause.
Diagnostics find_crash_cause(const OpenScene& open);

} // namespace glibview::engine
