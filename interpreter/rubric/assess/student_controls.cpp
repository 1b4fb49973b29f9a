#include "rubric/assess/student_controls.hpp"

#include "base/text.hpp"
#include "load/controls/value_text.hpp"
#include "load/uniforms/convert_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace glibview::rubric {
namespace {

std::string plain_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase(plain, '_');
    return plain.size() > 1 && plain.front() == 'u' ? plain.substr(1) : plain;
}

std::optional<glm::dvec2> range_of(const scene::Parameter& parameter) {
    if (parameter.form == scene::ValueForm::slider)
        return glm::dvec2(parameter.min, parameter.max);
    if (parameter.form == scene::ValueForm::checkbox)
        return glm::dvec2(0, 1);
    if (parameter.keys.empty())
        return std::nullopt;
    const auto [least, most] = std::ranges::minmax_element(parameter.keys, {}, &scene::Keyframe::value);
    return glm::dvec2(least->value.front(), most->value.front());
}

} // namespace

bool StudentControls::StudentControl::is_checkbox() const {
    return written.size() == 1 &&
           (type.base == glsl::BaseType::boolean || form == scene::ValueForm::checkbox ||
            (load::holds_whole_numbers(type) && range == glm::dvec2(0, 1)));
}

StudentControls::StudentControls(const Rubric& rubric, const load::SceneSummary& summary) : rubric_(rubric) {
    std::set<std::string> known;
    std::ranges::transform(rubric.unrelated_uniforms, std::inserter(known, known.end()), plain_name);
    for (const RubricUniform& uniform : rubric.uniforms)
        std::ranges::transform(uniform.names, std::inserter(known, known.end()), plain_name);

    for (std::size_t program = 0; program < summary.controls.size(); ++program) {
        for (const load::Control& control : summary.controls[program]) {
            const glsl::Type& type = control.type;
            if (control.is_automatic || type.base == glsl::BaseType::unknown ||
                type.base == glsl::BaseType::opaque)
                continue;
            StudentControl& added = controls_.emplace_back(StudentControl{control.key, type});
            added.is_known = known.contains(plain_name(control.key.uniform));
            added.written.resize(static_cast<std::size_t>(type.rows));
            if (!control.parameter)
                continue;
            const scene::Parameter& parameter =
                summary.scene.programs[program].parameters[*control.parameter];
            added.form = parameter.form;
            added.written = summary.scene.value_at(parameter, 0);
            added.range = range_of(parameter);
        }
    }
}

Result<bool> StudentControls::apply(const Setting& setting, scene::Values& values) const {
    bool is_applied = false;
    for (const std::string& name : rubric_.uniforms[setting.uniform].names) {
        for (const StudentControl& control : controls_) {
            if (plain_name(control.key.uniform) != plain_name(name))
                continue;
            scene::Value value = setting.numbers;
            if (setting.kind == Setting::Kind::factor) {
                value = values.contains(control.key) ? values.at(control.key) : control.written;
                for (double& number : value)
                    number *= setting.numbers.front();
            } else if (setting.kind == Setting::Kind::place) {
                if (!control.range)
                    return Failure{
                        fmt::format("'{}' has no slider, so its range is not known", control.key.uniform)};
                value = {std::lerp(control.range->x, control.range->y, setting.numbers.front())};
            }
            if (auto fitted = load::convert_to_type(std::move(value), control.type)) {
                values[control.key] = std::move(*fitted);
                is_applied = true;
            }
        }
        if (is_applied)
            break;
    }
    return is_applied;
}

std::vector<std::string> StudentControls::unknown_names() const {
    std::vector<std::string> names;
    for (const StudentControl& control : controls_) {
        const auto has_this_name = [&](const std::string& name) {
            return plain_name(name) == plain_name(control.key.uniform);
        };
        // A uniform of the rubric's that a setting didn't fit may still be right, in another type.
        const bool has_odd_type =
            control.written.size() > 1 && std::ranges::none_of(rubric_.unrelated_uniforms, has_this_name);
        if ((!control.is_known || has_odd_type) && !control.is_checkbox() &&
            control.form != scene::ValueForm::color)
            names.push_back(control.key.uniform);
    }
    return names;
}

std::vector<std::string> StudentControls::checkbox_names() const {
    std::vector<std::string> names;
    for (const StudentControl& control : controls_) {
        if (!control.is_known && control.is_checkbox() && std::ranges::count(names, control.key.uniform) == 0)
            names.push_back(control.key.uniform);
    }
    return names;
}

void StudentControls::toggle(const std::string& name, scene::Values& values) const {
    for (const StudentControl& control : controls_) {
        if (control.key.uniform == name && control.is_checkbox())
            values[control.key] = {control.written.front() == 0 ? 1. : 0.};
    }
}

std::string StudentControls::describe(const scene::Values& values) const {
    std::vector<std::string> parts;
    for (const StudentControl& control : controls_) {
        if (const auto set = values.find(control.key); set != values.end())
            parts.push_back(
                fmt::format("{} = {}", control.key.uniform, load::format_value(set->second, control.type)));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace glibview::rubric
