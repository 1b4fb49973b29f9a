#pragma once

#include "ui/context.hpp"
#include "ui/widgets/widgets.hpp"

/// The inspector's views.
namespace glibview::ui {

/// Draws the legend, the arrows, the pin and the values under the pointer. `visible` is the part of the
/// picture that no pane covers.
void draw_overlay(const app::OverlayModel& overlay, const PicturePlacement& placement,
                  const ScreenRect& visible);

/// The pane's height in a window whose bars leave it `room`; 0 if the inspector is closed.
float inspector_height(const Context& context, float room);
void draw_inspector(Context& context, const ScreenRect& area);

/// A `width` of 0 takes the rest of the pane.
void draw_listing(Context& context, const app::ListingModel& listing, float width = 0);

/// The debugger's parts. draw_loop() takes the rest of the pane.
void draw_step_bar(Context& context, const app::StopModel& model);
void draw_variables(Context& context, const app::StopModel& model, float width);
void draw_loop(Context& context, const app::StopModel& model);

} // namespace glibview::ui
