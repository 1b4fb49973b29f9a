#pragma once

#include "glsl/inspect/plan.hpp"

#include <span>

namespace glibview::glsl {

/// The last value that one run of a shader had at a watch.
struct WatchedValue {
    Watch::Kind kind = Watch::Kind::variable;
    std::string name;
    Type type;
    std::vector<double> numbers; ///< The exact numbers. A matrix is stored column by column.
    std::uint32_t count = 0;     ///< How many times the watch got a value.
    std::optional<int> emitted;  ///< For an output at an EmitVertex(), the index of the emitted vertex.

    bool is_finite() const;
};

struct AnnotatedLine {
    std::optional<std::uint32_t> runs; ///< Only a line with statements has a count.
    /// True if the line didn't run, or is a comment or a brace among lines that didn't.
    bool is_skipped = false;
    std::vector<WatchedValue> values;
};

struct AnnotatedFile {
    Source file;
    std::vector<AnnotatedLine> lines; ///< The lines from line 1, without an empty last one.
};

/// A shader's text with what happened in one run of it.
struct AnnotatedSource {
    std::vector<AnnotatedFile> files; ///< The shader; then each included file that has code or values.
    Location main;
    bool is_discarded = false;
    /// The colour that the instrumented shader computed, or empty if it computed none.
    std::vector<double> color;
};

/// Decodes a record, which must have all of the plan's words.
AnnotatedSource annotate_source(const InstrumentationPlan& plan, std::span<const std::uint32_t> record);

/// Adds the outputs of a geometry stage's next vertex, from the records before and at its EmitVertex().
void annotate_emitted_vertex(const InstrumentationPlan& plan, int vertex,
                             std::span<const std::uint32_t> before, std::span<const std::uint32_t> record,
                             AnnotatedSource& listing);

/// "0.25", "3", "true", "NaN", "-inf": a float has at most `digits` significant ones.
std::string number_text(double number, BaseType base, int digits);

/// "0.25", "(1, 0, 0.5)", or a matrix's columns: "((1, 0), (0, 1))".
std::string value_text(const Type& type, std::span<const double> numbers, int digits);

/// What stands before a value: "n = ", "return ", "#2 gl_Position = ", and nothing for a condition.
std::string value_prefix(const WatchedValue& value);

/// Prepares a line for display. Tabs stop at every fourth column,
/// and any other control character becomes one space.
std::string printable_line(std::string_view line);

} // namespace glibview::glsl
