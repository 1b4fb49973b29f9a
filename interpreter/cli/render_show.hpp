#pragma once

#include "cli/open_scene.hpp"

namespace glibview {

/// What `render` shows in place of the scene's colours.
struct ShowOptions {
    std::optional<glsl::Choice> choice;
    std::optional<ValueRange> range;
    std::optional<int> unit;
    bool marks_faults = false;
    bool no_legend = false;
};

/// "0,1".
Result<ValueRange> parse_range(std::string_view text);
Result<int> parse_unit(std::string_view text);

/// What to ask of the engine. With --unit, the frame gets that render target's size, so that a video has it
/// too.
Result<PaintRequest> plan_painting(OpenScene& open, const ShowOptions& options);

} // namespace glibview
