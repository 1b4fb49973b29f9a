#pragma once

#include "app/options.hpp"
#include "base/result.hpp"

namespace glibview::ui {

/// Returns when the user closes the window. Fails only if there is no display or no OpenGL.
Status run_window(const app::StartOptions& options);

} // namespace glibview::ui
