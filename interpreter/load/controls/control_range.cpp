#include "load/controls/control_range.hpp"

#include "load/uniforms/convert_value.hpp"

#include <cmath>

namespace glibview::load {

bool ControlRange::has_whole_steps() const {
    return form == scene::ValueForm::checkbox || holds_whole_numbers(type) ||
           type.base == glsl::BaseType::boolean;
}

const scene::Value& ControlRange::value_in(const scene::Values& values) const {
    const auto set = values.find(key);
    return set == values.end() ? written : set->second;
}

scene::Value ControlRange::at(double fraction) const {
    if (form == scene::ValueForm::color) {
        const long stop = std::lround(4 * fraction);
        const auto channel = [&](long own) { return stop == own || stop == 4 ? 1. : 0.; };
        const scene::Value color{channel(1), channel(2), channel(3), written.size() > 3 ? written[3] : 1};
        return convert_to_type(color, type).value_or(color);
    }
    if (!has_whole_steps())
        return {std::lerp(min, max, fraction)};
    const double from = std::trunc(min);
    const double to = std::trunc(max);
    const double beyond = std::copysign(0.499, to - from);
    return {std::round(std::lerp(from - beyond, to + beyond, fraction)) + 0.0};
}

std::vector<ControlRange> control_ranges(const SceneSummary& loaded) {
    std::vector<ControlRange> ranges;
    for (std::size_t program = 0; program < loaded.controls.size(); ++program) {
        for (const Control& control : loaded.controls[program]) {
            if (!control.parameter || control.type.base == glsl::BaseType::unknown)
                continue;
            const scene::Parameter& parameter = loaded.scene.programs[program].parameters[*control.parameter];
            if (parameter.form == scene::ValueForm::slider)
                ranges.push_back({control.key, control.type, parameter.form, parameter.min, parameter.max,
                                  parameter.value, control.is_read});
            else if (parameter.form == scene::ValueForm::checkbox ||
                     parameter.form == scene::ValueForm::color)
                ranges.push_back(
                    {control.key, control.type, parameter.form, 0, 1, parameter.value, control.is_read});
        }
    }
    return ranges;
}

} // namespace glibview::load
