#pragma once

#include "glsl/semantics/type.hpp"
#include "render/gl_object.hpp"

namespace glibview {

/// The type that OpenGL calls GL_FLOAT_VEC3, say. Nothing for an image or a counter.
std::optional<glsl::Type> glsl_type(GLenum type);

} // namespace glibview
