#pragma once

#include <string_view>
#include <vector>

namespace glibview::image {

constexpr char gif_frame_mark = ',';
constexpr char gif_trailer = ';';

/// A GIF's parts in order: its header with the palette, and then each extension and each frame. The list
/// stops before the trailer, or before the first part that is damaged or cut short.
std::vector<std::string_view> gif_blocks(std::string_view file);

} // namespace glibview::image
