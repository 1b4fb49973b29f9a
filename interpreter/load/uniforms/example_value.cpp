#include "load/uniforms/example_value.hpp"

#include "load/uniforms/convert_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::load {
namespace {

bool has_fractions(const glsl::Type& type) {
    return !holds_whole_numbers(type) && type.base != glsl::BaseType::boolean;
}

} // namespace

scene::Value example_numbers(const glsl::Type& type) {
    if (is_scalar(type) && type.base != glsl::BaseType::boolean)
        return {has_fractions(type) ? .5 : 5};
    constexpr int most_numbers = 16;
    const int elements = std::clamp(type.array_size, 1, most_numbers / type.components());
    scene::Value numbers;
    for (int i = 0; i < elements * type.components(); ++i) {
        const int column = i / type.rows % type.columns;
        numbers.push_back(type.columns == 1 || column == i % type.rows ? 1 : 0);
    }
    return numbers;
}

std::string example_constant(const glsl::Type& type) {
    std::string numbers = fmt::format("{}", fmt::join(example_numbers(type), " "));
    if (is_scalar(type))
        return numbers;
    return is_vector(type) && type.rows == 4 && has_fractions(type) ? "{" + numbers + "}"
                                                                    : "[" + numbers + "]";
}

std::string example_control(const glsl::Type& type) {
    if (!is_scalar(type))
        return example_constant(type);
    if (type.base == glsl::BaseType::boolean)
        return "<true>";
    return has_fractions(type) ? "<0 .5 1>" : "<0 5 10>";
}

} // namespace glibview::load
