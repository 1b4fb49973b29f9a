#pragma once

#include "base/result.hpp"

// Writing the user's values into the scene's .glib.
namespace glibview::app {

struct Document;
struct Workspace;

/// Fails if the scene is a bundled example.
Status check_writable(const Document& document);

/// Saves the values into the .glib. For shaders or a model without one, it saves the generated scene under an
/// unused name, and opens that file.
void save_values(Workspace& workspace);

} // namespace glibview::app
