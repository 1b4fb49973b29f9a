#pragma once

#include "base/source.hpp"
#include "scene/stage.hpp"

#include <optional>
#include <span>

// Tells shaders, their stages, scenes and models apart by their files' names.
namespace glibview::load {

/// A file's stage, from its extension. For a .glsl it comes from a last word such as "vertex", and is the
/// fragment stage if there is none.
std::optional<scene::Stage> stage_of_file(const Path& path);

/// Whether a file is a shader rather than a scene: by its name, or else because it defines main() or
/// mainImage(), or is a Shadertoy export.
bool holds_shader(const Source& file);

/// True for a .txt or a .json, where only the contents can tell.
bool may_hold_shader(const Path& path);

/// A file's stage, only where its name states one, so not for every .glsl.
/// This also recognises a compute shader.
std::optional<scene::Stage> stage_by_name(const Path& path);

bool is_model_file(const Path& path);

/// True for a .glib, and for a C++ file, which may describe a scene too.
bool is_scene_name(const Path& path);

/// True for a .glib, a C++ file, a shader or a model.
bool can_be_opened(const Path& path);

/// Finds the stages that go with `opened` among `names`, the files beside it. The result includes `opened`. A
/// stage with no file is empty.
scene::PerStage<std::string> stages_named_like(const Path& opened, std::span<const std::string> names);

/// The files that can be opened, with the likeliest first: a .glib, then shaders that make a program, then
/// any other shader, then a model. Each program is listed once. C++ programs are left out, since a
/// name does not tell them from their libraries: see openable_files.hpp.
std::vector<std::string> openable_files(std::span<const std::string> names);

/// The names of the files in a folder, sorted, and without hidden files.
std::vector<std::string> file_names_in(const Files& files, const Path& folder);

} // namespace glibview::load
