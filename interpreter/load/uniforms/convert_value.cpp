#include "load/uniforms/convert_value.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace glibview::load {
namespace {

template <class Whole>
double truncated(double number) {
    return std::clamp<double>(std::trunc(number), std::numeric_limits<Whole>::min(),
                              std::numeric_limits<Whole>::max()) +
           0.0;
}

double converted(double number, glsl::BaseType base) {
    switch (base) {
    case glsl::BaseType::boolean: return number != 0 ? 1 : 0;
    case glsl::BaseType::integer:
    case glsl::BaseType::opaque: return truncated<std::int32_t>(number);
    case glsl::BaseType::unsigned_integer: return truncated<std::uint32_t>(number);
    default: return number;
    }
}

} // namespace

std::optional<scene::Value> convert_to_type(scene::Value value, const glsl::Type& type) {
    if (type.base == glsl::BaseType::unknown)
        return value;
    const auto components = static_cast<std::size_t>(type.components());
    const auto is_color_sized = [](std::size_t size) { return size == 3 || size == 4; };
    if (type.array_size == 0 && type.columns == 1 && is_color_sized(components) &&
        is_color_sized(value.size()))
        value.resize(components, 1);

    const std::size_t elements = value.size() / components;
    const bool too_many =
        type.array_size >= 0 && elements > static_cast<std::size_t>(std::max(type.array_size, 1));
    if (elements == 0 || value.size() % components != 0 || too_many)
        return std::nullopt;
    for (double& number : value)
        number = converted(number, type.base);
    return value;
}

bool holds_whole_numbers(const glsl::Type& type) {
    return type.base == glsl::BaseType::integer || type.base == glsl::BaseType::unsigned_integer ||
           type.base == glsl::BaseType::opaque;
}

} // namespace glibview::load
