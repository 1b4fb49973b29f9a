#include "cpp/number.hpp"

#include "glib/operations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace glibview::cpp {
namespace {

constexpr std::size_t largest_formula = 60;

/// A constant is a clock whose scale is 0.
std::optional<Clock> as_clock(const Number& number) {
    return number.formula ? number.formula->clock : Clock{0, number.value};
}

/// Keeps a linear function of the clock in that form, so that Keytimes can be mapped to real seconds.
std::optional<Clock> combine_clocks(std::string_view operation, const Clock& a, const Clock& b) {
    const double period = std::max(a.period_seconds, b.period_seconds);
    const bool agree = a.scale == 0 || b.scale == 0 || a.period_seconds == b.period_seconds;
    if (operation == "+" && agree)
        return Clock{a.scale + b.scale, a.offset + b.offset, period};
    if (operation == "-" && agree)
        return Clock{a.scale - b.scale, a.offset - b.offset, period};
    if (operation == "*" && (a.scale == 0 || b.scale == 0))
        return Clock{a.scale * b.offset + b.scale * a.offset, a.offset * b.offset, period};
    if (operation == "/" && b.scale == 0 && b.offset != 0)
        return Clock{a.scale / b.offset, a.offset / b.offset, period};
    if (operation == "mod" && b.scale == 0 && b.offset > 0 && a.scale > 0 && a.offset == 0 && period == 0)
        return Clock{a.scale, 0, b.offset / a.scale};
    return std::nullopt;
}

bool fits_float(double value) {
    return std::abs(value) <= std::numeric_limits<float>::max();
}

bool is_same(const Number& a, const Number& b) {
    return a.is_known && b.is_known && a.value == b.value && a.formula == b.formula;
}

const Formula* operation_of(const Number& number, std::string_view operation) {
    return number.formula && number.formula->operation == operation ? number.formula.get() : nullptr;
}

} // namespace

Number Number::real(double value) {
    return fits_float(value) ? Number{static_cast<float>(value), true} : Number();
}

Number Number::integer(double value) {
    const bool fits = std::abs(value) <= std::numeric_limits<int>::max();
    return {.value = fits ? std::trunc(value) + 0.0 : 0, .is_known = fits, .is_integer = true};
}

Number clock_number(const Clock& clock) {
    if (!fits_float(clock.scale) || !fits_float(clock.period_seconds))
        return {};
    Number number = Number::real(clock.offset);
    if (clock.scale != 0 && number.is_known)
        number.formula = std::make_shared<Formula>(Formula{.clock = clock});
    return number;
}

Number keyed_number(KeyedCurve curve, const Number& time) {
    const std::optional<Clock> clock = time.is_known ? as_clock(time) : std::nullopt;
    if (!clock || clock->scale < 0)
        return {};
    if (curve.keys.empty())
        return Number::real(0);
    Number number = Number::real(scene::interpolate(curve.keys, time.value).front());
    if (clock->scale == 0 || !number.is_known)
        return number;
    for (scene::Keyframe& key : curve.keys)
        key.seconds = (key.seconds - clock->offset) / clock->scale;
    if (!fits_float(curve.keys.front().seconds) || !fits_float(curve.keys.back().seconds))
        return {};
    curve.period_seconds = clock->period_seconds;
    number.formula =
        std::make_shared<Formula>(Formula{.curve = std::make_shared<KeyedCurve>(std::move(curve))});
    return number;
}

Number calculate(std::string_view operation, std::span<const Number> operands) {
    const glib::Operation* found = nullptr;
    for (const glib::Operation& candidate : glib::operations()) {
        if (candidate.operands == std::ssize(operands) && candidate.name == operation) {
            found = &candidate;
            break;
        }
    }
    if (found == nullptr)
        return {};
    std::array<float, 3> values{};
    std::size_t size = 0;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (!operands[i].is_known)
            return {};
        values[i] = static_cast<float>(operands[i].value);
        size += operands[i].formula ? operands[i].formula->size : 0;
    }
    Number result = Number::real(found->apply(values[0], values[1], values[2]));
    if (size == 0 || !result.is_known)
        return result;
    if (operands.size() == 2 && as_clock(operands[0]) && as_clock(operands[1])) {
        if (const auto clock = combine_clocks(operation, *as_clock(operands[0]), *as_clock(operands[1])))
            return clock_number(*clock);
    }
    if (size >= largest_formula)
        return {};
    result.formula = std::make_shared<Formula>(
        Formula{.operation = found->name, .operands = {operands.begin(), operands.end()}, .size = size + 1});
    return result;
}

Number calculate(std::string_view operation, const Number& a) {
    return calculate(operation, std::span(&a, 1));
}

Number calculate(std::string_view operation, const Number& a, const Number& b) {
    const std::array operands{a, b};
    return calculate(operation, std::span<const Number>(operands));
}

Number select(const Number& condition, const Number& if_true, const Number& if_false) {
    if (condition.is_constant() || is_same(if_true, if_false))
        return condition.value != 0 ? if_true : if_false;
    // The two branches of an if statement assign one after the other, and the second replaces the old value.
    const Formula* negation = operation_of(condition, "!");
    const Formula* earlier = operation_of(if_false, glib::conditional_operator);
    if (negation != nullptr && earlier != nullptr && is_same(negation->operands[0], earlier->operands[0]))
        return select(earlier->operands[0], earlier->operands[1], if_true);
    const std::array operands{condition, if_true, if_false};
    Number result = calculate(glib::conditional_operator, std::span<const Number>(operands));
    result.is_integer = if_true.is_integer && if_false.is_integer;
    return result;
}

Number converted(Number number, bool to_integer) {
    if (number.is_integer == to_integer)
        return number;
    if (number.is_constant())
        return to_integer ? Number::integer(number.value) : Number::real(number.value);
    // A count of milliseconds is as good as continuous.
    constexpr double finest_scale = 999;
    const bool is_fine =
        number.formula && number.formula->clock && number.formula->clock->scale > finest_scale;
    if (to_integer && !is_fine)
        number = calculate("int", number);
    number.is_integer = to_integer;
    return number;
}

} // namespace glibview::cpp
