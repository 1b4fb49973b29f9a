#pragma once

#include "glsl/semantics/type.hpp"
#include "render/gl_object.hpp"

namespace glibview {

/// One opaque black texel, for a sampler that the scene gives no texture. Drivers differ over a unit that
/// has none, and Mesa crashes on a cube map's.
struct EmptyTexture {
    GLenum target = GL_TEXTURE_2D;
    GlTexture name;
    GlBuffer texels; ///< Of a buffer texture.
};

EmptyTexture make_empty_texture(const glsl::Opaque& sampler);

} // namespace glibview
