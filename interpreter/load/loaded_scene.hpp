#pragma once

#include "base/diagnostics.hpp"
#include "geometry/mesh.hpp"
#include "glsl/front_end.hpp"
#include "image/image.hpp"
#include "scene/dialect.hpp"
#include "scene/scene.hpp"

#include <map>
#include <memory>

namespace glibview {

/// A uniform that the user can set: one that the file gives a value, or a used one that nothing sets.
struct Control {
    ParameterKey key;
    glsl::Type type;                      ///< Unknown if no shader declares it.
    std::optional<std::size_t> parameter; ///< In the Program's parameters, unless nothing sets it.
};

struct LoadedProgram {
    std::shared_ptr<const glsl::Program> shaders; ///< Null if a file is missing, or nothing needs them.
    std::vector<Control> controls;                ///< In file order; then those that nothing sets.
};

struct LoadedTexture {
    /// One for each file. None if the texture is empty, or a file couldn't be read.
    std::vector<std::shared_ptr<const Image>> images;
    bool usable = false;
};

/// A scene with all that it names. It never changes, and any thread may read it. Whatever failed to load
/// is null here and has an error in `diagnostics`; the rest can still be drawn.
struct LoadedScene {
    Path path;
    Dialect dialect = Dialect::current;
    Scene scene; ///< With the camera stepped back, if it had to be.

    std::vector<LoadedProgram> programs;             ///< One for each of scene.programs.
    std::vector<std::shared_ptr<const Mesh>> meshes; ///< One for each of scene.draws.
    std::vector<LoadedTexture> textures;             ///< One for each of scene.textures.
    std::shared_ptr<const Image> noise2, noise3;     ///< Null unless a shader uses it.

    /// What LoadOptions::settings give, but for those that fit no uniform.
    Values settings;

    Bounds bounds;            ///< Of all draws, in the world.
    bool moves = false;       ///< The picture depends on the clock: Timer, u_time, Keytimes or Animate.
    bool reads_mouse = false; ///< A shader uses u_mouse.

    /// Each file that was read, as it was just before; and each folder in which one was sought in vain.
    /// When any stamp differs, it is time to load again.
    std::map<Path, FileStamp> dependencies;
    Diagnostics diagnostics;
};

} // namespace glibview
