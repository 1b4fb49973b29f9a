#include "debug/replay.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::debug {
namespace {

glm::vec4 current_clear_color() {
    glm::vec4 color{0};
    glGetFloatv(GL_COLOR_CLEAR_VALUE, &color.x);
    return color;
}

/// Runs `action` with the debugger's OpenGL state, and then restores the pass's state.
void with_debug_state(const ReplayCallbacks& request, const render::DrawTarget& target,
                      const std::function<void()>& action) {
    const bool blends = glIsEnabled(GL_BLEND) != GL_FALSE;
    const bool tests_depth = glIsEnabled(GL_DEPTH_TEST) != GL_FALSE;
    glDisable(GL_BLEND);
    render::set_enabled(GL_SCISSOR_TEST, request.only_pixel.has_value());
    if (request.only_pixel)
        glScissor(request.only_pixel->x, request.only_pixel->y, 1, 1);
    action();
    glDisable(GL_SCISSOR_TEST);
    render::set_enabled(GL_BLEND, blends);
    render::set_enabled(GL_DEPTH_TEST, tests_depth);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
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

} // namespace

Status ScratchFramebuffer::ensure_size(glm::ivec2 size, const render::FrameParams& frame,
                                       const Surface& surface) {
    // A flipped framebuffer counts rows from the top, so its height must equal the picture's.
    const bool as_window = !surface && render::can_flip_y();
    return fit({size.x, as_window ? frame.size.y : size.y}, as_window);
}

Status ScratchFramebuffer::fit(glm::ivec2 size, bool as_window) {
    if (as_window == is_as_window_ && size.x <= size_.x &&
        (as_window ? size.y == size_.y : size.y <= size_.y))
        return {};

    const auto pixels_in = [](glm::ivec2 sides) { return std::int64_t{sides.x} * sides.y; };
    if (pixels_in(size) > limits::inspected_pixels)
        return Failure{
            fmt::format("the inspector works on at most {} million pixels; make the picture smaller",
                        limits::inspected_pixels / 1'000'000)};
    constexpr int step = 256;
    glm::ivec2 rounded_size = glm::max(size_, (size + step - 1) / step * step);
    if (as_window)
        rounded_size.y = size.y;
    is_as_window_ = as_window;
    size_ = pixels_in(rounded_size) > limits::inspected_pixels ? size : rounded_size;

    attachments_.clear();
    first_output_ = 0;
    framebuffer_ = render::GlFramebuffer::create();
    bind();
    if (as_window)
        render::flip_y_as_window();
    std::vector<GLenum> outputs;
    while (outputs.size() < outputs_) {
        outputs.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(outputs.size()));
        attachments_.push_back(render::attach_renderbuffer(outputs.back(), format_, size_, 1));
    }
    glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    attachments_.push_back(
        render::attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, size_, 1));
    const bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (render::take_driver_error() && is_complete)
        return {};
    size_ = glm::ivec2(0);
    if (Status alive = render::check_for_reset(); !alive)
        return alive;
    return Failure{"the graphics driver has too little memory to inspect a picture of this size"};
}

void ScratchFramebuffer::bind_for_output(std::size_t output) {
    const auto attachment = [](std::size_t number) {
        return GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(number);
    };
    bind();
    if (output == first_output_)
        return;
    // ES lets an output go only to the attachment of its own number.
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment(std::exchange(first_output_, output)),
                              GL_RENDERBUFFER, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment(output), GL_RENDERBUFFER, attachments_[0]);
    std::vector<GLenum> outputs(output, GL_NONE);
    outputs.push_back(attachment(output));
    glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    glReadBuffer(attachment(output));
}

