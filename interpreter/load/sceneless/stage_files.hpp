#pragma once

#include "base/source.hpp"
#include "scene/stage.hpp"

#include <optional>
#include <span>

// What the names of files say of them.
namespace glibview {

/// By its ending; or for a .glsl, by a last word such as "vertex". Without one, that is a fragment shader.
std::optional<Stage> stage_of_file(const Path& path);

/// Whether a file is a shader rather than a scene: by its name, or else because it defines main() or
/// mainImage(), or is a Shadertoy export.
bool holds_shader(const Source& file);

/// A .txt or a .json, of which only the contents can tell.
bool may_hold_shader(const Path& path);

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
