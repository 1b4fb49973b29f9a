#pragma once

#include "base/path.hpp"

#include <map>

namespace glibview::load {

/// A student's part in an instructor's scene. No file is copied or renamed, so each message names a real one.
struct HandIn {
    /// The student's own .glib or C++ program, or an empty path. It gives whatever the instructor's scene
    /// does not set: the uniforms' values, their Keytimes and textures, and the shapes' colour.
    Path scene;
    Path folder; ///< The student's folder, where a model or a texture is sought if the instructor lacks it.
    std::map<std::string, Path>
        shaders; ///< The file to run for each shader that the instructor's scene names.
};

struct LoadContext;
struct LoadedScene;

/// Gives the scene that is being loaded what it does not set, from `own`, which is the student's scene.
void keep_students_values(LoadContext& context, const LoadedScene& own);

} // namespace glibview::load
