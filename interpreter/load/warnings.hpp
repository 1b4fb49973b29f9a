#pragma once

#include "load/loaded_scene.hpp"

namespace glibview {

/// Uniforms that nothing sets, that no shader declares, or whose values don't fit.
void warn_about_uniforms(LoadedScene& loaded);

/// Shapes that lack what their Program needs: a primitive it can take, texture coordinates, textures.
void warn_about_draws(LoadedScene& loaded);

/// Images with no texture, or one of another format. The draw must have its shaders.
void warn_about_images(LoadedScene& loaded, const Draw& draw);

} // namespace glibview
