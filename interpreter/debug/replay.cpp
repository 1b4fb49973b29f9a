#include "debug/replay.hpp"

#include "glsl/instrument/instrument.hpp"
#include "render/passes/compute_steps.hpp"

#include <algorithm>

namespace glibview::debug {
namespace {

glm::vec4 current_clear_color() {
    glm::vec4 color{0};
    glGetFloatv(GL_COLOR_CLEAR_VALUE, &color.x);
    return color;
}

bool is_attached(const render::GpuScene& gpu, const render::DrawTarget& target, const Surface& surface) {
    if (!surface || target.is_window)
        return !surface && target.is_window;
    return std::ranges::any_of(gpu.loaded->scene.passes, [&](const scene::Pass& pass) {
        const auto own = gpu.targets.target_of(pass);
        return own && own->framebuffer == target.framebuffer &&
               std::ranges::count(pass.targets, *surface) > 0;
    });
}

/// A frame without the things that every replay ignores.
render::FrameParams plain_frame(render::FrameParams frame) {
    frame.samples = 1;
    frame.view.axes = false;
    frame.view.selected.reset();
    return frame;
}

Status finish_replay(const Status& ran) {
    glActiveTexture(GL_TEXTURE0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const Status accepted = render::take_driver_error();
    return accepted ? ran : accepted;
}

} // namespace

render::GpuScene& Replay::gpu() {
    if (gpu_)
        return *gpu_;
    gpu_ = render::fork_scene(*live_);
    const load::LoadedScene& loaded = *live_->loaded;
    for (std::size_t program = 0; !loaded.scene.compute.commands.empty() && program < loaded.shaders.size();
         ++program) {
        const auto& shaders = loaded.shaders[program];
        const auto writes = [&](scene::Stage stage) {
            return stage != scene::Stage::compute && glsl::writes_memory(*shaders, stage);
        };
        if (shaders && std::ranges::any_of(scene::all_stages, writes))
            memory_writers_.insert(program);
    }
    return *gpu_;
}

void Replay::start(const render::FrameParams& frame) {
    render::start_as(gpu(), *live_);
    if (live_->prepassed_frame && plain_frame(*live_->prepassed_frame) == plain_frame(frame))
        gpu_->prepassed_frame = frame;
}

/// Runs `action` with the debugger's OpenGL state, and then restores the pass's state.
void Replay::experiment(const ReplayCallbacks& request, const render::DrawTarget& target, bool writes_memory,
                        const std::function<void()>& action) {
    const ScopedCapability blending(GL_BLEND, false);
    const ScopedCapability depth_test(GL_DEPTH_TEST, glIsEnabled(GL_DEPTH_TEST) != GL_FALSE);
    const ScopedCapability scissor(GL_SCISSOR_TEST, request.only_pixel.has_value());
    if (request.only_pixel)
        glScissor(request.only_pixel->x, request.only_pixel->y, 1, 1);
    writes_memory_ = writes_memory;
    action();
    if (has_checkpoint_)
        rewind();
    writes_memory_ = has_checkpoint_ = false;
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
}

void Replay::rewind() {
    if (!writes_memory_)
        return;
    const ScopedCapability scissor(GL_SCISSOR_TEST, false);
    const render::ScopedFramebuffer restored;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    if (std::exchange(has_checkpoint_, true)) {
        gpu_->targets.restore();
        gpu_->buffers.restore();
    } else {
        gpu_->targets.save();
        gpu_->buffers.save();
    }
}

Status Replay::run(const render::FrameParams& frame, const ReplayCallbacks& request) {
    start(frame);
    render::GpuScene& copy = *gpu_;
    const scene::Scene& scene = copy.loaded->scene;
    // What a shader writes to memory depends on all of its fragments, so then the window is really drawn.
    const bool draws_window = !memory_writers_.empty();
    render::Canvas& canvas = draws_window ? canvas_ : dummy_window_;
    if (Status fitted =
            render::resize_canvas(canvas, copy.driver, draws_window ? frame.size : glm::ivec2(1), 1);
        !fitted)
        return fitted;
    const render::DrawTarget window{canvas.framebuffer, frame.size, true};
    // A loop that doesn't end costs little at one pixel, and the values there help to see why it doesn't.
    bool forgives_loops = request.only_pixel && !scene.renders_to_texture() && !draws_window;
    if (forgives_loops)
        copy.prepassed_frame = frame;

    const auto clear = [&](const render::DrawTarget& target, std::optional<glm::vec4> to) {
        if (request.clear)
            experiment(request, target, false, [&] { request.clear(to); });
    };
    clear(window, request.surface ? std::nullopt
                                  : std::optional(frame.view.background_for(
                                        render::evaluated_scene_for(copy, frame).background())));
    bool is_over = false;
    render::PassHooks hooks;
    hooks.draw = [&](std::size_t draw, const render::DrawTarget& target) {
        if (!is_over && request.draw && is_drawn_on(scene, draw, request.surface))
            experiment(request, target, memory_writers_.contains(scene.draws[draw].program),
                       [&] { request.draw(draw, target); });
        is_over = is_over || draw == request.last_draw;
        if (!is_over && (draws_window || !target.is_window)) {
            render::apply_draw_state(copy, draw);
            render::draw_shape(copy, frame, draw, *copy.draws[draw].program, target);
        }
        forgives_loops = forgives_loops && copy.frame_status;
    };
    hooks.dispatch = [&](std::size_t dispatch, const render::DrawTarget& target) {
        if (!is_over && request.dispatch)
            experiment(request, target, true, [&] { request.dispatch(dispatch, target); });
        if (!is_over)
            render::run_dispatch(copy, frame, dispatch, *copy.dispatches[dispatch], target);
    };
    hooks.cleared = [&](const render::DrawTarget& target) {
        if (is_attached(copy, target, request.surface))
            clear(target, current_clear_color());
    };
    hooks.cleared_depths = [&](const render::DrawTarget& target) {
        if (request.clear_depths && is_attached(copy, target, request.surface))
            experiment(request, target, false, request.clear_depths);
    };
    const Status ran = render::run_passes(copy, frame, window, hooks);
    if (request.only_pixel)
        copy.prepassed_frame.reset();
    const bool is_forgiven =
        (forgives_loops || request.dispatch) && !ran && ran.failure().code == "endless-loop"_code;
    return finish_replay(is_forgiven ? Status() : ran);
}

Status Replay::run_to_draw(const render::FrameParams& frame, std::size_t draw,
                           const std::function<void(const render::DrawTarget&)>& look,
                           std::optional<glm::ivec2> only_pixel) {
    const auto at_each = [&](std::size_t index, const render::DrawTarget& target) {
        if (index == draw)
            look(target);
    };
    return run(frame, {.surface = surface_of(live_->loaded->scene, draw),
                       .only_pixel = only_pixel,
                       .draw = at_each,
                       .last_draw = draw});
}

Result<image::Picture> Replay::picture(const render::FrameParams& frame,
                                       std::optional<std::size_t> left_out) {
    start(frame);
    render::PassHooks hooks;
    hooks.draw = [&](std::size_t draw, const render::DrawTarget& target) {
        if (gpu_->loaded->scene.draws[draw].program != left_out)
            render::draw_shape(*gpu_, frame, draw, *gpu_->draws[draw].program, target);
    };
    Status drawn = render::resize_canvas(canvas_, gpu_->driver, frame.size, 1);
    drawn = finish_replay(drawn ? render::run_passes(*gpu_, frame, canvas_.target(), hooks) : drawn);
    return drawn ? render::read_picture(canvas_) : drawn.failure();
}

FrameAnalysis& Replay::analysis_of(const render::FrameParams& frame) {
    render::FrameParams plain = plain_frame(frame);
    if (analysis_.frame != plain || analysis_.start_generation != live_->start_generation)
        analysis_ = {std::move(plain), live_->start_generation};
    return analysis_;
}

Result<const PictureAnalysis*> Replay::analyse_picture(const render::FrameParams& frame) {
    std::optional<PictureAnalysis>& known = analysis_of(frame).picture;
    if (known)
        return &*known;
    const render::FrameParams plain = plain_frame(frame);
    start(plain);
    auto visible = draw_with_coverage(*gpu_, plain, canvas_);
    auto whole = visible ? render::read_picture(canvas_) : visible.failure();
    if (!whole)
        return whole.failure();
    const FrameContent content = classify_pixels(whole->rgb, 3, *gpu_, plain);
    return &known.emplace(PictureAnalysis{std::move(*whole), content, std::move(*visible)});
}

void Replay::draw_shape(const render::FrameParams& frame, std::size_t draw,
                        const render::BoundProgram& program, const render::DrawTarget& target) {
    rewind();
    render::draw_shape(*gpu_, frame, draw, program, target);
}

void Replay::draw_in_isolation(const render::FrameParams& frame, std::size_t draw,
                               const render::BoundProgram& program, const render::DrawTarget& target,
                               StateOverride state_override) {
    using enum scene::DepthFunction;
    const scene::Draw& drawn = gpu_->loaded->scene.draws[draw];
    scene::RasterState raster = drawn.state.raster;
    const scene::DepthFunction function = raster.depth_function;
    const bool farthest_wins = function == greater || function == gequal;
    const bool is_ordered = render::tests_depth(*gpu_->loaded, drawn) && raster.writes_depth &&
                            (farthest_wins || function == less || function == lequal);
    raster.depth_function = is_ordered && state_override != StateOverride::no_depth_test ? function : always;
    raster.writes_depth = true;
    raster.culling_enabled = raster.culling_enabled && state_override != StateOverride::no_culling;
    render::clear_depths(farthest_wins ? 0 : 1);
    glEnable(GL_DEPTH_TEST);
    render::apply_raster_state(raster);
    draw_shape(frame, draw, program, target);
}

} // namespace glibview::debug
