#pragma once

#include "glsl/lower/rewrite.hpp"
#include "glsl/syntax/token.hpp"

#include <cstdint>

// The layout of what an instrumented shader records. The record of one invocation is a list of 32-bit words:
// the exact bits of each watched value, and counters of how often the code ran.
namespace glibview::glsl {

/// A scalar, a vector or a matrix, at one place in the shader. It keeps the last value that it had there.
struct Watch {
    /// `emitted` is an output, as an EmitVertex() finds it.
    enum class Kind { variable, condition, result, color, emitted };

    Kind kind = Kind::variable;
    std::string name; ///< "n", "ray.origin" or "taps[i]"; for the other kinds "if", "return" and the like.
    Type type;
    Location where;
    Index variable = none;   ///< An index into the Shader's variables.
    bool is_outer = false;   ///< True for a watch in main(), or outside all functions.
    bool is_uniform = false; ///< True for a uniform or a constant, which is the same at every pixel.
    Index counter = none;    ///< The word that counts its values.
    /// True if the watch has its own counter. Otherwise it shares that of the code around it.
    bool counts_itself = false;
    Index first_word = none;
    /// 1 for `a[i]++` and -1 for `a[i]--`, whose values differ by that much from what they store.
    int step = 0;

    /// The size in the record, where a double takes two words.
    Index words() const {
        return static_cast<Index>(type.components()) * (type.base == BaseType::double_ ? 2 : 1);
    }
};

/// A range of code whose statements always run together, and so share a counter.
struct CoverageRegion {
    Location where;
    Index counter = none; ///< The counter's word, or none if main() can't reach the code.
    /// True for a whole block. Its count applies only to lines with no code of their own, such as comments
    /// and braces.
    bool is_enclosing_block = false;
};

struct InstrumentationPlan {
    scene::Stage stage = scene::Stage::fragment;
    std::vector<Watch> watches; ///< Within each function, the watches are in the order of the text.
    std::vector<CoverageRegion> coverage_regions;
    std::vector<Index> counters;
    Index words = 0;
    Index finished = none; ///< The counter that stays 0 if the fragment is discarded.
    Source file;           ///< The shader's own file.
    Location main;         ///< The name of main().
};

} // namespace glibview::glsl
