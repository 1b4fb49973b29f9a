#include "load/controls/value_text.hpp"

#include "load/uniforms/convert_value.hpp"
#include "scene/evaluated_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview::load {
namespace {

std::optional<scene::Value> labelled_value(const scene::Scene& scene, const scene::SceneProgram& program,
                                           const Control& control, const scene::Values& values,
                                           double seconds) {
    if (const auto set = values.find(control.key); set != values.end())
        return set->second;
    if (!control.parameter)
        return std::nullopt;
    const scene::Parameter& parameter = program.parameters[*control.parameter];
    const bool fixed = parameter.form == scene::ValueForm::number || parameter.form == scene::ValueForm::list;
    return fixed && parameter.keys.empty()
               ? std::nullopt
               : std::optional(scene::value_in_frame(scene, parameter, seconds, values));
}

} // namespace

std::string format_value(const scene::Value& value, const glsl::Type& type) {
    std::vector<std::string> parts;
    for (const double number : convert_to_type(value, type).value_or(value)) {
        if (type.base == glsl::BaseType::boolean)
            parts.emplace_back(number != 0 ? "true" : "false");
        else
            parts.push_back(holds_whole_numbers(type) ? fmt::format("{}", number)
                                                      : fmt::format("{:.4g}", number));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> value_labels(const SceneSummary& loaded, const scene::Values& values,
                                      double seconds) {
    struct Label {
        const scene::SceneProgram* program;
        std::string text;
    };
    std::vector<Label> labels;
    for (std::size_t i = 0; i < loaded.scene.programs.size(); ++i) {
        const scene::SceneProgram& program = loaded.scene.programs[i];
        for (const Control& control : loaded.controls[i]) {
            if (const auto value = labelled_value(loaded.scene, program, control, values, seconds))
                labels.push_back({&program, fmt::format("{} = {}", control.key.uniform,
                                                        format_value(*value, control.type))});
        }
    }
    const bool several_programs = !labels.empty() && labels.front().program != labels.back().program;
    std::vector<std::string> lines;
    lines.reserve(labels.size());
    for (const Label& label : labels)
        lines.push_back(several_programs && !label.program->name.empty()
                            ? label.program->label() + "." + label.text
                            : label.text);
    return lines;
}

} // namespace glibview::load
