#include "render/passes/draw_inputs.hpp"

#include "scene/camera.hpp"

#include <algorithm>

namespace glibview::render {
namespace {

FixedFunctionState fixed_state_at(const GpuScene& gpu, const FrameParams& frame, const scene::Draw& draw,
                                  const glm::mat4& model, const DrawTarget& target) {
    const scene::EvaluatedScene& evaluated = evaluated_scene_for(gpu, frame);
    FixedFunctionState state{.color = evaluated.color(draw), .point_size = evaluated.point_size(draw)};
    if (gpu.loaded->scene.fills_view || draw.state.covers_target)
        return state;
    static const scene::View untouched;
    const scene::View& view = draw.state.camera ? untouched : frame.view;
    const scene::Camera& camera = evaluated.camera(draw.state.camera);
    state.view = scene::viewing_matrix(camera, view);
    state.model = model;
    state.model_view = state.view * model;
    state.projection = scene::projection_matrix(camera, view, viewport_in(*gpu.loaded, target).size);
    state.texture = frame.view.texture.matrix() * evaluated.texture_matrix(draw);
    state.light_position = state.view[3];
    return state;
}

/// The viewport size of the first pass that draws with a camera. The camera's matrix uses that shape, so that
/// it finds the texels that were drawn there.
glm::ivec2 camera_frame(const GpuScene& gpu, const FrameParams& frame, const scene::NamedCamera& camera) {
    if (!camera.first_pass)
        return glm::ivec2(1);
    const scene::Pass& pass = gpu.loaded->scene.passes[*camera.first_pass];
    return viewport_in(*gpu.loaded, gpu.targets.target_of(pass).value_or(DrawTarget{0, frame.size, true}))
        .size;
}

DrawInputs inputs_with(const GpuScene& gpu, const FrameParams& frame, const scene::Draw& draw,
                       const FixedFunctionState& fixed, const DrawTarget& target) {
    const scene::Scene& scene = gpu.loaded->scene;
    DrawInputs inputs{scene, frame, draw, fixed, target.size, evaluated_scene_for(gpu, frame)};
    inputs.frames_passed = gpu.frames_passed;
    inputs.cameras.reserve(scene.cameras.size());
    for (std::size_t i = 0; i < scene.cameras.size(); ++i) {
        const scene::Camera& camera = inputs.evaluated.camera(i);
        const glm::mat4 projection =
            draw.state.camera == i
                ? fixed.projection
                : scene::projection_matrix(camera, {}, camera_frame(gpu, frame, scene.cameras[i]));
        inputs.cameras.push_back(projection * scene::look_at_matrix(camera));
    }
    return inputs;
}

} // namespace

Viewport viewport_in(const load::LoadedScene& loaded, const DrawTarget& target) {
    const bool is_picture = target.is_window || target.is_screen_texture;
    if (loaded.scene.fills_view ||
        (is_picture ? loaded.dialect == scene::Dialect::current : target.has_depth_texture))
        return {glm::ivec2(0), target.size};
    const glm::ivec2 square(std::min(target.size.x, target.size.y));
    return {(target.size - square) / 2, square};
}

Viewport viewport_for(const load::LoadedScene& loaded, const scene::Draw& draw, const DrawTarget& target) {
    return draw.state.covers_target ? Viewport{glm::ivec2(0), target.size} : viewport_in(loaded, target);
}

void set_viewport(const Viewport& viewport) {
    glViewport(viewport.corner.x, viewport.corner.y, viewport.size.x, viewport.size.y);
}

FixedFunctionState fixed_function_state_for(const GpuScene& gpu, const FrameParams& frame, std::size_t draw,
                                            const DrawTarget& target) {
    const glm::mat4 model = scene::model_matrix(evaluated_scene_for(gpu, frame), draw, frame.view);
    const glm::mat4& placement = gpu.loaded->meshes[draw]->local_transform;
    FixedFunctionState state = fixed_state_at(gpu, frame, gpu.loaded->scene.draws[draw], model, target);
    state.model *= placement;
    state.model_view *= placement;
    return state;
}

DrawInputs draw_inputs(const GpuScene& gpu, const FrameParams& frame, std::size_t draw,
                       const DrawTarget& target) {
    return inputs_with(gpu, frame, gpu.loaded->scene.draws[draw],
                       fixed_function_state_for(gpu, frame, draw, target), target);
}

DrawInputs dispatch_inputs(const GpuScene& gpu, const FrameParams& frame, const scene::Draw& like,
                           const DrawTarget& target) {
    const glm::mat4 model = evaluated_scene_for(gpu, frame).model(like);
    return inputs_with(gpu, frame, like, fixed_state_at(gpu, frame, like, model, target), target);
}

} // namespace glibview::render
