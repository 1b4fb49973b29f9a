#pragma once

#include "base/diagnostics.hpp"
#include "load/scene_summary.hpp"
#include "render/gl/driver.hpp"
#include "render/gl/gl_object.hpp"
#include "render/resources/linked_program.hpp"
#include "scene/scene.hpp"

#include <map>
#include <span>

namespace glibview::render {

/// A scene's storage buffers and atomic counters. Each has a copy from the start of the frame, so that the
/// frame can be drawn again.
class StorageBuffers {
public:
    StorageBuffers() = default;
    /// A buffer that is past the driver's limits is reported and left out.
    /// Without OpenGL 4.3, all are left out.
    StorageBuffers(const Driver& driver, std::span<const scene::Buffer> buffers, Diagnostics& diagnostics);

    /// Restores the buffers to the start of the frame, and binds them.
    void begin_frame();
    /// Unbinds the buffers, so that no other scene can reach them.
    void end_frame() const;
    /// Makes the next frame start from what the buffers now hold.
    void advance() { drawn_since_saved_ = false; }

    /// Makes the next frame start as the present frame of `other` does. Both must be of the same scene.
    void start_as(const StorageBuffers& other);
    /// Replaces the copies by what the buffers now hold.
    void save() const;
    /// Puts the copies back into the buffers.
    void restore() const;

    void set(const scene::step::Counters& counters, std::uint32_t value) const;
    /// Reads counters back, which waits for all that has been drawn.
    std::vector<std::uint32_t> read(const scene::step::Counters& counters) const;

private:
    struct StoredBuffer {
        GLenum target = 0;
        GLuint binding = 0;
        GLsizeiptr bytes = 0;
        GlBuffer live, saved;
    };

    std::map<std::size_t, StoredBuffer> buffers_; ///< Keyed by their indices in the scene's list of buffers.
    bool drawn_since_saved_ = false;
};

/// Reads back words that a shader may have written to a buffer. This needs OpenGL 4.3.
std::vector<std::uint32_t> read_buffer_words(GLuint buffer, GLintptr first_word, GLsizeiptr count);

/// Reports the buffer blocks and atomic counters that `linked` uses, and for which the scene has no buffer,
/// or too small a one. Only the driver knows their sizes. This needs OpenGL 4.3.
void warn_about_buffers(const LinkedProgram& linked, const glsl::ShaderProgram& shaders,
                        const load::SceneSummary& summary, Diagnostics& diagnostics);

} // namespace glibview::render
