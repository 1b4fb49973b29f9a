#include "cli/render/overlay_options.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glibview::cli {

Result<debug::ValueRange> parse_range(std::string_view text) {
    const std::vector<std::string_view> ends = split(text, ",");
    const auto low = ends.size() == 2 ? parse_number(trimmed(ends[0])) : std::nullopt;
    const auto high = ends.size() == 2 ? parse_number(trimmed(ends[1])) : std::nullopt;
    if (!low || !high || *low == *high)
        return Failure{fmt::format("'{}' is not two different numbers, such as 0,1", text)};
    return debug::ValueRange{*low, *high};
}

Result<int> parse_unit(std::string_view text) {
    const auto unit = parse_number(text);
    if (!unit || *unit < 0 || *unit > limits::texture_unit || *unit != std::floor(*unit))
        return Failure{fmt::format("'{}' is not a texture unit from 0 to {}", text, limits::texture_unit)};
    return static_cast<int>(*unit);
}

Result<debug::OverlayRequest> requested_overlay(engine::OpenScene& open, const OverlayOptions& options) {
    if (options.range && !options.selector && !options.shows_cost)
        return Failure{"--range requires --show or --show-cost"};
    const auto surface =
        options.unit ? debug::surface_on_unit(open.summary.scene, *options.unit) : debug::Surface();
    if (!surface)
        return Failure{"--unit: " + surface.error()};
    const glm::ivec2 size = open.compiled.surface_size(open.frame, *surface);
    open.frame.mouse_pixels *= glm::vec2(size) / glm::vec2(open.frame.size);
    open.frame.size = size;
    return debug::OverlayRequest{*surface, options.selector, options.range, options.marks_nan_and_infinity,
                                 options.shows_cost};
}

} // namespace glibview::cli
