#pragma once

#include "ui/widgets/colors.hpp"

#include <glm/glm.hpp>
#include <imgui.h>

namespace glibview::ui {

/// Sets ImGui's colours, and its sizes times `zoom`.
void apply_theme(float zoom);

glm::vec3 to_rgb(colors::Rgb color);
ImVec4 to_imvec(colors::Rgb color, float alpha = 1);

/// A colour for an ImDrawList, which fades as disabled widgets do.
ImU32 draw_color(colors::Rgb color, float alpha = 1);

/// Converts a length in design units (density-independent pixels) to whole points on this screen.
float dp(float length);

} // namespace glibview::ui
