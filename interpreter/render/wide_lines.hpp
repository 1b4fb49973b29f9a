#pragma once

#include "render/driver.hpp"

#include <functional>

namespace glibview {

/// Has `draw`, which uses the program now in use, make its lines `width` pixels wide. Where the driver has
/// only thin lines, as on macOS and in a browser, that calls it several times, with the picture moved.
void draw_wide_lines(const Driver& driver, float width, const std::function<void()>& draw);

} // namespace glibview
