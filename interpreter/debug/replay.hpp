#pragma once

#include "debug/frame_analysis.hpp"
#include "debug/scratch_framebuffer.hpp"
#include "render/passes/run_passes.hpp"

// A replay draws the present frame again, so that an experiment can be made in the middle of it. It works on
// a copy of the scene that has render targets and buffers of its own, which start as the real frame's did.
// So no experiment can change a picture, or the state that an animation goes on from.
namespace glibview::debug {

/// The experiments of one replay. Any callback may be unset. Each finds the textures, the viewport and the
/// draw's state set, but blending off, and must bind a framebuffer itself.
struct ReplayCallbacks {
    Surface surface; ///< Only the commands that go to this surface call back.
    std::optional<glm::ivec2> only_pixel;
    std::function<void(std::size_t draw, const render::DrawTarget& target)> draw;
    /// Called for each Clear, and also before the first draw. A texture has no `color` until a command gives
    /// it one.
    std::function<void(std::optional<glm::vec4> color)> clear;
    std::function<void()> clear_depths;
    std::function<void(std::size_t dispatch, const render::DrawTarget& target)> dispatch;
    std::optional<std::size_t> last_draw; ///< Nothing is drawn after this.
};

/// A test that draw_in_isolation() can switch off, to learn whether that test is what hides a shape.
enum class StateOverride { none, no_culling, no_depth_test };

class Replay {
public:
    explicit Replay(std::shared_ptr<render::GpuScene> live) : live_(std::move(live)) {}

    /// The scene that the real frames are drawn with. It is only ever read.
    const render::GpuScene& live() const { return *live_; }
    /// The copy that replays draw with.
    render::GpuScene& gpu();

    /// Runs the frame's passes again. Textures are drawn as usual, and the window's picture is not kept.
    Status run(const render::FrameParams& frame, const ReplayCallbacks& request);
    /// Runs the frame as far as one draw, and calls `look` there. If the frame never reaches that draw,
    /// `look` is not called.
    Status run_to_draw(const render::FrameParams& frame, std::size_t draw,
                       const std::function<void(const render::DrawTarget&)>& look,
                       std::optional<glm::ivec2> only_pixel = {});
    /// The picture of a frame, with one sample a pixel and no axes, and perhaps without one Program.
    Result<image::Picture> picture(const render::FrameParams& frame,
                                   std::optional<std::size_t> left_out = {});

    /// Draws the frame, unless that has been done, and says what its picture shows.
    Result<const PictureAnalysis*> analyse_picture(const render::FrameParams& frame);
    /// What is known about a frame so far. It is forgotten when another frame is asked about.
    FrameAnalysis& analysis_of(const render::FrameParams& frame);

    // The rest is for callbacks.

    /// Call this before each run of the present draw's or dispatch's shaders. If they write to memory, it
    /// undoes what earlier experiments wrote.
    void rewind();
    /// Whether the present draw's or dispatch's shaders write to memory.
    bool writes_memory() const { return writes_memory_; }
    /// Draws the present shape into the bound framebuffer.
    void draw_shape(const render::FrameParams& frame, std::size_t draw, const render::BoundProgram& program,
                    const render::DrawTarget& target);
    /// Draws the present shape into the bound ScratchFramebuffer, as if nothing had been drawn before. Where
    /// the draw reaches a pixel in the real frame, the same fragment wins here.
    void draw_in_isolation(const render::FrameParams& frame, std::size_t draw,
                           const render::BoundProgram& program, const render::DrawTarget& target,
                           StateOverride state_override = StateOverride::none);

    ScratchFramebuffer depth_order{GL_RGBA8, 1}; ///< Has the depth buffer that finds the front draw.
    ScratchFramebuffer color{GL_RGBA32F, 1};
    ScratchFramebuffer fragment_inputs{GL_RGBA32UI, 4};
    ScratchFramebuffer replicas{GL_RGBA32UI, 2};
    ScratchFramebuffer value_map{GL_RGBA32UI, 1};

private:
    void start(const render::FrameParams& frame);
    void experiment(const ReplayCallbacks& request, const render::DrawTarget& target, bool writes_memory,
                    const std::function<void()>& action);

    std::shared_ptr<render::GpuScene> live_;
    std::shared_ptr<render::GpuScene> gpu_;
    std::set<std::size_t> memory_writers_; ///< The Programs that draw shapes and write to memory.
    render::Canvas canvas_;                ///< Takes the window's place where the picture matters.
    render::Canvas dummy_window_;          ///< Takes the window's place otherwise, and has one pixel.
    bool writes_memory_ = false;
    bool has_checkpoint_ = false;
    FrameAnalysis analysis_;
};

/// The first surface that the draw goes to.
Surface surface_of(const scene::Scene& scene, std::size_t draw);

} // namespace glibview::debug
