#pragma once

#include "scene/scene.hpp"

namespace glibview::load {

/// Changes a scene as it is loaded, so that every student's shaders can be seen in the same conditions. The
/// default changes nothing.
struct Staging {
    /// A .glib whose camera and shapes replace the scene's own, or null. It must have no compute commands.
    /// Its own Programs are ignored.
    Source stage;
    std::size_t program = 0; ///< The index of the scene's Program that draws all of the stage's shapes.
    std::optional<scene::FileName> texture; ///< The picture that replaces each of the scene's 2D pictures.

    /// Whether the instructor wrote this name. The file is then sought beside the one that names it.
    bool owns(const scene::FileName& file) const;
};

/// On a stage, the Program keeps its shaders, its values at 0 seconds, its Keytimes, its textures and the
/// colour of its first shape. A texture or a colour of the stage's own comes first.
scene::Scene apply_staging(scene::Scene scene, const Staging& staging);

} // namespace glibview::load
