#pragma once

#include "ui/context.hpp"
#include "ui/widgets/widgets.hpp"

/// The parts of the window. Each is drawn once a frame.
namespace glibview::ui {

/// Lays out the whole window, and draws all its other parts.
void draw_window(Context& context);
void draw_start_screen(Context& context, const app::StartScreenModel& screen, const ScreenRect& area);

/// Each dialog is also given its turn while it is closed, so that Dear ImGui closes it too.
void draw_keys_dialog(Context& context);
void draw_code_dialog(Context& context);
void draw_hardcopy_dialog(Context& context);
void draw_preset_dialog(Context& context);

/// The size, in points, that the bars and the side panel add to the scene's view.
glm::vec2 chrome_size(const Layout& layout, bool shows_panel);

void draw_toolbar(Context& context, const ScreenRect& area);
void draw_status_bar(Context& context, const ScreenRect& area);
void draw_problems(Context& context, const ScreenRect& area);
/// Draws problems at the cursor. Pressing one opens the editor there.
void draw_problem_list(Context& context, std::span<const app::Problem> problems);

/// The red border of a stale picture goes round the part of `area` that is `uncovered`.
void draw_scene_view(Context& context, const ScreenRect& area, const ScreenRect& uncovered);

/// The side panel's tabs.
void draw_preset_list(Context& context); ///< The presets stand at the top of most tabs.
void draw_controls_tab(Context& context);
void draw_view_tab(Context& context);
void draw_textures_tab(Context& context);
void draw_pipeline_tab(Context& context);
void draw_check_tab(Context& context); ///< This tab exists only while a rubric lies beside the scene.

/// Plots a uniform over one period, with its keys and the clock. Dragging moves the clock.
void draw_key_curve(Context& context, const app::CurveModel& curve, bool is_overridden);

/// Draws cards over the scene's view: its message boxes, why it is blank, and whether it is stale or loading.
void draw_notices(Context& context, const ScreenRect& view);
void draw_toast(Context& context, const ScreenRect& view);

} // namespace glibview::ui
