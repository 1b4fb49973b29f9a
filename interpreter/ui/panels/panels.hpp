#pragma once

#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

/// The parts of the window. Each is called once a frame; all but the first four need a scene.
namespace glibview::ui {

/// Lays out and draws all the others.
void draw_workspace(Workspace& workspace);
void draw_start_screen(Workspace& workspace, const Area& area);
void draw_keys_dialog(Workspace& workspace);
void draw_code_dialog(Workspace& workspace);

/// Narrower than a desktop's window can be: a phone, or half of a web page.
bool is_narrow();

/// In points: what the bars and the panel add to the scene's view.
glm::vec2 chrome_size(const Workspace& workspace);

void draw_toolbar(Workspace& workspace, const Area& area);
void draw_status_bar(Workspace& workspace, const Area& area);
void draw_problems(Workspace& workspace, const Area& area);
void draw_hardcopy_dialog(Workspace& workspace);
void draw_preset_dialog(Workspace& workspace);

/// Comes after whatever edits the frame, so that the picture is never a frame behind its controls.
/// A stale picture's frame goes round the part of `area` that is `uncovered`.
void draw_scene_view(Workspace& workspace, const Area& area, const Area& uncovered);

/// The side panel's tabs.
void draw_preset_list(Workspace& workspace); ///< Above the first two.
void draw_controls_tab(Workspace& workspace);
void draw_view_tab(Workspace& workspace);
void draw_pipeline_tab(Workspace& workspace);
/// Above the controls, for shaders without a scene.
void draw_shape_menu(Workspace& workspace);

/// Over the scene's view: its messages, and whether it is stale or loading.
void draw_notices(Workspace& workspace, const Area& view);
void draw_toast(Workspace& workspace, const Area& view);

colors::Rgb severity_color(Severity severity);

/// The line of code, with the place marked, in a strip that is `room` wide.
void draw_excerpt(const Location& where, colors::Rgb color, float room);
/// "oval.glib:13", which a click opens in the editor.
void draw_place(Workspace& workspace, const Location& where);
/// Draws a problem's code as a link, which opens the code's entry in the index.
void draw_code_link(Workspace& workspace, const Code& code);

} // namespace glibview::ui
