#pragma once

#include "base/diagnostics.hpp"
#include "render/driver.hpp"
#include "render/gl_object.hpp"
#include "scene/scene.hpp"

#include <map>
#include <span>

namespace glibview {

/// A scene's storage buffers and atomic counters. Like a render target, each has a copy of how the frame
/// found it.
class StorageBuffers {
public:
    StorageBuffers() = default;
    /// One that the driver can't have is reported and left out. Without compute, all are left out.
    StorageBuffers(const Driver& driver, std::span<const Buffer> buffers, Diagnostics& diagnostics);

    /// Puts them as the frame should find them, and binds them.
    void begin_frame();
    /// Unbinds them, so that no other scene reaches them.
    void end_frame() const;
    /// The next frame starts from what they now hold.
    void advance() { drawn_since_saved_ = false; }

    void set(const step::Counters& counters, std::uint32_t value) const;
    /// Waits for all that has been drawn.
    std::vector<std::uint32_t> read(const step::Counters& counters) const;

private:
    struct Kept {
        GLenum target = 0;
        GLuint binding = 0;
        GLsizeiptr bytes = 0;
        GlBuffer live, saved;
    };

    std::map<std::size_t, Kept> kept_; ///< By their indices in the scene's.
    bool drawn_since_saved_ = false;
};

} // namespace glibview
