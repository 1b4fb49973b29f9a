#pragma once

#include "glsl/front_end.hpp"
#include "load/loaded_scene.hpp"

namespace glibview::load {

/// Warns of uniforms that nothing sets, that no shader declares, or whose values don't fit.
void warn_about_uniforms(LoadedScene& loaded);

/// Warns of shapes that lack what their Program needs: a primitive that it can take,
/// texture coordinates or textures.
void warn_about_draws(LoadedScene& loaded);

/// Warns of images with no texture, or with a texture of another format. The draw must have its shaders.
void warn_about_images(LoadedScene& loaded, const scene::Draw& draw);

/// Warns of a Program's sliders, checkboxes, colours and Keytimes whose uniforms are declared and never read.
/// Call it once the driver has accepted the shaders: in one that doesn't compile, the read may be the error.
void warn_about_unused_controls(const LoadedScene& loaded, std::size_t program, Diagnostics& diagnostics);

/// The reason why OpenGL would refuse to draw `primitive` with these shaders, or nothing if it would draw.
std::optional<std::string> primitive_mismatch(const glsl::ShaderProgram& shaders, scene::Primitive primitive);

} // namespace glibview::load
