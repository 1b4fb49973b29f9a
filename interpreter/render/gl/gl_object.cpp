#include "render/gl/gl_object.hpp"

namespace glibview::render {

GLuint create_gl_object(GlKind kind) {
    GLuint name = 0;
    switch (kind) {
    case GlKind::buffer: glGenBuffers(1, &name); break;
    case GlKind::vertex_array: glGenVertexArrays(1, &name); break;
    case GlKind::texture: glGenTextures(1, &name); break;
    case GlKind::renderbuffer: glGenRenderbuffers(1, &name); break;
    case GlKind::framebuffer: glGenFramebuffers(1, &name); break;
    case GlKind::query: glGenQueries(1, &name); break;
    case GlKind::sampler: glGenSamplers(1, &name); break;
    case GlKind::program: name = glCreateProgram(); break;
    case GlKind::shader: break;
    }
    return name;
}

void delete_gl_object(GlKind kind, GLuint name) {
    switch (kind) {
    case GlKind::buffer: glDeleteBuffers(1, &name); break;
    case GlKind::vertex_array: glDeleteVertexArrays(1, &name); break;
    case GlKind::texture: glDeleteTextures(1, &name); break;
    case GlKind::renderbuffer: glDeleteRenderbuffers(1, &name); break;
    case GlKind::framebuffer: glDeleteFramebuffers(1, &name); break;
    case GlKind::query: glDeleteQueries(1, &name); break;
    case GlKind::sampler: glDeleteSamplers(1, &name); break;
    case GlKind::program: glDeleteProgram(name); break;
    case GlKind::shader: glDeleteShader(name); break;
    }
}

} // namespace glibview::render
