#pragma once

#include "glsl/instrument/instrument.hpp"

// A trace is the story of one run of one shader: every site that the run reached, in order, with the exact
// bits of each value. The driver computed them, and nothing here computes any again. A trace is plain data,
// so all that reads one needs no OpenGL:
//
//     annotated_source.hpp   the listing, which has each line's last values
//     stepper.hpp            a debugger that steps forwards and backwards
//     origin.hpp             the search for the origin of a NaN or a 0
namespace glibview::glsl {

struct TraceStep {
    Index site = none;
    std::uint32_t first_word = 0; ///< Where the step's value starts among the trace's words.
};

struct Trace {
    SiteTable table;
    std::vector<TraceStep> steps;
    std::vector<std::uint32_t> words;
    bool is_complete = true; ///< False if the run went on after the last step.

    const Site& site_of(std::size_t step) const { return table.sites[steps[step].site]; }
    /// The exact numbers of a step's value. A matrix is stored column by column.
    std::vector<double> numbers_of(std::size_t step) const;
};

/// The numbers of a value of this type, from its bits.
std::vector<double> decode_numbers(const Type& type, std::span<const std::uint32_t> words);

/// Puts a trace together from the pieces that an instrumented shader gave.
class TraceBuilder {
public:
    /// `layout` must outlive this object.
    TraceBuilder(SiteTable table, const KeyLayout& layout) : trace_{std::move(table)}, layout_(layout) {}

    /// Adds the run's next piece. Returns false, and adds nothing, if no run could have given that piece now.
    bool add(std::uint32_t key, const PieceWords& words);
    /// How many of the values so far are of the kinds that the listing shows.
    std::size_t listed_values() const { return listed_values_; }
    Trace finish(bool is_complete) &&;

private:
    Trace trace_;
    const KeyLayout& layout_;
    Index next_key_ = none; ///< The key that must come next, while a value lacks some of its pieces.
    std::size_t listed_values_ = 0;
};

/// Cuts a trace short before the listed value that follows the first `listed_values`, if it has one.
void truncate(Trace& trace, std::size_t listed_values);

/// For each step, how many calls lie between it and main().
std::vector<int> call_depths(const Trace& trace);

/// A geometry shader's vertex, or all that any other stage outputs, as an input of a later invocation.
struct UpstreamVertex {
    std::size_t invocation = 0; ///< An index into PipelineTrace::invocations.
    std::optional<int>
        emitted; ///< For a geometry shader, the number of the vertex among those that it emits.
};

struct TracedInvocation {
    std::string name; ///< Such as "fragment" or "vertex 12".
    Trace trace;
    std::vector<UpstreamVertex> upstream; ///< The corners of the primitive or patch that fed this invocation.
};

/// The invocations that made one pixel, from the fragment back to the vertices; or one compute invocation.
struct PipelineTrace {
    std::vector<TracedInvocation> invocations;
};

} // namespace glibview::glsl
