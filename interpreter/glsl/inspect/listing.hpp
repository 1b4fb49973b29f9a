#pragma once

#include "glsl/inspect/plan.hpp"

#include <span>

namespace glibview::glsl {

/// The last value that a fragment had at a watch.
struct SeenValue {
    Watch::Kind kind = Watch::Kind::variable;
    std::string name;
    Type type;
    std::vector<double> numbers; ///< Exact. A matrix's are column by column.
    std::uint32_t count = 0;     ///< How many values there were.

    bool is_finite() const;
};

struct ListedLine {
    std::optional<std::uint32_t> runs; ///< Only a line with statements has a count.
    bool is_skipped = false;           ///< It didn't run, or is a comment or a brace among lines that didn't.
    std::vector<SeenValue> values;
};

struct ListedFile {
    Source file;
    std::vector<ListedLine> lines; ///< From line 1, without an empty last one.
};

/// A fragment shader's text with what happened to one fragment.
struct Listing {
    std::vector<ListedFile> files; ///< The shader; then each included file that has code or values.
    Location main;
    bool is_discarded = false;
    std::vector<double> color; ///< As the instrumented shader computed it; empty if it did not.
};

/// `record` has all of the plan's words.
Listing make_listing(const Plan& plan, std::span<const std::uint32_t> record);

/// "0.25", "3", "true", "NaN", "-inf": a float has at most `digits` significant ones.
std::string number_text(double number, BaseType base, int digits);

/// "0.25", "(1, 0, 0.5)", or a matrix's columns: "((1, 0), (0, 1))".
std::string value_text(const Type& type, std::span<const double> numbers, int digits);

/// What stands before a value: "n = ", "return ", and nothing for a condition.
std::string value_lead(const SeenValue& value);

/// A line for showing: tabs are blanks up to every fourth column, and other control characters one blank.
std::string printable_line(std::string_view line);

} // namespace glibview::glsl
