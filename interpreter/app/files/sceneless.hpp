#pragma once

#include "app/workspace.hpp"

// What is done with shaders and models that have no .glib.
namespace glibview::app {

/// Whether the open shaders can be put on another shape.
bool accepts_shape(const Document& document);

/// Lists the models beside the shaders, if those accept a shape and their folder has changed.
void list_nearby_models(Document& document);

/// Opens the most suitable of the files. If that is a model and the open shaders accept a shape, they are put
/// on the model instead.
void open_dropped_files(Workspace& workspace, const std::vector<Path>& dropped);

} // namespace glibview::app
