#pragma once

#include "rubric/rubric.hpp"

#include <map>

// A condition is an expression of GLIB's, without the '$'. It can also call the measures, and a few functions
// for bounds and trends.
namespace glibview::rubric {

/// The names that a condition can pass to a measure.
struct ConditionScope {
    std::vector<std::string> pictures;
    std::map<std::string, Region, std::less<>> regions;
};

/// Parses all of `where`. Returns nothing after an error.
std::optional<Condition> read_condition(const Location& where, const ConditionScope& scope,
                                        Diagnostics& diagnostics);

/// Whether the condition is true, when its `calls` give `readings`. There is no answer if it meets a NaN.
std::optional<bool> evaluate_condition(const Condition& condition, std::span<const float> readings);

} // namespace glibview::rubric
