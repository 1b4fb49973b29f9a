#pragma once

#include "glsl/instrument/instrument.hpp"
#include "glsl/lower/edits.hpp"

#include <set>

// A sink says what an instrumented shader does at each site. A driver inlines every call, so the code of a
// tap is copied once for each way of reaching it. Every sink therefore keeps its taps to one test and a few
// assignments.
namespace glibview::glsl {

struct Sink {
    /// For each site, the number that its tap gets as `key`. A site that has none, or is past the end of the
    /// list, gets no tap.
    std::vector<Index> keys;
    /// The statements of a tap, which can use `int key` and the value `v`. A mark has the type void.
    std::function<std::string(const Type&)> tap;
    /// Declarations, which stand ahead of the user's text, where none of its names can hide what they use.
    std::vector<std::string> declarations;
    std::string start;               ///< The statements that run before anything else.
    std::vector<std::string> texels; ///< The uvec4s that replace the shader's outputs.
    std::string discard_condition;   ///< If set, a `discard` tests this, and is skipped unless it is true.
    std::string loop_condition;      ///< If set, long loops end once this is false.
};

/// Makes the sink for a request. `layout` is filled in if the mode records values for decoding.
Sink make_sink(const SiteTable& table, const InstrumentRequest& request, KeyLayout& layout);

/// Adds a sink's declarations and its start to a shader, and defines `debug_output_function`. Call it before
/// the walk.
void open_sink(const Sink& sink, scene::Stage stage, TokenEdits& edits);

/// GLSL that makes a vec4 of a scalar or a vector, by adding zeros.
std::string padded_to_vec4(std::string_view code, int rows);

/// Writes the calls of a sink's taps, and defines each tap when it is first called. For a site that the sink
/// leaves alone, it writes nothing.
class TapWriter {
public:
    TapWriter(const Sink& sink, TokenEdits& edits) : sink_(sink), edits_(edits) {}

    /// Returns the call for a mark, followed by `separator`.
    std::string mark(Index site, char separator = ';');
    /// Returns the call that records the value of `code`, followed by `separator`.
    std::string value(Index site, const Type& type, std::string_view code, char separator = ';');
    /// Records the value of an expression as it passes. `step` is added to what is recorded.
    void wrap(Index site, const Type& type, TokenRange tokens, int step = 0);
    /// Records an expression's value as SiteKind::operand says.
    void wrap_operand(Index site, TokenRange tokens);
    /// Records an array's index as it passes, and returns the name of a global that keeps it.
    std::string keep_index(Index site, TokenRange tokens);

private:
    bool records(Index site) const { return site < sink_.keys.size() && sink_.keys[site] != none; }
    std::string function_for(const Type& type, int step = 0);
    void define_operand_taps();

    const Sink& sink_;
    TokenEdits& edits_;
    std::set<std::string> defined_;
};

} // namespace glibview::glsl
