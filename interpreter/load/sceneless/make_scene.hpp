#pragma once

#include "load/load_context.hpp"

// Generates a scene for a file that is opened without one. The scene is written as a .glib and then read like
// any other, so that "Save as scene" can't differ from what is shown.
namespace glibview::load {

/// These two functions fill in the LoadedScene's `scene` and `generated`. A lone fragment shader has its
/// values guessed only if `with_guesses` is true.
void make_scene_for_shader(LoadContext& context, const Source& opened, bool with_guesses);
void make_scene_for_model(LoadContext& context);

} // namespace glibview::load
