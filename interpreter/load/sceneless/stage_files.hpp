#pragma once

#include "base/files.hpp"
#include "scene/stage.hpp"

#include <optional>
#include <span>

// What the names of files say of them.
namespace glibview {

/// By its ending; or for a .glsl, by a last word such as "vertex". Without one, that is a fragment shader.
std::optional<Stage> stage_of_file(const Path& path);

/// Only where the name tells, so not for any .glsl; and also for a compute shader.
std::optional<Stage> stage_by_name(const Path& path);

bool is_model_file(const Path& path);

/// A .glib, a shader or a model.
bool can_be_opened(const Path& path);

/// `opened`, and the other stages of its name among `names`, which are of the files beside it. A stage that
/// has none is empty.
PerStage<std::string> stages_named_like(const Path& opened, std::span<const std::string> names);

/// Those that can be opened, with the likeliest to be meant first: a .glib, then shaders that make a program,
/// then any other shader, then a model. Each program is there once.
std::vector<std::string> openable_files(std::span<const std::string> names);

/// Of the files in a folder, in order, and without hidden ones.
std::vector<std::string> file_names_in(const Files& files, const Path& folder);

} // namespace glibview