Status replay(Inspector& inspector, const render::FrameParams& frame, const ReplayCallbacks& request) {
    render::GpuScene& gpu = *inspector.gpu;
    if (Status covered = inspector.dummy_window.ensure_size({1, 1}); !covered)
        return covered;
    inspector.dummy_window.bind();
    const render::DrawTarget window{static_cast<GLuint>(render::gl_integer(GL_DRAW_FRAMEBUFFER_BINDING)),
                                    frame.size, true};

    const glm::vec4 background =
        frame.view.background_for(render::evaluated_scene_for(gpu, frame).background());
    with_debug_state(request, window,
                     [&] { request.clear(request.surface ? std::nullopt : std::optional(background)); });

    render::PassHooks hooks;
    hooks.draw = [&](std::size_t draw, const render::DrawTarget& target) {
        if (is_drawn_on(gpu.loaded->scene, draw, request.surface))
            with_debug_state(request, target, [&] { request.draw(draw, target); });
        if (!target.is_window) {
            render::apply_draw_state(gpu, draw);
            render::draw_shape(gpu, frame, draw, *gpu.draws[draw].program, target);
        }
    };
    hooks.cleared = [&](const render::DrawTarget& target) {
        if (is_attached(gpu, target, request.surface))
            with_debug_state(request, target, [&] { request.clear(current_clear_color()); });
    };
    hooks.cleared_depths = [&](const render::DrawTarget& target) {
        if (request.clear_depths && is_attached(gpu, target, request.surface))
            with_debug_state(request, target, request.clear_depths);
    };
    const Status ran = render::run_passes(gpu, frame, window, hooks);
    glActiveTexture(GL_TEXTURE0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const Status accepted = render::take_driver_error();
    return accepted ? ran : accepted;
}

std::shared_ptr<Inspector> make_inspector(std::shared_ptr<render::GpuScene> gpu) {
    return std::make_shared<Inspector>(Inspector{std::move(gpu)});
}

Result<Surface> surface_on_unit(const scene::Scene& scene, int unit) {
    Surface surface;
    std::set<int> units;
    for (const scene::Pass& pass : scene.passes) {
        for (const std::size_t texture : pass.targets) {
            units.insert(scene.textures[texture].unit);
            if (scene.textures[texture].unit == unit)
                surface = texture;
        }
    }
    if (surface)
        return surface;
    return Failure{units.empty() ? "this scene has no RenderToTexture, so there is only the window"
                                 : fmt::format("nothing is drawn into unit {}; RenderToTexture names {}",
                                               unit, fmt::join(units, ", "))};
}

bool is_drawn_on(const scene::Scene& scene, std::size_t draw, const Surface& surface) {
    const std::vector<std::size_t>& targets = scene.passes[scene.draws[draw].pass].targets;
    return surface ? std::ranges::count(targets, *surface) > 0 : targets.empty();
}

glm::ivec2 surface_size(const Inspector& inspector, const render::FrameParams& frame,
                        const Surface& surface) {
    if (!surface || inspector.gpu->loaded->scene.textures[*surface].matches_frame_size)
        return frame.size;
    const auto& texture = inspector.gpu->textures[*surface];
    return texture ? glm::ivec2(texture->size) : glm::ivec2(1);
}

const glsl::InstrumentationPlan& plan_for(Inspector& inspector, std::size_t draw, scene::Stage stage) {
    const load::LoadedScene& loaded = *inspector.gpu->loaded;
    const scene::Draw& drawn = loaded.scene.draws[draw];
    const glsl::ShaderProgram* shaders = loaded.shaders[drawn.program].get();
    const auto [entry, is_new] = inspector.plans.try_emplace({shaders, stage, drawn.state.patch_vertices});
    if (is_new && shaders != nullptr &&
        (stage == scene::Stage::fragment || !shaders->source.is_supplied[stage]))
        entry->second = glsl::plan_of(*shaders, inspected_variant(loaded, draw), stage);
    return entry->second;
}

Surface surface_of(const scene::Scene& scene, std::size_t draw) {
    const std::vector<std::size_t>& targets = scene.passes[scene.draws[draw].pass].targets;
    return targets.empty() ? Surface() : targets[0];
}

Status replay_at_draw(Inspector& inspector, const render::FrameParams& frame, std::size_t draw,
                      const std::function<void(const render::DrawTarget&)>& look) {
    const auto at_each = [&](std::size_t index, const render::DrawTarget& target) {
        if (index == draw)
            look(target);
    };
    return replay(
        inspector, frame,
        {surface_of(inspector.gpu->loaded->scene, draw), std::nullopt, at_each, [](auto /*color*/) {}});
}

void draw_in_isolation(const render::GpuScene& gpu, const render::FrameParams& frame, std::size_t draw,
                       const render::BoundProgram& program, const render::DrawTarget& target,
                       StateOverride state_override) {
    using enum scene::DepthFunction;
    const scene::Draw& drawn = gpu.loaded->scene.draws[draw];
    scene::RasterState raster = drawn.state.raster;
    const scene::DepthFunction function = raster.depth_function;
    const bool farthest_wins = function == greater || function == gequal;
    const bool is_ordered = render::tests_depth(*gpu.loaded, drawn) && raster.writes_depth &&
                            (farthest_wins || function == less || function == lequal);
    raster.depth_function = is_ordered && state_override != StateOverride::no_depth_test ? function : always;
    raster.writes_depth = true;
    raster.culling_enabled = raster.culling_enabled && state_override != StateOverride::no_culling;
    render::clear_depths(farthest_wins ? 0 : 1);
    glEnable(GL_DEPTH_TEST);
    render::apply_raster_state(raster);
    render::draw_shape(gpu, frame, draw, program, target);
}

} // namespace glibview::debug
