#pragma once

#include "cpp/program.hpp"
#include "load/load_context.hpp"

// Generates a scene for a course's C++ program, from what cpp/ has read of it. As for shaders without a
// scene, the scene is written as a .glib and then read like any other, so that "Save as scene" keeps what is
// shown.
namespace glibview::load {

/// Reads a program with its own headers, which become dependencies.
cpp::Program read_cpp_program(LoadContext& context, const Source& opened);

/// Fills in the LoadedScene's `scene` and `generated`.
void make_scene_for_program(LoadContext& context, const Source& opened);

/// The files of a shader program by their stages, as a .glib would name them.
scene::PerStage<std::optional<scene::FileName>> stage_files_of(LoadContext& context,
                                                               const cpp::ShaderProgram& program);

/// A file's name as a .glib would have it, or nothing if there is no such file. A program's files are often
/// handed in without their folders, so this also looks beside the program.
std::optional<std::string> existing_name(LoadContext& context, std::string name);

} // namespace glibview::load
