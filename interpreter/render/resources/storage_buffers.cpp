#include "render/resources/storage_buffers.hpp"

#include <fmt/format.h>

namespace glibview::render {
namespace {

constexpr GLsizeiptr word_bytes = sizeof(std::uint32_t);

Status check_driver_limits(const scene::Buffer& buffer) {
    const int bindings = gl_integer(buffer.counters_name ? GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS
                                                         : GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS);
    if (buffer.binding >= bindings)
        return Failure{fmt::format("this binding is past the graphics driver's limit of {}", bindings - 1)};
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    if (std::cmp_greater(buffer.bytes, bytes))
        return Failure{fmt::format("this buffer is past the graphics driver's limit of {} bytes", bytes)};
    return {};
}

GlBuffer buffer_of_zeros(GLsizeiptr bytes) {
    GlBuffer buffer = GlBuffer::create();
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, bytes, nullptr, GL_DYNAMIC_COPY);
    glClearBufferData(GL_COPY_WRITE_BUFFER, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);
    return buffer;
}

void copy_buffer(GLuint from, GLuint to, GLsizeiptr bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, from);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
}

} // namespace

StorageBuffers::StorageBuffers(const Driver& driver, std::span<const scene::Buffer> buffers,
                               Diagnostics& diagnostics) {
    for (std::size_t i = 0; driver.has.compute && i < buffers.size(); ++i) {
        const scene::Buffer& buffer = buffers[i];
        if (const Status fits = check_driver_limits(buffer); !fits) {
            diagnostics.error("limit"_code, buffer.where, fits.error());
            continue;
        }
        const GLenum target = buffer.counters_name ? GL_ATOMIC_COUNTER_BUFFER : GL_SHADER_STORAGE_BUFFER;
        const auto bytes = static_cast<GLsizeiptr>(buffer.bytes);
        StoredBuffer stored{target, static_cast<GLuint>(buffer.binding), bytes, buffer_of_zeros(bytes),
                            buffer_of_zeros(bytes)};
        if (const Status made = take_driver_error())
            buffers_.emplace(i, std::move(stored));
        else
            diagnostics.error("driver-error"_code, buffer.where, made.error());
    }
}

void StorageBuffers::save() const {
    for (const auto& [index, stored] : buffers_)
        copy_buffer(stored.live, stored.saved, stored.bytes);
}

void StorageBuffers::restore() const {
    for (const auto& [index, stored] : buffers_)
        copy_buffer(stored.saved, stored.live, stored.bytes);
}

void StorageBuffers::start_as(const StorageBuffers& other) {
    for (const auto& [index, source] : other.buffers_) {
        if (const auto own = buffers_.find(index); own != buffers_.end())
            copy_buffer(other.drawn_since_saved_ ? source.saved : source.live, own->second.saved,
                        source.bytes);
    }
    drawn_since_saved_ = true;
}

void StorageBuffers::begin_frame() {
    if (std::exchange(drawn_since_saved_, true))
        restore();
    else
        save();
    for (const auto& [index, stored] : buffers_)
        glBindBufferBase(stored.target, stored.binding, stored.live);
}

void StorageBuffers::end_frame() const {
    for (const auto& [index, stored] : buffers_)
        glBindBufferBase(stored.target, stored.binding, 0);
}

void StorageBuffers::set(const scene::step::Counters& counters, std::uint32_t value) const {
    if (!buffers_.contains(counters.buffer))
        return;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffers_.at(counters.buffer).live);
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, word_bytes * counters.first,
                         word_bytes * (counters.last - counters.first + 1), GL_RED_INTEGER, GL_UNSIGNED_INT,
                         &value);
}

std::vector<std::uint32_t> StorageBuffers::read(const scene::step::Counters& counters) const {
    if (!buffers_.contains(counters.buffer))
        return {};
    return read_buffer_words(buffers_.at(counters.buffer).live, counters.first,
                             counters.last - counters.first + 1);
}

std::vector<std::uint32_t> read_buffer_words(GLuint buffer, GLintptr first_word, GLsizeiptr count) {
    // NVIDIA's driver answers a second read of one buffer from a cache, which atomic counters don't update.
    const GlBuffer staging = GlBuffer::create();
    glBindBuffer(GL_COPY_WRITE_BUFFER, staging);
    glBufferData(GL_COPY_WRITE_BUFFER, word_bytes * count, nullptr, GL_STREAM_READ);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, word_bytes * first_word, 0,
                        word_bytes * count);
    std::vector<std::uint32_t> words(static_cast<std::size_t>(count));
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, word_bytes * count, words.data());
    return words;
}

} // namespace glibview::render
