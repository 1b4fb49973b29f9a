#include "engine/open_scene.hpp"

#include "scene/camera.hpp"

#include <algorithm>

namespace glibview::engine {
namespace {

/// Returns the fraction of the pixels that differ from the commonest colour,
/// or 0 if the frame cannot be drawn.
double foreground_fraction(OpenScene& open, const scene::View& view) {
    engine::FrameRequest frame_request = open.frame_request();
    frame_request.frame.view = view;
    frame_request.frame.view.axes = false;
    const auto rendered = open.engine.ask(engine::RenderFrame{frame_request});
    if (!rendered)
        return 0;
    const std::vector<std::uint8_t>& rgb = rendered->picture.rgb;
    std::vector<std::uint32_t> colors(rgb.size() / 3);
    for (std::size_t pixel = 0; pixel < colors.size(); ++pixel)
        colors[pixel] = rgb[3 * pixel] << 16U | rgb[3 * pixel + 1] << 8U | rgb[3 * pixel + 2];
    // A colour that has more than half of the pixels is the median, and no other matters here.
    const auto middle = colors.begin() + std::ssize(colors) / 2;
    std::ranges::nth_element(colors, middle);
    return 1 - static_cast<double>(std::ranges::count(colors, *middle)) / static_cast<double>(colors.size());
}

bool is_centre_in_frustum(const OpenScene& open) {
    const scene::Camera& camera = open.summary.scene.camera;
    const glm::vec4 clip = scene::projection_matrix(camera, open.frame.view, open.frame.size) *
                           scene::viewing_matrix(camera, open.frame.view) *
                           glm::vec4(open.summary.bounds.centre(), 1);
    return glm::all(glm::lessThanEqual(glm::abs(glm::vec3(clip)), glm::vec3(clip.w)));
}

/// Aims the camera at the transformed vertices, for shapes that an animation or a shader has moved from where
/// the scene puts them.
std::optional<scene::Transform> measured_framing(OpenScene& open) {
    const auto reasons = open.engine.ask(engine::ExplainFrame{open.frame_request(), true});
    return reasons && !reasons->empty() ? reasons->front().suggested_eye : std::nullopt;
}

} // namespace

void auto_frame_camera(OpenScene& open) {
    const load::SceneSummary& summary = open.summary;
    if (summary.scene.fills_view || summary.bounds.empty() || open.compiled.id == 0)
        return;
    // Shaders can move vertices, so the bounding box alone can't tell what is in view. The pictures before
    // and after moving the camera are compared.
    const double as_written = foreground_fraction(open, open.frame.view);
    const double min_fraction = is_centre_in_frustum(open) ? 0.002 : 0.1;
    if (as_written > min_fraction)
        return;
    scene::View framed = open.frame.view;
    framed.eye = scene::fit_view_to_bounds(summary.scene.camera, framed, summary.bounds);
    const auto helps = [&] { return foreground_fraction(open, framed) > 2 * as_written; };
    if (!helps()) {
        framed.eye = measured_framing(open).value_or(open.frame.view.eye);
        if (!helps())
            return;
    }
    open.frame.view = framed;
    open.diagnostics.note(
        "framed"_code, {summary.scene.source},
        "the camera shows little or nothing of the shapes, so --frame has moved them into view");
}

} // namespace glibview::engine
