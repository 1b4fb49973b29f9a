#pragma once

#include "engine/opening.hpp"

// Explanations for a subcommand. One that fails is left out, since the scene is not to blame.
namespace glibview {

/// Why the frame, which has been drawn, or one of its Programs shows nothing.
Diagnostics explain_frame(OpenScene& open, bool looks_empty);

/// If drawing the frame has crashed its engine, a new one looks for the cause, for a few seconds.
Diagnostics explain_loss(const OpenScene& open);

} // namespace glibview
