#include "cli/render/animation.hpp"

#include "load/controls/settings.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glibview::cli {
namespace {

Result<Sweep> named_sweep(const load::SceneSummary& loaded, Sweep sliders, const std::string& name) {
    const auto controls = load::find_controls(loaded, name);
    if (!controls)
        return controls.failure();
    std::erase_if(sliders, [&](const load::ControlRange& slider) {
        return std::ranges::count(*controls, slider.key, &load::Control::key) == 0;
    });
    if (sliders.empty())
        return Failure{fmt::format("'{}' has no range; the scene must give it as <min value max>", name)};
    return sliders;
}

void apply_sweep(const VideoAnimation& animation, int index, scene::Values& values) {
    const std::int64_t sweep_count = std::ssize(animation.sweeps);
    const std::int64_t sweep_index = index * sweep_count / animation.frame_count;
    const auto first_frame_of = [&](std::int64_t t) {
        return (t * animation.frame_count + sweep_count - 1) / sweep_count;
    };
    const std::int64_t steps =
        std::max<std::int64_t>(first_frame_of(sweep_index + 1) - first_frame_of(sweep_index) - 1, 1);
    const double fraction =
        static_cast<double>(index - first_frame_of(sweep_index)) / static_cast<double>(steps);
    for (const load::ControlRange& slider : animation.swept_in(index))
        values[slider.key] = slider.at(fraction);
}

} // namespace

Result<std::vector<Sweep>> find_sweeps(const load::SceneSummary& loaded, std::span<const std::string> names) {
    std::vector<load::ControlRange> sliders = load::control_ranges(loaded);
    std::erase_if(sliders,
                  [](const load::ControlRange& range) { return range.form == scene::ValueForm::color; });
    std::vector<Sweep> sweeps;
    for (const std::string& name : names) {
        if (name == "all") {
            if (sliders.empty())
                return Failure{"the scene has no sliders or checkboxes"};
            for (const load::ControlRange& slider : sliders)
                sweeps.push_back({slider});
        } else if (auto sweep = named_sweep(loaded, sliders, name)) {
            sweeps.push_back(std::move(*sweep));
        } else {
            return sweep.failure();
        }
    }
    return sweeps;
}

std::span<const load::ControlRange> VideoAnimation::swept_in(int index) const {
    if (sweeps.empty())
        return {};
    return sweeps[static_cast<std::size_t>(std::int64_t{index} * std::ssize(sweeps) / frame_count)];
}

render::FrameParams animation_frame(const render::FrameParams& first, const VideoAnimation& animation,
                                    const scene::Camera& camera, int index) {
    render::FrameParams frame = first;
    frame.seconds += index / animation.frames_per_second;
    if (!animation.sweeps.empty())
        apply_sweep(animation, index, frame.values);
    if (animation.orbit) {
        // The last frame stops one step short, so that the video loops.
        const auto angle = static_cast<float>(2 * std::numbers::pi * index / animation.frame_count);
        const glm::vec3 up = camera.look_at ? camera.look_at->up : glm::vec3(0, 1, 0);
        frame.view.eye.rotation =
            first.view.eye.rotation *
            glm::angleAxis(angle, glm::normalize(glm::mat3(scene::look_at_matrix(camera)) * up));
    }
    return frame;
}

} // namespace glibview::cli
