#pragma once

#include "glsl/instrument/sites.hpp"

#include <span>

namespace glibview::glsl {

/// A value to show as a colour overlay, as the user names it. A selector stays valid across reloads.
struct WatchSelector {
    /// A variable, such as "normal", "normal.z" or "m[1]", or else any expression.
    std::string name;
    std::optional<int> line; ///< With no line, the final value is shown.
    Path file;               ///< An empty path matches any file.

    bool operator==(const WatchSelector&) const = default;
};

/// Parses "EXPRESSION" or "EXPRESSION:LINE".
Result<WatchSelector> parse_watch_selector(std::string_view text);

/// The value that an overlay shows.
struct Watch {
    std::string name;
    Type type;
    Location where;
};

/// What a WatchSelector refers to in one shader.
struct ResolvedWatch {
    Watch watch; ///< Its place is that of the last site.
    scene::Stage stage = scene::Stage::fragment;
    std::vector<Index> sites; ///< The sites that give it a value.
    int column = 0;
    std::optional<int> component;
};

/// Finds the sites for a selector that names a value of the listing. If several variables have the name, a
/// selector without a line takes the one in main(), or a global.
std::optional<ResolvedWatch> resolve_watch(const SiteTable& table, const WatchSelector& selector);

/// Says on which lines the selected variable gets a value, or which parts it has. Returns nothing if the
/// selector names no variable of these tables.
std::optional<std::string> explain_missing_watch(std::span<const SiteTable* const> tables,
                                                 const WatchSelector& selector);

/// Says that no shader has a variable of this name, and suggests one that it does have.
std::string explain_unknown_watch(std::span<const SiteTable* const> tables, const WatchSelector& selector);

} // namespace glibview::glsl
