#include "scene/save_values.hpp"

#include "base/text.hpp"
#include "glib/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace glibview::scene {
namespace {

/// Formats a number with the fewest decimals that give the same float, and with no exponent, which glman
/// can't read.
std::string plain_number(double number) {
    constexpr int most_decimals = 60;
    for (int decimals = 0;; ++decimals) {
        std::string text = fmt::format("{:.{}f}", number + 0.0, decimals);
        if (static_cast<float>(parse_number(text).value_or(0)) == static_cast<float>(number) ||
            decimals == most_decimals)
            return text;
    }
}

std::string replacement_for(std::string_view written, double number) {
    if (equal_ignoring_case(written, "true") || equal_ignoring_case(written, "false"))
        return number != 0 ? "true" : "false";
    return plain_number(number);
}

std::string spaced_numbers(std::span<const double> numbers) {
    std::string text;
    for (const double number : numbers)
        text += (text.empty() ? "" : " ") + plain_number(number);
    return text;
}

void edit_parameter(const Parameter& parameter, std::span<const double> value, std::vector<TextEdit>& edits) {
    const std::vector<Location>& places = parameter.value_places;
    for (std::size_t index = 0; index < std::min(places.size(), value.size()); ++index) {
        if (static_cast<float>(value[index]) != static_cast<float>(parameter.value[index]))
            edits.push_back({places[index], replacement_for(places[index].text(), value[index])});
    }
    if (value.size() <= places.size())
        return;
    const auto rest = value.subspan(places.size());
    if (parameter.form == ValueForm::list || (parameter.form == ValueForm::color && rest.front() != 1))
        edits.push_back({places.back().end(), " " + spaced_numbers(rest)});
}

/// Adds `text` after the last value of the Program command, or after its name.
TextEdit appended_to_command(const SceneProgram& program, const std::string& text, bool needs_name) {
    Location last = program.where;
    std::string name;
    Diagnostics reported_before;
    glib::parse(program.where.file, reported_before, [&](const glib::Command& command) {
        if (command.words.empty() || command.words.front().where.offset != program.where.offset)
            return;
        if (!command.assignments.empty())
            last = command.assignments.back().value.where;
        else if (needs_name && command.words.front().text.empty())
            name = " " + program.name; // Otherwise the uniform would be read as the name.
    });
    return {last.end(), name + text};
}

bool would_lose_expression(const Parameter& parameter, const Value& value) {
    for (std::size_t i = 0; i < std::min(parameter.value_places.size(), value.size()); ++i) {
        if (glib::starts_expression(parameter.value_places[i].text()) &&
            static_cast<float>(value[i]) != static_cast<float>(parameter.value[i]))
            return true;
    }
    return false;
}

/// Returns false if the file has no place for the value.
bool edit_program(const SceneProgram& program, const std::string& uniform, const Value& value,
                  std::vector<TextEdit>& edits) {
    const auto parameter = std::ranges::find(program.parameters, uniform, &Parameter::name);
    if (parameter != program.parameters.end()) {
        const bool can_grow = parameter->form == ValueForm::list || parameter->form == ValueForm::color;
        if (!parameter->keys.empty() || parameter->value_places.empty() ||
            would_lose_expression(*parameter, value) || (!can_grow && value.size() > 1))
            return false;
        edit_parameter(*parameter, value, edits);
        return true;
    }
    if (program.where.line() == 0 || value.empty())
        return false;
    const std::string numbers = spaced_numbers(value);
    const bool is_first = std::ranges::count(edits, program.where.end().offset,
                                             [](const TextEdit& edit) { return edit.where.offset; }) == 0;
    edits.push_back(appended_to_command(
        program, fmt::format(" {} {}", uniform, value.size() == 1 ? numbers : "[" + numbers + "]"),
        is_first));
    return true;
}

} // namespace

EditedScene with_values(const Scene& scene, const Values& values) {
    EditedScene edited;
    std::vector<TextEdit> edits;
    for (const auto& entry : values) {
        const ParameterKey& key = entry.first;
        const auto program = std::ranges::find_if(
            scene.programs, [&](const SceneProgram& candidate) { return candidate.key(key.uniform) == key; });
        const std::size_t earlier = edits.size();
        if (program == scene.programs.end() || !edit_program(*program, key.uniform, entry.second, edits))
            edited.left_out.push_back(key.uniform);
        edited.changed += edits.size() > earlier ? 1 : 0;
    }
    edited.text = edited_text(*scene.source, edits);
    return edited;
}

} // namespace glibview::scene
