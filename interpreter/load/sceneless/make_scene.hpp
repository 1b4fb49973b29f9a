#pragma once

#include "load/load_job.hpp"

// A scene for a file that is opened without one. It is written as a .glib and then read like any other, so
// that Save as scene can't differ from what is on show.
namespace glibview {

/// Each fills in the job's `scene` and `made`. A lone fragment shader has values guessed only `with_guesses`.
void make_scene_for_shader(LoadJob& job, const Source& opened, bool with_guesses);
void make_scene_for_model(LoadJob& job);

} // namespace glibview
