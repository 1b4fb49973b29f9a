#include "render/passes/draw_state.hpp"
#include "render/passes/run_passes.hpp"
#include "render/renderer.hpp"
#include "scene/camera.hpp"

namespace glibview::render {
namespace {

void draw_guides(GpuScene& gpu, const FrameParams& frame, const DrawTarget& window) {
    const scene::View& view = frame.view;
    const load::LoadedScene& loaded = *gpu.loaded;
    const bool has_selection =
        view.selected && *view.selected < loaded.meshes.size() && loaded.meshes[*view.selected];
    if (loaded.scene.fills_view || (!view.axes && !has_selection))
        return;
    if (!gpu.guides)
        gpu.guides = std::make_shared<GuideLines>(gpu.driver);

    const scene::Camera& camera = evaluated_scene_for(gpu, frame).camera();
    const Viewport viewport = viewport_in(loaded, window);
    gpu.guides->use();
    draw_wide_lines(gpu.driver, frame.pixel_ratio, [&] {
        if (view.axes)
            gpu.guides->draw_axes(scene::projection_matrix(camera, view, viewport.size) *
                                  scene::viewing_matrix(camera, view));
        if (has_selection) {
            const FixedFunctionState state = fixed_function_state_for(gpu, frame, *view.selected, window);
            gpu.guides->draw_box(loaded.meshes[*view.selected]->bounds, state.projection * state.model_view);
        }
    });
}

} // namespace

Status draw_scene(GpuScene& gpu, const FrameParams& frame, Canvas& canvas,
                  const std::function<void(std::optional<std::size_t>)>& before_draw) {
    if (Status fitted = resize_canvas(canvas, gpu.driver, frame.size, frame.samples); !fitted)
        return fitted;
    PassHooks hooks;
    if (before_draw) {
        hooks.draw = [&](std::size_t draw, const DrawTarget& target) {
            if (target.is_window)
                before_draw(draw);
            draw_shape(gpu, frame, draw, *gpu.draws[draw].program, target);
        };
    }
    const Status ran = run_passes(gpu, frame, canvas.target(), hooks);
    if (before_draw)
        before_draw(std::nullopt);
    draw_guides(gpu, frame, canvas.target());
    resolve_canvas(canvas);
    const Status accepted = take_driver_error();
    return accepted ? ran : accepted;
}

} // namespace glibview::render
