#pragma once

#include "base/result.hpp"
#include "glsl/trace/variables.hpp"

// What a user types as a breakpoint's condition or as a watch, such as `i == 3 && length(p.xy) > .5`. The
// variables have the values that the driver recorded. Only the arithmetic on them is done here.
namespace glibview::dap {

struct Expression {
    enum class Kind { literal, name, member, index, call, operation };

    Kind kind = Kind::literal;
    glsl::tok::Kind symbol = glsl::tok::end; ///< The operator of an `operation`.
    std::string text;                        ///< The literal, the name, or the operator.
    std::vector<Expression> operands;
};

Result<Expression> parse_expression(std::string_view text);

/// A scalar, a vector or a matrix; or else a structure or an array, which has no numbers of its own.
struct Value {
    glsl::Type type;
    std::vector<double> numbers;
    const glsl::VariableValue* whole = nullptr; ///< The structure or the array, among the given variables.
};

Result<Value> evaluate(const Expression& expression, const glsl::Trace& trace,
                       std::span<const glsl::ScopedVariable> variables);

} // namespace glibview::dap
