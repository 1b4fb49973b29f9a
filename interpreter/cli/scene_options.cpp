#include "cli/scene_options.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <limits>

namespace glibview::cli {
namespace {

std::optional<glm::dvec2> parse_pair(std::string_view text, std::string_view separators) {
    const std::size_t middle = text.find_first_of(separators);
    if (middle == std::string_view::npos)
        return std::nullopt;
    const auto first = parse_number(trimmed(text.substr(0, middle)));
    const auto second = parse_number(trimmed(text.substr(middle + 1)));
    return first && second ? std::optional(glm::dvec2(*first, *second)) : std::nullopt;
}

} // namespace

Result<glm::ivec2> parse_size(std::string_view text) {
    const auto size = parse_pair(text, "xX");
    if (!size || *size != glm::floor(*size) || std::min(size->x, size->y) < 1)
        return Failure{fmt::format("'{}' is not a size in pixels, such as 900x600", text)};
    return glm::ivec2(glm::min(*size, glm::dvec2(std::numeric_limits<int>::max())));
}

Result<glm::vec2> parse_point(std::string_view text) {
    constexpr double farthest = 1e9;
    const auto point = parse_pair(text, ",");
    if (!point || std::max(std::abs(point->x), std::abs(point->y)) > farthest)
        return Failure{fmt::format("'{}' is not a point, such as 450,300", text)};
    return glm::vec2(*point);
}

} // namespace glibview::cli
