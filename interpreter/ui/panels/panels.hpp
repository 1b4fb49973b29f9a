#pragma once

#include "ui/widgets/widgets.hpp"
#include "ui/workspace.hpp"

/// The parts of the window. Each is drawn once a frame, and all but the first four need an open scene.
namespace glibview::ui {

/// Lays out the whole window, and draws all its other parts.
void draw_workspace(Workspace& workspace);
void draw_start_screen(Workspace& workspace, const ScreenRect& area);
void draw_keys_dialog(Workspace& workspace);
void draw_code_dialog(Workspace& workspace);

/// Whether the window is narrower than a desktop's can be, as on a phone or in half of a web page.
bool is_narrow();

/// The size, in points, that the bars and the side panel add to the scene's view.
glm::vec2 chrome_size(const Workspace& workspace);

void draw_toolbar(Workspace& workspace, const ScreenRect& area);
void draw_status_bar(Workspace& workspace, const ScreenRect& area);
void draw_problems(Workspace& workspace, const ScreenRect& area);
void draw_hardcopy_dialog(Workspace& workspace);
void draw_preset_dialog(Workspace& workspace);

/// Call this after everything that edits the frame, so that the picture is never a frame behind its controls.
/// The red border of a stale picture goes round the part of `area` that is `uncovered`.
void draw_scene_view(Workspace& workspace, const ScreenRect& area, const ScreenRect& uncovered);

/// The side panel's tabs.
void draw_preset_list(Workspace& workspace); ///< The presets stand at the top of every tab but Textures.
void draw_controls_tab(Workspace& workspace);
void draw_view_tab(Workspace& workspace);
void draw_pipeline_tab(Workspace& workspace);
/// Draws the menu of shapes above the controls, for shaders without a scene.
void draw_shape_menu(Workspace& workspace);

/// Draws cards over the scene's view: its message boxes, why it is blank, and whether it is stale or loading.
void draw_notices(Workspace& workspace, const ScreenRect& view);
void draw_toast(Workspace& workspace, const ScreenRect& view);

colors::Rgb severity_color(Severity severity);

/// Draws the source line of `where`, with its range marked, in a strip that is `room` wide.
void draw_excerpt(const Location& where, colors::Rgb color, float room);
/// Draws a place as in "oval.glib:13". A click opens it in the editor.
void draw_place(Workspace& workspace, const Location& where);
/// Draws a problem's code as a link, which opens the code's entry in the index.
void draw_code_link(Workspace& workspace, const Code& code);

} // namespace glibview::ui
