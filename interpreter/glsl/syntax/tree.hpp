#pragma once

#include "glsl/syntax/preprocessor.hpp"

#include <map>

// A shader's syntax tree. Nodes refer to tokens and to one another by Index, so a pass is a loop over a flat
// list. The parser reports no syntax errors: it skips what it can't read, and records where that was.
namespace glibview::glsl {

/// An arena for short lists of indices. A list never moves, so a span can point at it.
class IndexArena {
public:
    Indices keep(Indices list);

private:
    std::vector<std::vector<Index>> blocks_;
};

namespace syntax {

struct Expression {
    enum class Kind : std::uint8_t {
        invalid,
        literal,
        name,
        group, ///< (a)
        call,  ///< The operands are the arguments.
        /// The operands are the arguments. The parser recognises only an array's constructor, and the
        /// semantic pass finds the others among the calls.
        constructor,
        list,   ///< {a, b}
        member, ///< a.b, also a swizzle; `token` is b.
        length, ///< a.length()
        index,  ///< a[b]
        unary,
        increment, ///< ++ or --, before or after.
        binary,
        assignment, ///< =, +=, -= and so on.
        ternary,
    };

    Kind kind = Kind::invalid;
    std::uint16_t height = 1;
    Index token = none; ///< The operator, or the name.
    TokenRange tokens;
    Indices operands;
};

struct LayoutItem {
    std::string_view name;
    TokenRange tokens;
    Index expression = none;
};

/// One declared name, such as `b[2] = c`.
/// An array size, here and elsewhere, is an expression, or none for `[]`.
struct Declarator {
    Index name = none; ///< A token, or none for a parameter without a name.
    Indices sizes;
    Index initialiser = none;
    TokenRange tokens;
};

struct Declaration {
    enum class Kind {
        variables,       ///< `flat in vec3 a, b[2];`, a parameter or a member. There may be no declarator.
        function,        ///< The one declarator is the name.
        requalification, ///< `invariant a, b;`
        defaults,        ///< `layout(points) in;` or `precision highp float;`
    };

    Kind kind = Kind::variables;
    TokenRange tokens;  ///< The range includes the semicolon or the body.
    Indices qualifiers; ///< The qualifiers' tokens, apart from layout(...).
    std::vector<LayoutItem> layout;
    TokenRange type_tokens; ///< The type. Every token before it is a qualifier.
    Index type_name = none; ///< A token. An anonymous structure has none.
    Indices type_sizes;
    bool has_members = false; ///< True if a structure or a block is defined here.
    bool is_block = false;
    Indices members;    ///< Indices of declarations.
    Indices parameters; ///< Indices of declarations.
    std::vector<Declarator> declarators;
    Index body = none;
    bool is_complete = false; ///< True if the declaration was parsed to its end.
};

struct Statement {
    enum class Kind {
        unparsed,
        empty,
        block,
        declaration,
        expression,
        if_,  ///< Children: then, and perhaps else.
        for_, ///< Children: the first clause, and the body.
        while_,
        do_,
        switch_, ///< The child is a block.
        label,   ///< `case 1:` or `default:`
        return_,
        discard,
        jump, ///< `break` or `continue`
    };

    Kind kind = Kind::unparsed;
    TokenRange tokens; ///< The range includes the children and the semicolon.
    Indices children;
    Index expression = none; ///< The statement's value or condition.
    Index step = none;       ///< The third clause of a `for`.
    /// A condition can be a declaration too, as in `while (bool more = next())`.
    Index declaration = none;

    bool is_loop() const { return kind == Kind::for_ || kind == Kind::while_ || kind == Kind::do_; }
};

struct SyntaxError {
    Index token = none;
    tok::Kind expected = tok::end; ///< The symbol that was expected, or `end` if no one symbol was.
};

/// What the parser finds besides the nodes of the tree.
struct Parsed : Preprocessed {
    std::vector<Index> stray_semicolons;     ///< Semicolons outside any function or declaration.
    std::vector<Index> stray_consts;         ///< Each `const` inside an expression.
    std::optional<SyntaxError> syntax_error; ///< The first error.
    /// The errors that came after the parser had recovered from the first. They may be its consequences.
    std::vector<SyntaxError> later_syntax_errors;
    IndexArena store;
};

/// In each list, a node comes after all of its children.
struct Tree : Parsed {
    std::vector<Expression> expressions;
    std::vector<Declaration> declarations;
    std::vector<Statement> statements;
    std::vector<Index> globals; ///< The declarations outside all others, in order.
    /// The sizes of each array constructor, by the token of its name.
    std::map<Index, Indices> array_sizes;
    std::vector<TokenRange> skipped; ///< The tokens that were skipped after each syntax error, in order.
};

Tree parse(Preprocessed shader, Diagnostics& diagnostics);

} // namespace syntax
} // namespace glibview::glsl
