#pragma once

#include "glsl/inspect/plan.hpp"

#include <span>

namespace glibview::glsl {

/// A variable to show as a colour overlay, as the user names it. A selector stays valid across reloads.
struct WatchSelector {
    /// The name may select a component, as in "normal.z", or a matrix's column, as in "m[1]".
    std::string name;
    std::optional<int> line; ///< With no line, the variable's final value is shown.
    Path file;               ///< An empty path matches any file.

    bool operator==(const WatchSelector&) const = default;
};

/// Parses "NAME" or "NAME:LINE".
Result<WatchSelector> parse_watch_selector(std::string_view text);

/// The watch that a WatchSelector refers to in one shader.
struct ResolvedWatch {
    Watch watch; ///< The last matching watch in the text.
    scene::Stage stage = scene::Stage::fragment;
    int code = 0; ///< The value for `selector_uniform`.
    int column = 0;
    std::optional<int> component;
};

/// Finds the watch for a selector. If several variables have the name, a selector without a line takes the
/// one in main(), or a global.
std::optional<ResolvedWatch> resolve_watch(const InstrumentationPlan& plan, const WatchSelector& selector);

/// Says why none of these plans has the selected variable, and what they do have.
std::string explain_missing_watch(std::span<const InstrumentationPlan* const> plans,
                                  const WatchSelector& selector);

/// The two values of `selector_uniform` that select a watch.
struct WatchCodes {
    int on_line = 0;
    int anywhere = 0;
};

std::vector<WatchCodes> watch_codes(const InstrumentationPlan& plan);

} // namespace glibview::glsl
