#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace glibview::glib {

/// An operator or a function of expressions, with GLSL's meaning. Truth is 1 or 0.
struct Operation {
    std::string_view name;
    int operands = 1;
    float (*apply)(float, float, float) = nullptr; ///< It ignores those past its `operands`.
};

using OperationIndex = std::uint8_t;

std::span<const Operation> operations();

/// The ternary's name.
constexpr std::string_view choice_symbol = "?:";

} // namespace glibview::glib
