#pragma once

#include "cli/scene_errors.hpp"

namespace glibview::cli {

/// The options for the debug overlay, which `render` shows in place of the scene's colours.
struct OverlayOptions {
    std::optional<glsl::WatchSelector> selector;
    std::optional<debug::ValueRange> range;
    std::optional<int> unit;
    bool marks_nan_and_infinity = false;
    bool shows_cost = false;
    bool no_legend = false;
};

/// Parses the value of --range, such as "0,1".
Result<debug::ValueRange> parse_range(std::string_view text);
Result<int> parse_unit(std::string_view text);

/// Returns the debug overlay that the options ask for. With --unit, it also gives `open.frame` that render
/// target's size, so that a video has this size too.
Result<debug::OverlayRequest> requested_overlay(engine::OpenScene& open, const OverlayOptions& options);

} // namespace glibview::cli
