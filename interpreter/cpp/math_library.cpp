#include "cpp/evaluator.hpp"
#include "glib/operations.hpp"

#include <algorithm>
#include <numbers>

namespace glibview::cpp {
namespace {

/// The name in glib::operations() of a function of <cmath> or of glm, or else nothing.
std::string_view operation_named(std::string_view name) {
    static const std::map<std::string_view, std::string_view> operations = [] {
        std::map<std::string_view, std::string_view> all{{"fabs", "abs"}, {"fmod", "mod"},   {"fmin", "min"},
                                                         {"fmax", "max"}, {"atan2", "atan"}, {"lerp", "mix"}};
        for (const glib::Operation& operation : glib::operations())
            all.emplace(operation.name, operation.name);
        all.erase("random");
        return all;
    }();
    auto found = operations.find(name);
    if (found == operations.end() && name.ends_with('f'))
        found = operations.find(name.substr(0, name.size() - 1));
    return found == operations.end() ? "" : found->second;
}

/// glm's functions that make a matrix. Those that take one multiply it on the right.
std::optional<Value> make_matrix(std::string_view name, std::span<const Value> arguments,
                                 const Location& where) {
    using enum Transform::Kind;
    static const std::map<std::string_view, Transform::Kind> kinds{
        {"translate", translate}, {"rotate", rotate},           {"scale", scale},
        {"lookAt", look_at},      {"perspective", perspective}, {"ortho", ortho}};
    const auto kind = kinds.find(name);
    if (kind == kinds.end() || arguments.empty())
        return std::nullopt;
    const bool takes_matrix = kind->second < look_at;
    std::vector<Number> numbers = numbers_in(arguments.subspan(takes_matrix ? 1 : 0));
    if (!numbers.empty() && (kind->second == rotate || kind->second == perspective))
        numbers[0] = calculate("degrees", numbers[0]);
    return apply_binary(tok::star, takes_matrix ? arguments[0] : Matrix(),
                        make_transform(kind->second, std::move(numbers), where));
}

Number length_of(std::span<const Number> components) {
    Number sum = Number::real(0);
    for (const Number& component : components)
        sum = calculate("+", sum, calculate("*", component, component));
    return calculate("sqrt", sum);
}

} // namespace

std::optional<Value> apply_math(std::string_view name, std::span<const Value> arguments,
                                const Location& where) {
    if (name == "pi")
        return Number::real(std::numbers::pi);
    if (arguments.size() == 1 && name == "value_ptr")
        return arguments[0];
    if (arguments.size() == 1 && (name == "length" || name == "normalize")) {
        const Number length = length_of(numbers_in(arguments));
        return name == "length" ? length : apply_binary(tok::slash, arguments[0], length);
    }
    const std::string_view operation = operation_named(name);
    if (operation.empty())
        return make_matrix(name, arguments, where);
    std::vector<Number> operands;
    std::ranges::transform(arguments, std::back_inserter(operands), &Value::number);
    // The remainder of C++ has the sign of the dividend, and that of GLSL has the sign of the divisor.
    const bool is_negative_remainder = operation == "mod" && operands.size() == 2 && operands[0].value < 0;
    if (is_negative_remainder)
        return calculate("-", calculate("mod", calculate("-", operands[0]), operands[1]));
    Number result = calculate(operation, std::span<const Number>(operands));
    const bool keeps_type = name == "abs" || name == "min" || name == "max" || name == "clamp";
    result.is_integer = keeps_type && std::ranges::all_of(operands, &Number::is_integer);
    return result;
}

} // namespace glibview::cpp
