#include "render/emulation/word_texture.hpp"

#include "glsl/lower/emulation.hpp"
#include "render/resources/render_targets.hpp"

#include <algorithm>

namespace glibview::render {
namespace {

GLsizei rows_for(std::size_t texels) {
    return static_cast<GLsizei>(texels / glsl::words_texture_width + 1);
}

/// The number of words in `texels`, with the unused rest of the last row.
std::size_t padded_words(std::size_t texels) {
    return std::size_t{4} * glsl::words_texture_width * rows_for(texels);
}

WordTexture define_words(std::size_t texels, const void* data) {
    WordTexture words{GlTexture::create(), texels};
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, words.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, glsl::words_texture_width, rows_for(texels), 0,
                 GL_RGBA_INTEGER, GL_UNSIGNED_INT, data);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return words;
}

} // namespace

WordTexture upload_words(std::vector<std::uint32_t> words) {
    const std::size_t texels = (words.size() + 3) / 4;
    words.resize(padded_words(texels));
    return define_words(texels, words.data());
}

WordTexture capture_transform_feedback(std::size_t count, int texels_each, std::size_t first) {
    const std::size_t texels = count * texels_each;
    const GlBuffer buffer = GlBuffer::create();
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, static_cast<GLsizeiptr>(padded_words(texels) * sizeof(GLuint)),
                 nullptr, GL_STREAM_COPY);
    {
        // Nothing is drawn, but WebGL still wants a framebuffer that suits the program.
        const ScopedFramebuffer borrowed;
        const GlRenderbuffer pixel = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, {1, 1}, 1);
        glEnable(GL_RASTERIZER_DISCARD);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, static_cast<GLint>(first), static_cast<GLsizei>(count));
        glEndTransformFeedback();
        glDisable(GL_RASTERIZER_DISCARD);
    }
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    WordTexture words = define_words(texels, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return words;
}

std::vector<std::uint32_t> read_back_words(const WordTexture& words) {
    std::vector<std::uint32_t> read(padded_words(words.texels));
    const ScopedFramebuffer borrowed;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, words.texture, 0);
    glReadPixels(0, 0, glsl::words_texture_width, rows_for(words.texels), GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 read.data());
    read.resize(4 * words.texels);
    return read;
}

} // namespace glibview::render
