#pragma once

#include "image/image.hpp"

#include <span>
#include <string>

namespace glibview {

/// Prints `lines` in the top left corner, legible on any background and sized to the picture. Those
/// that are among `marked` stand out.
void draw_labels(Picture& picture, std::span<const std::string> lines,
                 std::span<const std::string> marked = {});

/// Those of `now` that `before` lacks.
std::vector<std::string> changed_labels(std::span<const std::string> before,
                                        std::span<const std::string> now);

} // namespace glibview
