#include "render/passes/run_passes.hpp"

#include "base/overloaded.hpp"
#include "render/passes/compute_steps.hpp"
#include "render/passes/loop_guard.hpp"

namespace glibview::render {
namespace {

class PassRunner {
public:
    PassRunner(GpuScene& gpu, const FrameParams& frame, const DrawTarget& window, const PassHooks& hooks)
        : gpu_(gpu), scene_(gpu.loaded->scene), frame_(frame), window_(window), hooks_(hooks),
          evaluated_(evaluated_scene_for(gpu, frame)) {}

    void run() {
        glBindVertexArray(gpu_.vertex_array);
        apply_raster_state();
        if (gpu_.driver.target == glsl::TargetApi::desktop) // In OpenGL ES, cube maps are always seamless.
            glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
        glDisable(GL_SCISSOR_TEST);
        const Status begun = gpu_.targets.begin_frame(gpu_.driver, scene_, gpu_.textures, frame_.size);
        gpu_.frame_status = evaluated_.status() ? begun : evaluated_.status();
        gpu_.buffers.begin_frame();
        clear_loop_reports(gpu_);
        gpu_.printed.clear();
        bind(window_);
        clear(window_, {});

        for (const scene::Pass& pass : scene_.passes) {
            if (const auto target = pass.targets.empty() ? window_ : gpu_.targets.target_of(pass);
                target && gpu_.frame_status)
                run_pass(pass, *target);
        }
        gpu_.buffers.end_frame();
        set_wireframe(false);
        apply_raster_state();
        bind(window_);
        glUseProgram(0);
        if (gpu_.frame_status)
            gpu_.frame_status = read_loop_reports(gpu_);
        if (gpu_.frame_status && has_prepassed_)
            gpu_.prepassed_frame = frame_;
    }

private:
    void set_wireframe(bool is_on) const {
        if (gpu_.driver.has.polygon_modes)
            glPolygonMode(GL_FRONT_AND_BACK, is_on ? GL_LINE : GL_FILL);
    }

    bool frame_is_complete() const { return scene_.animate && swaps_ > gpu_.swaps_passed; }

    void run_pass(const scene::Pass& pass, const DrawTarget& target) {
        bind(target);
        for (auto step = pass.steps.begin(); step != pass.steps.end() && !frame_is_complete(); ++step) {
            std::visit(
                Overloaded{
                    [&](const scene::step::DrawShape& shape) { draw(shape.draw, target); },
                    [&](const scene::step::Clear& command) {
                        clear(target, command);
                        const bool has_colors = scene_.color_attachment_count(pass) > 0;
                        if (hooks_.cleared && (has_colors ? command.of_color : command.of_depth))
                            hooks_.cleared(target);
                        else if (hooks_.cleared_depths && command.of_depth)
                            hooks_.cleared_depths(target);
                    },
                    [&](const scene::step::FillTexture& fill) {
                        gpu_.targets.fill(fill.texture, evaluated_.color(fill.changing_color, fill.color));
                        bind(target);
                    },
                    [&](const scene::step::SwapBuffers& /*swap*/) { ++swaps_; },
                    [&](const scene::step::FillIntegers& fill) {
                        gpu_.targets.fill(fill.texture, fill.value);
                        bind(target);
                    },
                    [&](const scene::step::RunDispatch& run) { dispatch(run.dispatch, target); },
                    [&](const scene::step::SetCounters& set) { gpu_.buffers.set(set.counters, set.value); },
                    [&](const scene::step::PrintCounters& print) {
                        gpu_.printed.push_back(describe_counters(gpu_, print.counters));
                    },
                },
                *step);
        }
        gpu_.targets.update_mipmaps(pass.targets);
    }

    void bind(const DrawTarget& target) const {
        glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        set_viewport(viewport_in(*gpu_.loaded, target));
    }

    void clear(const DrawTarget& target, const scene::step::Clear& command) const {
        glm::vec4 color = command.color ? evaluated_.color(command.changing_color, *command.color)
                                        : evaluated_.background();
        if (target.is_window)
            color = frame_.view.background_for(color);
        glClearColor(color.r, color.g, color.b, color.a);
        apply_raster_state();
        glClear((command.of_color ? GL_COLOR_BUFFER_BIT : 0) | (command.of_depth ? GL_DEPTH_BUFFER_BIT : 0));
    }

    void dispatch(std::size_t index, const DrawTarget& target) const {
        if (gpu_.dispatches[index] == nullptr)
            return;
        if (hooks_.dispatch)
            hooks_.dispatch(index, target);
        else
            run_dispatch(gpu_, frame_, index, *gpu_.dispatches[index], target);
    }

    void draw(std::size_t index, const DrawTarget& target) {
        if (gpu_.draws[index].program == nullptr || !gpu_.frame_status)
            return;
        set_wireframe(is_wireframe(scene_, scene_.draws[index], frame_.view));
        apply_draw_state(gpu_, index);
        if (needs_loop_prepass(*gpu_.draws[index].program) && gpu_.prepassed_frame != frame_) {
            has_prepassed_ = true;
            gpu_.frame_status = run_loop_prepass(gpu_, frame_, index, target);
            bind(target);
            if (!gpu_.frame_status)
                return;
            apply_draw_state(gpu_, index);
        }
        if (hooks_.draw)
            hooks_.draw(index, target);
        else
            draw_shape(gpu_, frame_, index, *gpu_.draws[index].program, target);
        insert_memory_barrier(gpu_, scene_.draws[index]);
    }

    GpuScene& gpu_;
    const scene::Scene& scene_;
    const FrameParams& frame_;
    const DrawTarget& window_;
    const PassHooks& hooks_;
    const scene::EvaluatedScene& evaluated_;
    std::size_t swaps_ = 0;
    bool has_prepassed_ = false;
};

} // namespace

Status run_passes(GpuScene& gpu, const FrameParams& frame, const DrawTarget& window, const PassHooks& hooks) {
    PassRunner(gpu, frame, window, hooks).run();
    return gpu.frame_status;
}

} // namespace glibview::render
