#include "scene/builder/written_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::scene {
namespace {

Value numbers_of(const glib::WrittenValue& written) {
    Value value;
    for (const glib::Number& number : written.numbers)
        value.push_back(number.value);
    return value;
}

ValueForm form_of(const glib::WrittenValue& written) {
    const std::size_t count = written.numbers.size();
    if (written.bracket == '<')
        return count == 1 ? ValueForm::checkbox : ValueForm::slider;
    if (written.bracket == '{' && (count == 3 || count == 4))
        return ValueForm::color;
    return written.bracket == 0 ? ValueForm::number : ValueForm::list;
}

/// Guesses a slider's missing maximum: as far above the value as the minimum is below it.
double guessed_maximum(double min, double value) {
    const double max = min + std::max(2 * std::abs(value - min), 1.0);
    // Decimals have no exact sum in binary: without this, <.1 4> ends at 7.8999999999999995.
    constexpr double digits = 12;
    const double whole_digits = std::ceil(std::log10(std::max({std::abs(min), std::abs(value), 1.0})));
    const double scale = std::pow(10.0, std::max(digits - whole_digits, 0.0));
    return std::round(max * scale) / scale + 0.0;
}

void read_slider(Parameter& slider, const glib::WrittenValue& written, Diagnostics& diagnostics) {
    const std::vector<glib::Number>& numbers = written.numbers;
    slider.min = numbers[0].value;
    slider.value = {numbers[1].value};
    slider.value_places = {numbers[1].where};
    slider.max = numbers.size() > 2 ? numbers[2].value : guessed_maximum(slider.min, numbers[1].value);
    if (numbers.size() == 3)
        return;
    const std::string reading = fmt::format("<{} {} {}>", slider.min, slider.value[0], slider.max);
    diagnostics.warning("bad-slider"_code, written.where,
                        "a slider is <min value max>; this one is read as " + reading,
                        {replacement(written.where, reading)});
}

} // namespace

Parameter make_parameter(const glib::Assignment& assignment, Diagnostics& diagnostics) {
    Parameter parameter{assignment.uniform.text, assignment.uniform.where, form_of(assignment.value),
                        numbers_of(assignment.value)};
    parameter.value_where = assignment.value.where;
    for (const glib::Number& number : assignment.value.numbers)
        parameter.value_places.push_back(number.where);
    if (parameter.form == ValueForm::slider)
        read_slider(parameter, assignment.value, diagnostics);
    return parameter;
}

std::optional<std::vector<Keyframe>> read_keyframes(const glib::Command& command, Diagnostics& diagnostics) {
    const auto refuse = [&](const Location& where, std::string message, std::vector<Fix> fixes = {}) {
        diagnostics.error("bad-keytimes"_code, where, std::move(message), std::move(fixes));
        return std::nullopt;
    };
    if (command.values.empty() || command.values.size() % 2 != 0)
        return refuse(command.values.empty() ? command.where : command.values.back().where,
                      "Keytimes takes pairs of seconds and value, and a value is missing");

    std::vector<Keyframe> keys;
    for (std::size_t i = 0; i < command.values.size(); i += 2) {
        const glib::WrittenValue& time = command.values[i];
        const glib::WrittenValue& value = command.values[i + 1];
        if (time.bracket != 0)
            return refuse(time.where, "a key starts with its time, in seconds");
        if (!keys.empty() && time.numbers[0].value <= keys.back().seconds)
            return refuse(time.where, fmt::format("this key must be later than the one at {} seconds",
                                                  keys.back().seconds));
        if (form_of(value) == ValueForm::slider) {
            const Location inside = spanning(value.numbers.front().where, value.numbers.back().where);
            return refuse(value.where, "a key's value is a number, {r g b} or [x y z], not a slider",
                          {replacement(value.where, fmt::format("[{}]", inside.text()))});
        }
        keys.push_back({time.numbers[0].value, numbers_of(value), value.where});
        if (form_of(value) == ValueForm::color)
            keys.back().value.resize(4, 1);
        if (keys.back().value.size() != keys.front().value.size())
            return refuse(value.where, "this value must have as many numbers as the first key's");
    }
    return keys;
}

Parameter keyed_parameter(const glib::Command& command, const std::vector<Keyframe>& keys) {
    Parameter parameter{command.words[0].text, command.words[0].where, form_of(command.values[1]),
                        keys[0].value};
    if (parameter.form != ValueForm::number)
        return parameter;
    parameter.form = ValueForm::slider;
    parameter.min = parameter.max = keys[0].value[0];
    for (const Keyframe& key : keys) {
        parameter.min = std::min(parameter.min, key.value[0]);
        parameter.max = std::max(parameter.max, key.value[0]);
    }
    return parameter;
}

} // namespace glibview::scene
