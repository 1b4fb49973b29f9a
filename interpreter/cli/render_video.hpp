#pragma once

#include "cli/painter.hpp"

namespace glibview {

ExitCode render_video(OpenScene& open, const RenderOptions& options, Painter& painter);

} // namespace glibview
