#include "load/controls/settings.hpp"

#include "base/command_line.hpp"
#include "base/text.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/convert_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

namespace glibview::load {
namespace {

Result<scene::Value> parse_value(std::string_view text) {
    scene::Value value;
    for (const std::string_view part : split(text, ", []{}")) {
        const bool is_true = equal_ignoring_case(part, "true");
        const auto number =
            is_true || equal_ignoring_case(part, "false") ? (is_true ? 1. : 0.) : parse_number(part);
        if (!number)
            return Failure{fmt::format("'{}' is not a number, true or false", part)};
        value.push_back(*number);
    }
    if (value.empty())
        return Failure{"the value is missing"};
    return value;
}

} // namespace

// Both names may have dots of their own, so `name` is compared with each spelling and never split.
bool is_named(const scene::ParameterKey& key, std::string_view name) {
    return name == key.uniform || name == fmt::format("{}.{}", key.program, key.uniform) ||
           name == fmt::format("{}#{}.{}", key.program, key.occurrence, key.uniform);
}

Status apply_setting(const SceneSummary& loaded, std::string_view setting, scene::Values& values) {
    const std::size_t equals = setting.rfind('=');
    if (equals == std::string_view::npos)
        return Failure{"write it as name=value"};
    const auto controls = find_controls(loaded, trimmed(setting.substr(0, equals)));
    if (!controls)
        return controls.failure();
    const auto value = parse_value(setting.substr(equals + 1));
    if (!value)
        return value.failure();
    for (const Control* control : *controls) {
        auto fitted = convert_to_type(*value, control->type);
        if (!fitted)
            return Failure{fmt::format("'{}' has the type {}, but this value has {}", control->key.uniform,
                                       to_string(control->type), counted(value->size(), "number"))};
        values[control->key] = std::move(*fitted);
    }
    return {};
}

Result<std::vector<const Control*>> find_controls(const SceneSummary& loaded, std::string_view name) {
    std::vector<const Control*> found;
    std::vector<std::string> names;
    const bool is_variable = loaded.scene.programs[0].find(name) != nullptr;
    for (std::size_t program = 0; program < loaded.controls.size(); ++program) {
        for (const Control& control : loaded.controls[program]) {
            // "uSize $(2 * uSize)" goes on following the Variable.
            const bool follows = is_variable && program > 0 && control.parameter &&
                                 loaded.scene.programs[program].parameters[*control.parameter].is_computed();
            if (is_named(control.key, name) && !follows)
                found.push_back(&control);
            names.push_back(control.key.uniform);
            names.push_back(fmt::format("{}.{}", control.key.program, control.key.uniform));
        }
    }
    if (!found.empty())
        return found;
    if (find_reserved_uniform(name))
        return Failure{fmt::format("glibview sets '{}' itself{}", name,
                                   has_command_line ? "; see --time, --mouse and --size" : "")};
    return Failure{fmt::format("the scene uses no uniform '{}'{}", name, did_you_mean(name, names))};
}

Result<scene::Values> parse_settings(const SceneSummary& loaded, std::span<const std::string> settings) {
    scene::Values values;
    for (const std::string& setting : settings) {
        if (const Status applied = apply_setting(loaded, setting, values); !applied)
            return Failure{fmt::format("--set {}: {}", setting, applied.error())};
    }
    return values;
}

scene::Values variable_settings(std::span<const std::string> settings) {
    scene::Values values;
    for (const std::string_view setting : settings) {
        const std::size_t equals = setting.rfind('=');
        const std::string_view name = trimmed(setting.substr(0, equals));
        if (auto value = parse_value(setting.substr(equals + 1)))
            values[scene::variable_key(std::string(name.substr(name.starts_with('.') ? 1 : 0)))] =
                std::move(*value);
    }
    return values;
}

scene::Values fitting_settings(const SceneSummary& loaded, std::span<const std::string> settings) {
    scene::Values values;
    for (const std::string& setting : settings)
        std::ignore = apply_setting(loaded, setting, values);
    return values;
}

} // namespace glibview::load
