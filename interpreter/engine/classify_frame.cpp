#include "engine/classify_frame.hpp"

#include <algorithm>

namespace glibview::engine {
namespace {

FrameContent classify_picture(const image::Picture& picture, glm::vec3 background) {
    constexpr int darkest_visible = 4;
    const auto color_at = [&](std::size_t at) {
        return glm::ivec3(picture.rgb[at], picture.rgb[at + 1], picture.rgb[at + 2]);
    };
    const glm::ivec3 background_bytes(glm::round(255.F * background));
    bool is_visible = false;
    bool varies = false;
    for (std::size_t at = 0; at < picture.rgb.size() && !(is_visible && varies); at += 3) {
        const glm::ivec3 color = color_at(at);
        varies = varies || color != color_at(0);
        is_visible =
            is_visible || (glm::any(glm::greaterThanEqual(color, glm::ivec3(darkest_visible))) &&
                           glm::any(glm::greaterThan(glm::abs(color - background_bytes), glm::ivec3(1))));
    }
    if (!is_visible)
        return FrameContent::blank;
    return varies ? FrameContent::detail : FrameContent::one_color;
}

} // namespace

FrameContent classify_frame(render::GpuScene& gpu, const load::SceneSummary& summary,
                            render::FrameParams frame) {
    const auto canvas = render::make_canvas();
    frame.view = {};
    frame.values = summary.settings;
    FrameContent most = FrameContent::blank;
    // Many shaders fade in from black. These time steps are not multiples of any usual period.
    for (const double step_seconds : {0., 1.3, 5.9}) {
        frame.seconds += step_seconds;
        const Status drawn = render::draw_scene(gpu, frame, *canvas);
        const auto picture = drawn ? render::read_picture(*canvas) : drawn.failure();
        if (picture)
            most = std::max(most, classify_picture(*picture, summary.scene.background));
        if (!picture || most == FrameContent::detail || !summary.is_animated)
            break;
    }
    return most;
}

} // namespace glibview::engine
