#pragma once

#include "cli/painter.hpp"

namespace glibview {

/// Writes a row of labelled stills for each sweep.
ExitCode render_strip(OpenScene& open, const RenderOptions& options, Painter& painter);

} // namespace glibview
