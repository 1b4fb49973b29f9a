#pragma once

#include "render/inspect/inspector.hpp"
#include "render/inspect/instrumented_programs.hpp"
#include "render/run_passes.hpp"

namespace glibview {

/// A framebuffer of the inspector's, with depth and stencil.
class Scratch {
public:
    Scratch(GLenum format, std::size_t outputs) : format_(format), outputs_(outputs) {}

    /// Makes it at least this large.
    Status cover(glm::ivec2 size) { return fit(size, false); }
    /// The same, to stand for a surface. Pixels stay where they are in the picture, since moving the
    /// viewport would change gl_FragCoord and the last bits of every input.
    Status cover(glm::ivec2 size, const Frame& frame, const Surface& surface);
    void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_); }
    /// Binds it, with its only colours taking a shader's output of that number. They are also what is read.
    void bind_for_output(std::size_t output);

private:
    Status fit(glm::ivec2 size, bool as_window);

    GLenum format_;
    std::size_t outputs_;
    glm::ivec2 size_{0};
    bool is_as_window_ = false;
    std::size_t first_output_ = 0;
    GlFramebuffer framebuffer_;
    std::vector<GlRenderbuffer> attachments_;
};

/// Private to render/inspect/; inspector.hpp is its interface.
struct Inspector {
    std::shared_ptr<GpuScene> gpu;
    InstrumentedPrograms instrumented;
    std::map<std::tuple<const glsl::Program*, Stage, int>, glsl::Plan> plans;

    Scratch nowhere{GL_RGBA8, 1}; ///< Takes the window's place.
    Scratch order{GL_RGBA8, 1};   ///< For its depths.
    Scratch color{GL_RGBA32F, 1};
    Scratch record{GL_RGBA32UI, glsl::trace_outputs};
    Scratch map{GL_RGBA32UI, 1};
    std::optional<LinkedProgram> texture_viewer, depth_reader, filler, vertex_painter;
    std::optional<std::size_t> last_probed; ///< A draw, and the likeliest to be probed next.
};

/// What to do with a surface's commands. They are called with the textures, the viewport and the draw's
/// state set, but blending off, and each must bind a framebuffer.
struct Replay {
    Surface surface;
    std::optional<glm::ivec2> only_pixel;
    std::function<void(std::size_t draw, const Target& target)> draw;
    /// Also before the first draw. A texture has no colour until a command gives it one.
    std::function<void(std::optional<glm::vec4> color)> clear;
    std::function<void()> clear_depths;
};

/// Runs the frame's passes. The textures are drawn as ever, and the window not at all.
Status replay(Inspector& inspector, const Frame& frame, const Replay& request);

/// The first that the draw goes to.
Surface surface_of(const Scene& scene, std::size_t draw);

/// Runs the frame's passes, and calls `look` at one draw's turn, if that comes.
Status at_draw(Inspector& inspector, const Frame& frame, std::size_t draw,
               const std::function<void(const Target&)>& look);

enum class Waived { nothing, culling, depth_test };

/// Draws into the bound Scratch as if nothing had been drawn before. Of a draw that reaches a pixel, the same
/// fragment wins either way.
void draw_alone(const GpuScene& gpu, const Frame& frame, std::size_t draw, const BoundProgram& program,
                const Target& target, Waived waived = Waived::nothing);

} // namespace glibview
