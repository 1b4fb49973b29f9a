#include "cli/animation.hpp"

#include "load/settings.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glibview {
namespace {

/// The sliders that a shader declares, in file order.
std::vector<SweptSlider> all_sliders(const SceneSummary& loaded) {
    std::vector<SweptSlider> sliders;
    for (std::size_t program = 0; program < loaded.scene.programs.size(); ++program) {
        for (const Control& control : loaded.controls[program]) {
            const glsl::BaseType base = control.type.base;
            if (!control.parameter || base == glsl::BaseType::unknown)
                continue;
            const Parameter& parameter = loaded.scene.programs[program].parameters[*control.parameter];
            const bool whole_numbers = base != glsl::BaseType::float_ && base != glsl::BaseType::double_;
            if (parameter.form == ValueForm::slider)
                sliders.push_back({control.key, parameter.min, parameter.max, whole_numbers});
        }
    }
    return sliders;
}

Result<Sweep> named_sweep(const SceneSummary& loaded, Sweep sliders, const std::string& name) {
    const auto controls = find_controls(loaded, name);
    if (!controls)
        return controls.failure();
    std::erase_if(sliders, [&](const SweptSlider& slider) {
        return std::ranges::count(*controls, slider.key, &Control::key) == 0;
    });
    if (sliders.empty())
        return Failure{fmt::format("'{}' has no range; the scene must give it as <min value max>", name)};
    return sliders;
}

double swept_value(const SweptSlider& slider, double fraction) {
    if (!slider.whole_numbers)
        return std::lerp(slider.min, slider.max, fraction);
    // Half a step beyond each end gives every number an equal time.
    const double from = std::trunc(slider.min);
    const double to = std::trunc(slider.max);
    const double beyond = std::copysign(0.499, to - from);
    return std::round(std::lerp(from - beyond, to + beyond, fraction));
}

void apply_sweep(const Animation& animation, int index, Values& values) {
    const std::int64_t turns = std::ssize(animation.sweeps);
    const std::int64_t turn = index * turns / animation.frame_count;
    const auto first_frame_of = [&](std::int64_t t) {
        return (t * animation.frame_count + turns - 1) / turns;
    };
    const std::int64_t steps = std::max<std::int64_t>(first_frame_of(turn + 1) - first_frame_of(turn) - 1, 1);
    const double fraction = static_cast<double>(index - first_frame_of(turn)) / static_cast<double>(steps);
    for (const SweptSlider& slider : animation.sweeps[static_cast<std::size_t>(turn)])
        values[slider.key] = {swept_value(slider, fraction)};
}

} // namespace

Result<std::vector<Sweep>> find_sweeps(const SceneSummary& loaded, std::span<const std::string> names) {
    const std::vector<SweptSlider> sliders = all_sliders(loaded);
    std::vector<Sweep> sweeps;
    for (const std::string& name : names) {
        if (name == "all") {
            if (sliders.empty())
                return Failure{"the scene has no sliders"};
            for (const SweptSlider& slider : sliders)
                sweeps.push_back({slider});
        } else if (auto sweep = named_sweep(loaded, sliders, name)) {
            sweeps.push_back(std::move(*sweep));
        } else {
            return sweep.failure();
        }
    }
    return sweeps;
}

Frame animated(const Frame& first, const Animation& animation, const Camera& camera, int index) {
    Frame frame = first;
    frame.seconds += index / animation.frames_per_second;
    if (!animation.sweeps.empty())
        apply_sweep(animation, index, frame.values);
    if (animation.orbit) {
        // The last frame stops one step short, so that the video loops.
        const auto angle = static_cast<float>(2 * std::numbers::pi * index / animation.frame_count);
        const glm::vec3 up = camera.look_at ? camera.look_at->up : glm::vec3(0, 1, 0);
        frame.view.eye.rotation =
            glm::angleAxis(angle, glm::normalize(glm::mat3(look_at_matrix(camera)) * up));
    }
    return frame;
}

} // namespace glibview
