#pragma once

#include <glad/gl.h>

#include <utility>

namespace glibview::render {

enum class GlKind {
    buffer,
    vertex_array,
    texture,
    renderbuffer,
    framebuffer,
    query,
    sampler,
    shader,
    program
};

GLuint create_gl_object(GlKind kind);
void delete_gl_object(GlKind kind, GLuint name);

/// Owns one OpenGL object, or none.
template <GlKind Kind>
class GlObject {
public:
    GlObject() = default;
    explicit GlObject(GLuint name) : name_(name) {}
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() {
        if (name_ != 0)
            delete_gl_object(Kind, name_);
    }

    /// Makes a new object. A shader can't be made in this way, since it needs a stage.
    static GlObject create() { return GlObject(create_gl_object(Kind)); }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<GlKind::buffer>;
using GlVertexArray = GlObject<GlKind::vertex_array>;
using GlTexture = GlObject<GlKind::texture>;
using GlRenderbuffer = GlObject<GlKind::renderbuffer>;
using GlFramebuffer = GlObject<GlKind::framebuffer>;
using GlQuery = GlObject<GlKind::query>;
using GlSampler = GlObject<GlKind::sampler>;
using GlShader = GlObject<GlKind::shader>;
using GlProgram = GlObject<GlKind::program>;

inline void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

inline int gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

} // namespace glibview::render
