#pragma once

#include "debug/inspector.hpp"
#include "debug/instrumented_programs.hpp"
#include "render/passes/run_passes.hpp"

namespace glibview::debug {

/// A framebuffer that only the debugger draws into. It has depth and stencil.
class ScratchFramebuffer {
public:
    ScratchFramebuffer(GLenum format, std::size_t outputs) : format_(format), outputs_(outputs) {}

    /// Makes the framebuffer at least this large.
    Status ensure_size(glm::ivec2 size) { return fit(size, false); }
    /// Makes the framebuffer at least this large, and able to stand in for a surface. Pixels stay where they
    /// are in the picture, since moving the viewport would change gl_FragCoord and
    /// the last bits of every input.
    Status ensure_size(glm::ivec2 size, const render::FrameParams& frame, const Surface& surface);
    void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_); }
    /// Binds the framebuffer so that the shader output of that number goes to its only colour buffer.
    /// Readback then reads that buffer.
    void bind_for_output(std::size_t output);

private:
    Status fit(glm::ivec2 size, bool as_window);

    GLenum format_;
    std::size_t outputs_;
    glm::ivec2 size_{0};
    bool is_as_window_ = false;
    std::size_t first_output_ = 0;
    render::GlFramebuffer framebuffer_;
    std::vector<render::GlRenderbuffer> attachments_;
};

/// The debugger's cached state. Other layers use it only through inspector.hpp.
struct Inspector {
    std::shared_ptr<render::GpuScene> gpu;
    InstrumentedPrograms instrumented;
    std::map<std::tuple<const glsl::ShaderProgram*, scene::Stage, int>, glsl::InstrumentationPlan> plans;

    ScratchFramebuffer dummy_window{GL_RGBA8, 1}; ///< Takes the window's place in a replay.
    ScratchFramebuffer depth_order{GL_RGBA8, 1};  ///< Has the depth buffer that finds the front draw.
    ScratchFramebuffer color{GL_RGBA32F, 1};
    ScratchFramebuffer trace_record{GL_RGBA32UI, glsl::trace_outputs};
    ScratchFramebuffer value_map{GL_RGBA32UI, 1};
    std::optional<render::LinkedProgram> texture_viewer, depth_reader, stencil_filler, vertex_painter;
    /// The next probe will most likely hit this draw again.
    std::optional<std::size_t> last_probed_draw;
};

/// What a replay does in place of one surface's commands. Each callback finds the textures, the viewport and
/// the draw's state set, but blending off. It must bind a framebuffer itself.
struct ReplayCallbacks {
    Surface surface;
    std::optional<glm::ivec2> only_pixel;
    std::function<void(std::size_t draw, const render::DrawTarget& target)> draw;
    /// Called for each Clear, and also before the first draw. A texture has no `color` until a command gives
    /// it one.
    std::function<void(std::optional<glm::vec4> color)> clear;
    std::function<void()> clear_depths;
};

/// Runs the frame's passes again. Textures are drawn as usual, and the window is not drawn at all.
Status replay(Inspector& inspector, const render::FrameParams& frame, const ReplayCallbacks& request);

/// The first surface that the draw goes to.
Surface surface_of(const scene::Scene& scene, std::size_t draw);

/// Replays the frame, and calls `look` when it reaches `draw`. If the frame never reaches that draw, `look`
/// is not called.
Status replay_at_draw(Inspector& inspector, const render::FrameParams& frame, std::size_t draw,
                      const std::function<void(const render::DrawTarget&)>& look);

/// A test that draw_in_isolation() can switch off, to learn whether that test is what hides a shape.
enum class StateOverride { none, no_culling, no_depth_test };

/// Draws one shape into the bound ScratchFramebuffer, as if nothing had been drawn before. Where the draw
/// reaches a pixel in the real frame, the same fragment wins here.
void draw_in_isolation(const render::GpuScene& gpu, const render::FrameParams& frame, std::size_t draw,
                       const render::BoundProgram& program, const render::DrawTarget& target,
                       StateOverride state_override = StateOverride::none);

} // namespace glibview::debug
