#pragma once

#include "glsl/lower/rewrite.hpp"
#include "glsl/syntax/token.hpp"

#include <cstdint>

// What an instrumented shader can tell. Its record of one run is a list of 32-bit words: the
// exact bits of each watched value, and counters of how often the code ran.
namespace glibview::glsl {

/// A scalar, a vector or a matrix, at one place in the shader. It keeps the last value that it had there.
struct Watch {
    /// `emitted` is an output, as an EmitVertex() finds it.
    enum class Kind { variable, condition, result, color, emitted };

    Kind kind = Kind::variable;
    std::string name; ///< "n", "ray.origin" or "taps[i]"; for the other kinds "if", "return" and the like.
    Type type;
    Location where;
    Index variable = none;      ///< In the Shader.
    bool is_outer = false;      ///< Of main(), or outside all functions.
    bool is_uniform = false;    ///< Or a constant: it is the same at every pixel.
    Index counter = none;       ///< The word that counts its values.
    bool counts_itself = false; ///< Otherwise the code around it does.
    Index first_word = none;
    int step = 0; ///< Of `a[i]++`, whose value is 1 less than what it leaves.

    /// Two for each double.
    Index words() const {
        return static_cast<Index>(type.components()) * (type.base == BaseType::double_ ? 2 : 1);
    }
};

/// Some text that runs as one.
struct Stretch {
    Location where;
    Index counter = none; ///< None if main() can't reach it.
    /// A block: it speaks only for lines with no code of their own, such as comments and braces.
    bool is_surround = false;
};

struct Plan {
    Stage stage = Stage::fragment;
    std::vector<Watch> watches; ///< In the order of the text, within each function.
    std::vector<Stretch> stretches;
    std::vector<Index> counters;
    Index words = 0;
    Index finished = none; ///< The counter that stays 0 if the fragment is discarded.
    Source file;           ///< The shader itself.
    Location main;         ///< That function's name.
};

} // namespace glibview::glsl
