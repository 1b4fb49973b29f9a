#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace glibview::glib {

/// An operator or a function of expressions, with GLSL's meaning. True is 1, and false is 0.
struct Operation {
    std::string_view name;
    int operands = 1;
    float (*apply)(float, float, float) = nullptr; ///< Arguments beyond `operands` are ignored.
};

using OperationIndex = std::uint8_t;

std::span<const Operation> operations();

/// The name of the conditional operator in operations().
constexpr std::string_view conditional_operator = "?:";

} // namespace glibview::glib
