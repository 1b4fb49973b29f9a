#pragma once

#include "render/driver.hpp"

#include <functional>

namespace glibview {

/// Has `draw` make its lines `width` pixels wide. Where the driver has only thin lines, as on macOS, that
/// calls it several times, with the viewport moved.
void draw_wide_lines(const Driver& driver, float width, const std::function<void()>& draw);

} // namespace glibview
