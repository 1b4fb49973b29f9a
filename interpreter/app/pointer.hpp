#pragma once

#include "app/document/document.hpp"

// What the pointer does in the picture, and the keys that do the same.
namespace glibview::app {

struct Workspace;

/// The picture's size in pixels, if it does not follow the room that it has.
std::optional<glm::ivec2> fixed_picture_size(const Workspace& workspace);
void fit_viewport(const Workspace& workspace, Document& document, const Room& room);

/// Moves the view, as one of a quick series of movements.
void nudge_view(Workspace& workspace, const tuning::Gesture& gesture);

/// Picks the object at the pin, if objects are being dragged. Otherwise it opens the inspector with a pin. A
/// new pin is in the middle of the picture.
void pick_by_key(Workspace& workspace);
/// Opens the inspector, and moves its pin by one step in that direction.
void move_pin(Workspace& workspace, glm::ivec2 direction);

/// Shadertoy's iMouse.w is positive only in the first frame of a press. Returns whether that has now been
/// asked for.
bool end_first_frame_of_press(Document& document);

} // namespace glibview::app
