#include "glib/operations.hpp"

#include <glm/glm.hpp>

#include <array>
#include <bit>
#include <cmath>

namespace glibview::glib {
namespace {

float as_truth(bool holds) {
    return holds ? 1 : 0;
}

/// SplitMix64's mixing of the float's bits. It uses only integers, so every machine agrees.
float hash_of(float x) {
    if (!std::isfinite(x))
        return x;
    std::uint64_t bits = std::bit_cast<std::uint32_t>(x + 0.F) + 0x9E3779B97F4A7C15U; // -0 + 0 is 0.
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return std::ldexp(static_cast<float>(bits >> 40U), -24);
}

#define GLIBVIEW_OPERATION(name, operands, result)                                                           \
    Operation {                                                                                              \
        name, operands, [](float x, [[maybe_unused]] float y, [[maybe_unused]] float z) { return (result); } \
    }

constexpr std::array all_operations{
    GLIBVIEW_OPERATION("-", 1, -x),
    GLIBVIEW_OPERATION("+", 1, x),
    GLIBVIEW_OPERATION("!", 1, as_truth(x == 0)),
    GLIBVIEW_OPERATION("*", 2, (x * y)),
    GLIBVIEW_OPERATION("/", 2, x / y),
    GLIBVIEW_OPERATION("%", 2, glm::mod(x, y)),
    GLIBVIEW_OPERATION("+", 2, x + y),
    GLIBVIEW_OPERATION("-", 2, x - y),
    GLIBVIEW_OPERATION("<", 2, as_truth(x < y)),
    GLIBVIEW_OPERATION(">", 2, as_truth(x > y)),
    GLIBVIEW_OPERATION("<=", 2, as_truth(x <= y)),
    GLIBVIEW_OPERATION(">=", 2, as_truth(x >= y)),
    GLIBVIEW_OPERATION("==", 2, as_truth(x == y)),
    GLIBVIEW_OPERATION("!=", 2, as_truth(x != y)),
    GLIBVIEW_OPERATION("&&", 2, as_truth(x != 0 && y != 0)),
    GLIBVIEW_OPERATION("^^", 2, as_truth((x != 0) != (y != 0))),
    GLIBVIEW_OPERATION("||", 2, as_truth(x != 0 || y != 0)),
    GLIBVIEW_OPERATION(conditional_operator, 3, x != 0 ? y : z),

    GLIBVIEW_OPERATION("float", 1, x),
    GLIBVIEW_OPERATION("int", 1, std::trunc(x)),
    GLIBVIEW_OPERATION("bool", 1, as_truth(x != 0)),
    GLIBVIEW_OPERATION("radians", 1, glm::radians(x)),
    GLIBVIEW_OPERATION("degrees", 1, glm::degrees(x)),
    GLIBVIEW_OPERATION("sin", 1, std::sin(x)),
    GLIBVIEW_OPERATION("cos", 1, std::cos(x)),
    GLIBVIEW_OPERATION("tan", 1, std::tan(x)),
    GLIBVIEW_OPERATION("asin", 1, std::asin(x)),
    GLIBVIEW_OPERATION("acos", 1, std::acos(x)),
    GLIBVIEW_OPERATION("atan", 1, std::atan(x)),
    GLIBVIEW_OPERATION("atan", 2, std::atan2(x, y)),
    GLIBVIEW_OPERATION("sinh", 1, std::sinh(x)),
    GLIBVIEW_OPERATION("cosh", 1, std::cosh(x)),
    GLIBVIEW_OPERATION("tanh", 1, std::tanh(x)),
    GLIBVIEW_OPERATION("asinh", 1, std::asinh(x)),
    GLIBVIEW_OPERATION("acosh", 1, std::acosh(x)),
    GLIBVIEW_OPERATION("atanh", 1, std::atanh(x)),
    GLIBVIEW_OPERATION("pow", 2, std::pow(x, y)),
    GLIBVIEW_OPERATION("exp", 1, std::exp(x)),
    GLIBVIEW_OPERATION("log", 1, std::log(x)),
    GLIBVIEW_OPERATION("exp2", 1, std::exp2(x)),
    GLIBVIEW_OPERATION("log2", 1, std::log2(x)),
    GLIBVIEW_OPERATION("sqrt", 1, std::sqrt(x)),
    GLIBVIEW_OPERATION("inversesqrt", 1, 1 / std::sqrt(x)),
    GLIBVIEW_OPERATION("abs", 1, std::abs(x)),
    GLIBVIEW_OPERATION("sign", 1, as_truth(x > 0) - as_truth(x < 0)),
    GLIBVIEW_OPERATION("floor", 1, std::floor(x)),
    GLIBVIEW_OPERATION("ceil", 1, std::ceil(x)),
    GLIBVIEW_OPERATION("trunc", 1, std::trunc(x)),
    GLIBVIEW_OPERATION("round", 1, std::round(x)),
    GLIBVIEW_OPERATION("roundEven", 1, std::nearbyint(x)),
    GLIBVIEW_OPERATION("fract", 1, glm::fract(x)),
    GLIBVIEW_OPERATION("mod", 2, glm::mod(x, y)),
    GLIBVIEW_OPERATION("min", 2, glm::min(x, y)),
    GLIBVIEW_OPERATION("max", 2, glm::max(x, y)),
    GLIBVIEW_OPERATION("clamp", 3, glm::clamp(x, y, z)),
    GLIBVIEW_OPERATION("mix", 3, glm::mix(x, y, z)),
    GLIBVIEW_OPERATION("step", 2, as_truth(y >= x)),
    GLIBVIEW_OPERATION("smoothstep", 3, glm::smoothstep(x, y, z)),
    GLIBVIEW_OPERATION("fma", 3, std::fma(x, y, z)),
    GLIBVIEW_OPERATION("length", 1, std::abs(x)),
    GLIBVIEW_OPERATION("distance", 2, std::abs(x - y)),
    GLIBVIEW_OPERATION("isnan", 1, as_truth(std::isnan(x))),
    GLIBVIEW_OPERATION("isinf", 1, as_truth(std::isinf(x))),
    GLIBVIEW_OPERATION("random", 1, hash_of(x)),
};

#undef GLIBVIEW_OPERATION

} // namespace

std::span<const Operation> operations() {
    return all_operations;
}

} // namespace glibview::glib
