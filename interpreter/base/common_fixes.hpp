#pragma once

#include "base/fix.hpp"

// Fixes that many messages offer, built from the single edits of base/fix.hpp.
namespace glibview {

/// Replaces `where` with the candidate that closest_name() picks for `name`. Empty if no candidate is close.
std::vector<Fix> spelling_fixes(const Location& where, std::string_view name,
                                std::span<const std::string> candidates);

/// Adds a line below the one where `where` ends, with the file's own kind of line end. If `where` is a whole
/// file, the line goes at its end.
Fix line_insertion_below(const Location& where, std::string_view line);

} // namespace glibview
