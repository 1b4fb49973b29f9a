#pragma once

#include "ui/workspace.hpp"

// What the window does with shaders and models that have no .glib.
namespace glibview::ui {

/// Saves the generated scene, with the user's values, under an unused name, and opens that file.
void save_as_scene(Workspace& workspace);

/// Whether the open shaders can be put on another shape.
bool accepts_shape(const Workspace& workspace);

/// The models beside the shaders.
std::vector<std::string> nearby_models(const Document& document);

/// Opens the most suitable of the files. If that is a model and the open shaders accept a shape, they are put
/// on the model instead.
void open_dropped_files(Workspace& workspace, const std::vector<Path>& dropped);

} // namespace glibview::ui
