#pragma once

#include "base/diagnostics.hpp"
#include "glsl/semantics/type.hpp"
#include "scene/bounds.hpp"
#include "scene/dialect.hpp"
#include "scene/scene.hpp"

#include <map>

namespace glibview {

/// A uniform that the user can set: one that the file gives a value, or a used one that nothing sets.
struct Control {
    ParameterKey key;
    glsl::Type type;                      ///< Unknown if no shader declares it.
    std::optional<std::size_t> parameter; ///< In the Program's parameters, unless nothing sets it.
    bool is_supplied = false;             ///< It is Offered: only --set is offered it.
};

/// The scene that glibview has made for shaders, or a model, opened without one.
struct MadeScene {
    std::string text;            ///< As a .glib.
    std::string shape;           ///< As LoadOptions::shape. Empty if there is no choice.
    bool takes_any_shape = true; ///< Otherwise only the sphere and models.
    /// Only of a lone fragment shader that could be drawn either way.
    std::optional<bool> has_guesses;
};

/// What loading a scene has found, without the meshes, images and shaders: enough for all but drawing it.
struct SceneSummary {
    Path path;
    Dialect dialect = Dialect::current;
    Scene scene; ///< With the camera stepped back, if it had to be.

    /// For each of scene.programs: in file order, and then those that nothing sets. The first's are the
    /// Variables.
    std::vector<std::vector<Control>> controls;
    /// What LoadOptions::settings give, but for those that fit no uniform.
    Values settings;

    Bounds bounds;            ///< Of all that the scene's own camera draws, in the world, at rest.
    bool moves = false;       ///< The picture depends on the clock: Timer, u_time, Keytimes or Animate.
    bool reads_mouse = false; ///< A shader uses u_mouse.
    bool reads_drag = false;  ///< Or iMouse.

    std::vector<Path> shader_files; ///< The user's, with those that they include.
    /// Each file that was read, as it was just before; and each folder in which one was sought in vain.
    /// When any stamp differs, it is time to load again.
    std::map<Path, FileStamp> dependencies;
    Diagnostics diagnostics;
    std::optional<MadeScene> made;
};

/// Stands for a scene of which nothing could be loaded.
SceneSummary empty_summary(const Path& path);

} // namespace glibview
