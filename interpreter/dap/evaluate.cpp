#include "base/text.hpp"
#include "dap/expression.hpp"
#include "glsl/syntax/operators.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

namespace glibview::dap {
namespace {

using glsl::BaseType;
using Numbers = std::vector<double>;

bool is_whole(BaseType base) {
    return base == BaseType::integer || base == BaseType::unsigned_integer;
}

/// Rounds numbers as the shader would, so that `t == .1` is true of a float that was given .1.
Value value_of(BaseType base, Numbers numbers) {
    for (double& number : numbers) {
        if (base == BaseType::float_)
            number = static_cast<float>(number);
        else if (base == BaseType::boolean)
            number = number != 0 ? 1 : 0;
        else if (is_whole(base))
            number = std::trunc(number);
    }
    const glsl::Type type{base, static_cast<int>(numbers.size())};
    return {type, std::move(numbers)};
}

Result<Value> literal_value(const std::string& text) {
    if (text == "true" || text == "false")
        return value_of(BaseType::boolean, {text == "true" ? 1. : 0.});
    const bool is_hexadecimal = text.find_first_of("xX") != std::string::npos;
    if (is_hexadecimal || text.find_first_of(".eEfF") == std::string::npos) {
        if (const std::optional<int> whole = glsl::integer_value(text))
            return value_of(BaseType::integer, {static_cast<double>(static_cast<unsigned>(*whole))});
    } else if (double number = 0; std::istringstream(text.substr(0, text.find_first_of("fFlL"))) >> number) {
        return value_of(BaseType::float_, {number});
    }
    return Failure{fmt::format("'{}' is not a number", text)};
}

/// Applies a function to each pair of components. A scalar goes with every component of a vector.
template <class Function>
Result<Value> componentwise(const Value& a, const Value& b, BaseType base, const Function& function) {
    if (a.type.rows != b.type.rows && a.type.rows != 1 && b.type.rows != 1)
        return Failure{fmt::format("a {} and a {} don't fit together", to_string(a.type), to_string(b.type))};
    Numbers numbers(std::max(a.numbers.size(), b.numbers.size()));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = function(a.numbers[i % a.numbers.size()], b.numbers[i % b.numbers.size()]);
    return value_of(base, std::move(numbers));
}

Result<Value> binary_value(const Expression& operation, const Value& a, const Value& b) {
    namespace tok = glsl::tok;
    const BaseType base = std::max({a.type.base, b.type.base, BaseType::integer});
    const auto truth = [](bool is_true) { return value_of(BaseType::boolean, {is_true ? 1. : 0.}); };
    const bool are_scalars = is_scalar(a.type) && is_scalar(b.type);
    const double x = a.numbers[0];
    const double y = b.numbers[0];
    switch (operation.symbol) {
    case tok::plus: return componentwise(a, b, base, std::plus());
    case tok::minus: return componentwise(a, b, base, std::minus());
    case tok::star: return componentwise(a, b, base, std::multiplies());
    case tok::slash: return componentwise(a, b, base, std::divides());
    case tok::percent: return componentwise(a, b, base, [](double p, double q) { return std::fmod(p, q); });
    case tok::equal_equal:
    case tok::not_equal:
        if (a.type.rows == b.type.rows)
            return truth((a.numbers == b.numbers) == (operation.symbol == tok::equal_equal));
        break;
    default: break;
    }
    switch (are_scalars ? operation.symbol : tok::end) {
    case tok::less: return truth(x < y);
    case tok::greater: return truth(x > y);
    case tok::less_equal: return truth(x <= y);
    case tok::greater_equal: return truth(x >= y);
    case tok::and_and: return truth(x != 0 && y != 0);
    case tok::or_or: return truth(x != 0 || y != 0);
    case tok::xor_xor: return truth((x != 0) != (y != 0));
    default:
        return Failure{fmt::format("the debugger can't apply '{}' to a {} and a {}", operation.text,
                                   to_string(a.type), to_string(b.type))};
    }
}

double dot_product(const Value& a, const Value& b) {
    return std::inner_product(a.numbers.begin(), a.numbers.end(), b.numbers.begin(), 0.);
}

/// The built-in functions that help to describe a moment of a run. A function of one argument gets it twice.
struct BuiltIn {
    std::string_view name;
    std::size_t arguments = 1;
    Result<Value> (*apply)(const Value& a, const Value& b) = nullptr;
};

template <auto Function, BaseType Base = BaseType::unknown>
Result<Value> for_each_component(const Value& a, const Value& b) {
    return componentwise(a, b, Base == BaseType::unknown ? std::max(a.type.base, b.type.base) : Base,
                         Function);
}

double absolute(double x, double /*x*/) {
    return std::abs(x);
}
double rounded_down(double x, double /*x*/) {
    return std::floor(x);
}
double fraction(double x, double /*x*/) {
    return x - std::floor(x);
}
double modulo(double x, double y) {
    return x - y * std::floor(x / y);
}
double smaller(double x, double y) {
    return std::min(x, y);
}
double larger(double x, double y) {
    return std::max(x, y);
}
bool is_nan(double x, double /*x*/) {
    return std::isnan(x);
}
bool is_infinite(double x, double /*x*/) {
    return std::isinf(x);
}

Result<Value> dot_value(const Value& a, const Value& b) {
    if (a.type.rows != b.type.rows)
        return Failure{"dot() needs two vectors of one size"};
    return value_of(BaseType::float_, {dot_product(a, b)});
}

Result<Value> length_value(const Value& a, const Value& /*a*/) {
    return value_of(BaseType::float_, {std::sqrt(dot_product(a, a))});
}

Result<Value> any_value(const Value& a, const Value& /*a*/) {
    return value_of(BaseType::boolean, {dot_product(a, a)});
}

constexpr auto built_ins =
    std::to_array<BuiltIn>({{"abs", 1, for_each_component<absolute>},
                            {"any", 1, any_value},
                            {"dot", 2, dot_value},
                            {"floor", 1, for_each_component<rounded_down>},
                            {"fract", 1, for_each_component<fraction>},
                            {"isinf", 1, for_each_component<is_infinite, BaseType::boolean>},
                            {"isnan", 1, for_each_component<is_nan, BaseType::boolean>},
                            {"length", 1, length_value},
                            {"max", 2, for_each_component<larger>},
                            {"min", 2, for_each_component<smaller>},
                            {"mod", 2, for_each_component<modulo>}});

Result<Value> constructed(const glsl::Type& type, std::span<const Value> arguments) {
    Numbers numbers;
    for (const Value& argument : arguments)
        numbers.insert(numbers.end(), argument.numbers.begin(), argument.numbers.end());
    const auto size = static_cast<std::size_t>(type.rows);
    if (numbers.size() != 1 && numbers.size() < size)
        return Failure{fmt::format("a {} needs {} numbers", to_string(type), size)};
    const double first = numbers[0];
    numbers.resize(size, first);
    return value_of(type.base, std::move(numbers));
}

Result<Value> call_value(const std::string& name, std::span<const Value> arguments) {
    if (const auto type = glsl::type_named(name); type && (is_scalar(*type) || is_vector(*type)))
        return constructed(*type, arguments);
    std::vector<std::string_view> names;
    for (const BuiltIn& function : built_ins) {
        if (function.name == name && function.arguments != arguments.size())
            return Failure{fmt::format("'{}' takes {}", name, counted(function.arguments, "argument"))};
        if (function.name == name)
            return function.apply(arguments.front(), arguments.back());
        names.push_back(function.name);
    }
    return Failure{fmt::format("the debugger can't call '{}'; it has {}", name, fmt::join(names, ", "))};
}

Result<Value> swizzled(const Value& vector, const std::string& letters) {
    Numbers numbers;
    for (const char letter : letters) {
        const std::size_t found = std::string_view("xyzwrgbastpq").find(letter);
        if (found == std::string::npos || found % 4 >= vector.numbers.size() || is_matrix(vector.type) ||
            numbers.size() == 4)
            return Failure{fmt::format("a {} has no '{}'", to_string(vector.type), letters)};
        numbers.push_back(vector.numbers[found % 4]);
    }
    return value_of(vector.type.base, std::move(numbers));
}

/// A component of a vector, or a column of a matrix.
Result<Value> indexed(const Value& whole, double index) {
    const int size = is_matrix(whole.type) ? whole.type.rows : 1;
    if (!(index >= 0 && index * size < whole.type.components()))
        return Failure{fmt::format("a {} has no [{}]", to_string(whole.type), index)};
    const auto first = whole.numbers.begin() + static_cast<std::ptrdiff_t>(index) * size;
    return value_of(whole.type.base, {first, first + size});
}

class Evaluator {
public:
    Evaluator(const glsl::Trace& trace, std::span<const glsl::ScopedVariable> variables)
        : trace_(trace), variables_(variables) {}

