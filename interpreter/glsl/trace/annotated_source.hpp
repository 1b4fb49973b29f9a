#pragma once

#include "glsl/trace/trace.hpp"

#include <span>

namespace glibview::glsl {

/// The last value that one run of a shader had at a site.
struct WatchedValue {
    SiteKind kind = SiteKind::write;
    std::string name;
    Type type;
    std::vector<double> numbers; ///< The exact numbers. A matrix is stored column by column.
    std::uint32_t count = 0;     ///< How many times the site got a value.
    std::optional<int> emitted;  ///< For an output at an EmitVertex(), the index of the emitted vertex.

    bool is_finite() const;
};

struct AnnotatedLine {
    std::optional<std::uint32_t> runs; ///< Only a line with statements has a count.
    /// True if the line didn't run, or is a comment or a brace among lines that didn't.
    bool is_skipped = false;
    std::vector<WatchedValue> values;
    std::uint64_t cost = 0; ///< How many of the statements that ran start on this line.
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
    std::uint64_t cost = 0; ///< How many statements ran.
};

/// The listing of a run whose steps are known.
AnnotatedSource annotate_source(const Trace& trace);

/// The listing from the outputs of InstrumentMode::last_values, which has one for each key.
AnnotatedSource annotate_source(const SiteTable& table, const KeyLayout& layout,
                                std::span<const ReplicaOutput> outputs);

/// A value of the listing, at one of the moments when it arose.
struct ListedStep {
    WatchedValue value;
    Location where;
    std::string_view function; ///< The name of the function. The shader's inputs count as part of main().
    int depth = 0;             ///< How many calls lie between the function and main().
};

/// Every value that the listing shows, each time that it arose. `trace` must outlive the result.
std::vector<ListedStep> listed_steps(const Trace& trace);

/// Adds the outputs of the first `vertices` that a geometry stage emits.
void annotate_emitted_vertices(const Trace& trace, int vertices, AnnotatedSource& listing);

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
