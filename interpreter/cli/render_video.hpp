#pragma once

#include "cli/render_command.hpp"

namespace glibview {

/// `first` is what a still picture would ask for.
ExitCode render_video(OpenScene& open, const RenderOptions& options, const engine::PaintFrame& first);

} // namespace glibview
