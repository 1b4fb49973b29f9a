#pragma once

#include "cli/open_scene.hpp"

namespace glibview {

/// The options for the debug overlay, which `render` shows in place of the scene's colours.
struct ShowOptions {
    std::optional<glsl::Choice> choice;
    std::optional<ValueRange> range;
    std::optional<int> unit;
    bool marks_faults = false;
    bool no_legend = false;
};

/// Parses the value of --range, such as "0,1".
Result<ValueRange> parse_range(std::string_view text);
Result<int> parse_unit(std::string_view text);

/// Returns the debug overlay that the options ask for. With --unit, it also gives `open.frame` that render
/// target's size, so that a video has this size too.
Result<PaintRequest> plan_painting(OpenScene& open, const ShowOptions& options);

} // namespace glibview
