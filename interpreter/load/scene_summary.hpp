#pragma once

#include "base/diagnostics.hpp"
#include "glsl/semantics/type.hpp"
#include "scene/bounds.hpp"
#include "scene/dialect.hpp"
#include "scene/scene.hpp"

#include <map>

namespace glibview::load {

/// A uniform that the user can set: one that the file gives a value, or a used one that nothing sets.
struct Control {
    scene::ParameterKey key;
    glsl::Type type; ///< Unknown if no shader declares it.
    /// The index in the Program's parameters. Unset if the file gives no value.
    std::optional<std::size_t> parameter;
    bool is_automatic = false; ///< True for an AutoUniform, which has no widget: only --set can override it.
    bool is_read = true;       ///< False if the shaders declare the uniform, and certainly never read it.
};

/// The scene that glibview has made for shaders, or a model, opened without one.
struct GeneratedScene {
    std::string text;            ///< The scene, written as a .glib.
    std::string shape;           ///< The shape, as LoadOptions::shape names it. Empty if there is no choice.
    bool takes_any_shape = true; ///< False if only the sphere and models will do.
    /// Whether the values are guessed. Set only for a lone fragment shader that could be drawn either way.
    std::optional<bool> has_guesses;
};

/// What loading a scene has found, without the meshes, images and shaders: enough for all but drawing it.
struct SceneSummary {
    Path path;
    scene::Dialect dialect = scene::Dialect::current;
    scene::Scene scene; ///< The scene, with its camera moved back if the eye was inside it.

    /// The controls of each of scene.programs: those that the file sets, in file order, and then the rest.
    /// The first Program's controls are the Variables.
    std::vector<std::vector<Control>> controls;
    /// The values that LoadOptions::settings give, except those that fit no uniform.
    scene::Values settings;

    scene::Bounds bounds; ///< The world-space bounds of all that the scene's own camera draws, at 0 seconds.
    bool is_animated = false; ///< The picture depends on the clock: Timer, u_time, Keytimes or Animate.
    bool reads_mouse = false; ///< A shader uses u_mouse.
    bool reads_drag = false;  ///< A shader uses iMouse.

    std::vector<Path> shader_files; ///< The user's shaders, and the files that they include.
    /// The stamp of each file just before it was read, and of each folder that lacked a file. When any stamp
    /// changes, the scene must be loaded again.
    std::map<Path, FileStamp> dependencies;
    Diagnostics diagnostics;
    std::optional<GeneratedScene> generated;
};

/// The summary of a scene of which nothing could be loaded.
SceneSummary empty_summary(const Path& path);

} // namespace glibview::load
