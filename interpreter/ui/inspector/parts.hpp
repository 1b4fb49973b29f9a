#pragma once

#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

/// The inspector's parts of the window. Each needs a scene.
namespace glibview::ui {

/// Over the scene's picture, which is the last widget and lies in `area`: the painted variable and its
/// legend, the pin, and what is under the pointer. It asks the engine for all that the pane then shows.
void draw_inspection(Document& document, const Area& area, const Area& uncovered);

/// The pane's height in a window whose bars leave it `room`; 0 if the inspector is closed.
float inspector_height(const Inspection& inspection, float room);
void draw_inspector(Workspace& workspace, const Area& area);

void draw_listing(Workspace& workspace, const glsl::Listing& listing);

/// The stages that a pinned fragment comes from, and the runs of the chosen one. Returns that run's listing,
/// if any.
const glsl::Listing* choose_listing(Inspection& inspection, const Probe& probe, Stage probed);

void choose_arrows(Document& document);
/// Returns why there are none, if that is a failure.
Status draw_arrows(Document& document, const engine::Shot& shot, const Placement& placement);

/// A tab of the side panel.
void draw_textures_tab(Workspace& workspace);

/// A square of a colour, clamped, as high as a line of text.
void draw_swatch(glm::vec3 color, glm::vec2 corner);

} // namespace glibview::ui
