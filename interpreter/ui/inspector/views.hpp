#pragma once

#include "ui/widgets/widgets.hpp"
#include "ui/workspace.hpp"

/// The inspector's views. Each of them needs an open scene.
namespace glibview::ui {

/// Draws the debug overlay and its legend, the pin, and the values under the pointer. The scene's picture
/// must be the last widget, and lie in `area`. This also sends the queries whose answers the pane shows.
void draw_inspection(Document& document, const ScreenRect& area, const ScreenRect& uncovered);

/// The pane's height in a window whose bars leave it `room`; 0 if the inspector is closed.
float inspector_height(const InspectorState& inspection, float room);
void draw_inspector(Workspace& workspace, const ScreenRect& area);

void draw_listing(Workspace& workspace, const glsl::AnnotatedSource& listing);

/// Draws buttons for the stages that the pinned fragment came through, and for the chosen stage's
/// invocations. Returns the chosen invocation's listing, if any.
const glsl::AnnotatedSource* choose_listing(InspectorState& inspection, const debug::Probe& probe,
                                            scene::Stage probed);

void choose_arrows(Document& document);
/// Draws the watched vector at each vertex, or returns why that failed.
Status draw_arrows(Document& document, const engine::FrameRequest& frame_request,
                   const PicturePlacement& placement);

/// Draws the side panel's Textures tab.
void draw_textures_tab(Workspace& workspace);

/// A square of a colour, clamped, as high as a line of text.
void draw_swatch(glm::vec3 color, glm::vec2 corner);

} // namespace glibview::ui