    Result<Value> value(const Expression& expression) const {
        using Kind = Expression::Kind;
        if (expression.kind == Kind::literal)
            return literal_value(expression.text);
        if (expression.kind == Kind::name)
            return variable(expression.text);
        std::vector<Value> operands;
        for (const Expression& operand : expression.operands) {
            Result<Value> found = value(operand);
            if (!found)
                return found;
            const bool is_selected_from =
                operands.empty() && (expression.kind == Kind::member || expression.kind == Kind::index);
            if (!is_selected_from && (found->whole != nullptr || is_matrix(found->type)))
                return Failure{"the debugger calculates only with numbers and vectors"};
            if (operands.empty() && decides(expression.symbol, *found))
                return found;
            operands.push_back(std::move(*found));
        }
        return combined(expression, operands);
    }

private:
    /// Whether the first operand of `&&` or `||` makes the second one needless.
    static bool decides(glsl::tok::Kind symbol, const Value& first) {
        return first.type == glsl::Type{BaseType::boolean} &&
               symbol == (first.numbers[0] != 0 ? glsl::tok::or_or : glsl::tok::and_and);
    }

    Result<Value> combined(const Expression& expression, std::span<const Value> operands) const {
        const Value& first = operands[0];
        if (expression.kind == Expression::Kind::call)
            return call_value(expression.text, operands);
        if (expression.kind == Expression::Kind::member)
            return first.whole != nullptr ? variable(first.whole->path + "." + expression.text)
                                          : swizzled(first, expression.text);
        if (expression.kind == Expression::Kind::index)
            return first.whole != nullptr
                       ? variable(fmt::format("{}[{}]", first.whole->path, operands[1].numbers[0]))
                       : indexed(first, operands[1].numbers[0]);
        if (operands.size() == 2)
            return binary_value(expression, first, operands[1]);
        if (expression.symbol == glsl::tok::bang)
            return componentwise(first, first, BaseType::boolean,
                                 [](double x, double /*x*/) { return x == 0; });
        return binary_value(expression, value_of(BaseType::integer, {0}), first);
    }

    Result<Value> variable(const std::string& path) const {
        const glsl::VariableValue* found = glsl::find_variable(variables_, path);
        if (found == nullptr)
            return Failure{fmt::format("'{}' is not known here", path)};
        if (found->step)
            return Value{trace_.site_of(*found->step).type, trace_.numbers_of(*found->step)};
        if (found->parts.empty())
            return Failure{fmt::format("'{}' has no value yet", path)};
        return Value{.whole = found};
    }

    const glsl::Trace& trace_;
    std::span<const glsl::ScopedVariable> variables_;
};

} // namespace

Result<Value> evaluate(const Expression& expression, const glsl::Trace& trace,
                       std::span<const glsl::ScopedVariable> variables) {
    return Evaluator(trace, variables).value(expression);
}

} // namespace glibview::dap
