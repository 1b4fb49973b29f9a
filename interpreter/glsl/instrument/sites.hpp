#pragma once

#include "glsl/lower/rewrite.hpp"
#include "glsl/syntax/token.hpp"

#include <cstdint>

// A site is a place in a shader where something can be observed: a statement starts, a variable gets a value,
// a function returns. The table of sites is plain data that points into no syntax tree. So it can leave the
// engine's process with a trace, and it has all that a debugger must know about the shader's text.
namespace glibview::glsl {

enum class SiteKind : std::uint8_t {
    // A mark has no value. It only shows that the run came this way.
    statement, ///< A statement starts. A block is not a statement here.
    loop,      ///< A loop statement starts.
    iteration, ///< A loop's body starts.
    clause,    ///< A `do` loop tests its condition, or a loop runs a clause that calls a function.
    branch,    ///< A block, a `case` or an empty statement is entered.
    call,      ///< One of the user's functions is about to be called. Only a conditional call is recorded.
    entry,     ///< A function starts.
    exit,      ///< A function ends without a `result`.
    discard,
    end, ///< The shader has finished.

    write,     ///< A variable has got a value, or has come in with one.
    condition, ///< The value in the brackets of an `if`, a `switch` or a `do` loop.
    result,    ///< A function returns a number, a vector or a matrix, and ends.
    emitted,   ///< An output, as an EmitVertex() finds it.
    color,     ///< The colour that a fragment shader draws to its first target.
    index,     ///< The index of an array's element that is being written.
    /// The value of any expression, converted to a vec4. A matrix gives the sum of its elements' magnitudes,
    /// four times.
    operand,
};

constexpr bool is_mark(SiteKind kind) {
    return kind < SiteKind::write;
}

/// Whether a site counts as one statement that ran. A debugger stops at these.
constexpr bool is_statement(SiteKind kind) {
    return kind <= SiteKind::clause;
}

/// A variable, or a member or element of one.
struct VariablePart {
    Index variable = none; ///< An index into the table's variables.
    /// What follows the variable's name, such as "[2].origin". A '#' stands for an index that is computed.
    std::string path;
    /// Where each '#' gets its value: an `index` site for a part that is written, and a variable for one
    /// that is read.
    std::vector<Index> indices;
};

/// What an expression computes its value from.
struct Dependencies {
    std::vector<VariablePart> reads; ///< The variables, except those in the arguments of `calls`.
    std::vector<Index> calls;        ///< The `call` sites.
    bool is_copy = false;            ///< True if the expression is nothing but the one read.
};

struct Site {
    SiteKind kind = SiteKind::statement;
    std::string name; ///< "n", "ray.origin" or "taps[i]"; for other values "if", "return" and the like.
    Type type;        ///< A scalar, a vector or a matrix. A mark has none.
    Location where;
    VariablePart part; ///< For a `write`, what gets the value.
    /// False for a value that the listing leaves out, and that only a debugger needs.
    bool is_listed = false;
    /// False if `part.path` does not describe a `write`. Another site then has the whole of that part.
    bool has_path = false;
    /// True if the next site in the table always comes straight after this mark, and only after it. A sink
    /// that records that site need not record this one.
    bool is_implied = false;
    bool is_conditional = false; ///< True for a call that `&&`, `||` or `?:` may skip.

    Index token = none;     ///< The place among the shader's tokens, which decides what is in scope.
    Index function = none;  ///< The function that holds the site, or none outside all functions.
    Index statement = none; ///< The site of the statement that this site belongs to.
    Index loop = none;      ///< The `loop` site of the innermost loop around the site, in its function.
    /// For an `operand` its expression, and for a `discard` its statement, as indices into the Shader's
    /// lists. For a `call`, the function that is called.
    Index node = none;
    Dependencies dependencies;           ///< For a value or an `exit`, what the value is computed from.
    std::vector<Dependencies> arguments; ///< For a `call`.

    /// The size of the value in 32-bit words. A double takes two.
    Index words() const {
        return is_mark(kind)
                   ? 0
                   : static_cast<Index>(type.components()) * (type.base == BaseType::double_ ? 2 : 1);
    }
};

struct TracedVariable {
    enum class Kind : std::uint8_t { parameter, local, input, output, global, uniform, buffer, member };

    std::string name;
    std::string type_name; ///< The type as GLSL writes it.
    Kind kind = Kind::local;
    bool is_constant = false;
    bool is_output_parameter = false; ///< True for `out` and `inout`.
    Index function = none;            ///< The function of a parameter or a local.
    TokenRange scope;
    Index declared_at = none;  ///< For a parameter or a local, the site at which each of its lives starts.
    std::string upstream_name; ///< For an input, the output of the stage before that feeds it, if any.
    std::vector<std::string>
        member_names; ///< The members of its structures, in the order of their declarations.
};

struct TracedFunction {
    std::string name;
    std::vector<Index> parameters; ///< Indices of variables.
};

/// A range of code that runs as often as one site is reached.
struct CoverageRegion {
    Location where;
    Index site = none; ///< None if main() can't reach the code.
    /// True for a whole block. Its count applies only to lines with no code of their own, such as comments
    /// and braces.
    bool is_enclosing_block = false;
};

struct SiteTable {
    scene::Stage stage = scene::Stage::fragment;
    Source file;                           ///< The shader's own file.
    Location main;                         ///< The name of main().
    Index main_function = none;            ///< An index into `functions`.
    std::vector<Site> sites;               ///< Within each function, the sites are in the order of the text.
    std::vector<TracedVariable> variables; ///< These have the same indices as the Shader's variables.
    std::vector<TracedFunction> functions; ///< These have the same indices as the Shader's functions.
    std::vector<CoverageRegion> coverage_regions;
};

} // namespace glibview::glsl
