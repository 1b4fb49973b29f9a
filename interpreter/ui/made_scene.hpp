#pragma once

#include "ui/workspace.hpp"

// What the window does with shaders and models that have no .glib.
namespace glibview::ui {

/// Writes the scene that was made for them, with the user's values, under a free name, and opens that.
void save_as_scene(Workspace& workspace);

/// Whether the open shaders can be put on another shape.
bool takes_shape(const Workspace& workspace);

/// The models beside the shaders.
std::vector<std::string> models_on_offer(const Document& document);

/// Opens the one that is meant; or, if that is a model and the shaders can take it, puts them on it.
void take_dropped(Workspace& workspace, const std::vector<Path>& dropped);

} // namespace glibview::ui
