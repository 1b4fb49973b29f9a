#pragma once

#include "glsl/semantics/type.hpp"
#include "render/gl/gl_object.hpp"

namespace glibview::render {

/// One opaque black texel, for a sampler that the scene gives no texture. Drivers differ in what they read
/// from an empty unit, and Mesa crashes if that is a cube map's unit.
struct EmptyTexture {
    GLenum target = GL_TEXTURE_2D;
    GlTexture name;
    GlBuffer texels; ///< The storage, if this is a buffer texture.
};

EmptyTexture make_empty_texture(const glsl::OpaqueType& sampler);

} // namespace glibview::render
