#include "debug/depth_stencil_readback.hpp"

#include "render/resources/linked_program.hpp"

namespace glibview::debug {
namespace {

GLuint use_internal_program(Inspector& inspector, std::optional<render::LinkedProgram>& program,
                            std::string_view fragment) {
    if (!program)
        program = render::link_internal_program(inspector.gpu().driver, "cover.vert", fragment);
    glUseProgram(program->name);
    return program->name;
}

void draw_covering_triangle(glm::ivec2 size) {
    glm::ivec4 viewport{0};
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    glViewport(0, 0, size.x, size.y);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
}

float read_depth_through_texture(Inspector& inspector, glm::ivec2 pixel) {
    const auto scratch = static_cast<GLuint>(render::gl_integer(GL_READ_FRAMEBUFFER_BINDING));
    glUniform1i(glGetUniformLocation(
                    use_internal_program(inspector, inspector.depth_reader, "depth_bits.frag"), "depths"),
                0);
    const render::GlTexture depths = render::GlTexture::create();
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, depths);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 1, 1, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    {
        const render::ScopedFramebuffer copy;
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, scratch);
        glBlitFramebuffer(pixel.x, pixel.y, pixel.x + 1, pixel.y + 1, 0, 0, 1, 1, GL_DEPTH_BUFFER_BIT,
                          GL_NEAREST);
    }
    const render::ScopedFramebuffer result;
    const render::GlRenderbuffer bits =
        render::attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA32UI, {1, 1}, 1);
    draw_covering_triangle({1, 1});
    glm::vec4 depth{1};
    glReadPixels(0, 0, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, &depth);
    return depth.x;
}

} // namespace

float read_depth(Inspector& inspector, glm::ivec2 pixel) {
    float depth = 1;
    if (inspector.gpu().driver.has.depth_readback) {
        glReadPixels(pixel.x, pixel.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
        return depth;
    }
    const ScopedCapability scissor(GL_SCISSOR_TEST, false);
    return read_depth_through_texture(inspector, pixel);
}

void fill_outside_stencil(Inspector& inspector, glm::ivec2 size, std::uint32_t bits) {
    glUniform1ui(glGetUniformLocation(
                     use_internal_program(inspector, inspector.stencil_filler, "fill_bits.frag"), "bits"),
                 bits);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    draw_covering_triangle(size);
    glDisable(GL_STENCIL_TEST);
    glUseProgram(0);
}

} // namespace glibview::debug
