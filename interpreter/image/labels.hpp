#pragma once

#include "image/image.hpp"

#include <span>
#include <string>

namespace glibview::image {

/// Prints `lines` in the top left corner, legible on any background and sized to the picture. Lines that are
/// also in `marked` are highlighted.
void draw_labels(Picture& picture, std::span<const std::string> lines,
                 std::span<const std::string> marked = {});

/// The lines of `now` that are not in `before`.
std::vector<std::string> changed_labels(std::span<const std::string> before,
                                        std::span<const std::string> now);

} // namespace glibview::image
