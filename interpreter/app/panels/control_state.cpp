#include "app/panels/control_state.hpp"

#include "base/text.hpp"
#include "scene/evaluated_scene.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>

namespace glibview::app {
namespace {

using glsl::BaseType;

/// How many numbers the uniform holds; as many as the file gives, if no shader says.
std::size_t component_count(const ControlState& state) {
    const glsl::Type& type = state.control.type;
    if (type.base == BaseType::unknown || type.array_size < 0)
        return std::max<std::size_t>(state.value.size(), 1);
    return static_cast<std::size_t>(type.components()) *
           static_cast<std::size_t>(std::max(type.array_size, 1));
}

bool is_color(const ControlState& state) {
    const glsl::Type& type = state.control.type;
    if (state.value.size() < 3 || state.value.size() > 4 || type.columns > 1 || type.array_size != 0)
        return false;
    const auto is_intensity = [](double number) { return number >= 0 && number <= 1; };
    return state.is_written_as(scene::ValueForm::color) ||
           (type.base == BaseType::float_ &&
            (state.parameter == nullptr || std::ranges::all_of(state.parameter->value, is_intensity)) &&
            lower_case(state.control.key.uniform).find("colo") != std::string::npos);
}

} // namespace

bool ControlState::is_integer() const {
    const BaseType base = control.type.base;
    return base == BaseType::integer || base == BaseType::unsigned_integer || base == BaseType::opaque;
}

// The GLSL type comes first in choosing the widget, and then how the file writes the value.
ControlKind ControlState::kind() const {
    if ((control.type.base == BaseType::boolean || is_written_as(scene::ValueForm::checkbox)) &&
        value.size() <= 4)
        return ControlKind::checkboxes;
    if (is_color(*this))
        return ControlKind::color;
    return value.size() == 1 ? ControlKind::slider : ControlKind::fields;
}

SliderScale ControlState::scale() const {
    if (is_written_as(scene::ValueForm::slider))
        return {parameter->min, parameter->max, is_integer()};
    if (is_keyed()) {
        if (const auto [low, high] = key_range(*parameter); low < high)
            return {low, high, is_integer()};
    }
    return scale_around(start.empty() ? 0 : start.front(), is_integer());
}

ControlState control_state(const Document& document, std::size_t program, const load::Control& control) {
    const scene::Scene& scene = document.scene();
    const scene::Values& values = document.overrides.values();
    const scene::Values& initial = document.version->prepared.initial_values;
    ControlState state{control,
                       control.parameter ? &scene.programs[program].parameters[*control.parameter] : nullptr};
    if (state.parameter != nullptr)
        state.start = state.parameter->value;
    else if (const auto shaders = initial.find(control.key); shaders != initial.end())
        state.start = shaders->second;

    if (const auto users = values.find(control.key); users != values.end())
        state.value = users->second;
    else if (state.parameter != nullptr)
        state.value =
            scene::value_in_frame(scene, *state.parameter, document.overrides.clock.seconds(), values);
    else
        state.value = state.start;
    const bool lacks_alpha = state.is_written_as(scene::ValueForm::color) && state.value.size() == 3;
    state.value.resize(component_count(state), lacks_alpha ? 1 : 0);
    return state;
}

std::optional<ControlState> find_control(const Document& document, const scene::ParameterKey& key) {
    for (std::size_t program = 0; program < document.summary().controls.size(); ++program) {
        const std::vector<load::Control>& controls = document.summary().controls[program];
        if (const auto found = std::ranges::find(controls, key, &load::Control::key); found != controls.end())
            return control_state(document, program, *found);
    }
    return std::nullopt;
}

// What is shown and saved must be what the shader gets.
void set_control(Document& document, const ControlState& state, scene::Value value) {
    if (state.is_locked() ||
        !std::ranges::all_of(value, [](double number) { return std::abs(number) <= FLT_MAX; }))
        return;
    const bool is_unsigned = state.control.type.base == BaseType::unsigned_integer;
    for (double& number : value) {
        if (state.is_integer())
            number = std::clamp<double>(std::trunc(number), is_unsigned ? 0 : INT32_MIN,
                                        is_unsigned ? UINT32_MAX : INT32_MAX);
    }
    document.overrides.set(state.control.key, std::move(value));
}

std::pair<double, double> key_range(const scene::Parameter& parameter) {
    std::pair range(HUGE_VAL, -HUGE_VAL);
    for (const scene::Keyframe& key : parameter.keys) {
        for (const double number : key.value)
            range = {std::min(range.first, number), std::max(range.second, number)};
    }
    return range;
}

} // namespace glibview::app
