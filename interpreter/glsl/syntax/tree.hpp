#pragma once

#include "glsl/syntax/preprocessor.hpp"

#include <map>

// A shader's syntax tree. Nodes refer to tokens and to one another by Index, so a pass is a loop over a flat
// list. The parser is no judge: what it can't read is skipped and noted.
namespace glibview::glsl {

/// Keeps short lists in place, for spans to point at.
class IndexStore {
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
        group,       ///< (a)
        call,        ///< Operands: the arguments.
        constructor, ///< Likewise. The parser tells only an array's from a call; the semantic pass, the rest.
        list,        ///< {a, b}
        member,      ///< a.b, also a swizzle; `token` is b.
        length,      ///< a.length()
        index,       ///< a[b]
        unary,
        increment, ///< ++ or --, before or after.
        binary,
        assignment, ///< Also += and its kin.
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

/// `b[2] = c`. An array size, here and elsewhere, is an expression; or none for `[]`.
struct Declarator {
    Index name = none; ///< A parameter may have none.
    Indices sizes;
    Index initialiser = none;
    TokenRange tokens;
};

struct Declaration {
    enum class Kind {
        variables,       ///< `flat in vec3 a, b[2];`, a parameter or a member. There may be no declarator.
        function,        ///< Its one declarator is its name.
        requalification, ///< `invariant a, b;`
        defaults,        ///< `layout(points) in;` or `precision highp float;`
    };

    Kind kind = Kind::variables;
    TokenRange tokens;  ///< With the semicolon or the body.
    Indices qualifiers; ///< Tokens, other than layout(...).
    std::vector<LayoutItem> layout;
    TokenRange type_tokens; ///< All that comes before them is qualifiers.
    Index type_name = none; ///< A token. An anonymous structure has none.
    Indices type_sizes;
    bool has_members = false; ///< It defines a structure or a block.
    bool is_block = false;
    Indices members;    ///< Declarations.
    Indices parameters; ///< Likewise.
    std::vector<Declarator> declarators;
    Index body = none;
    bool is_complete = false; ///< It was parsed to its end.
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
        switch_, ///< Its child is a block.
        label,   ///< `case 1:` or `default:`
        return_,
        discard,
        jump, ///< `break` or `continue`
    };

    Kind kind = Kind::unparsed;
    TokenRange tokens; ///< With its children and its semicolon.
    Indices children;
    Index expression = none;  ///< Its value or its condition.
    Index step = none;        ///< The third clause of a `for`.
    Index declaration = none; ///< Also of a condition, as in `while (bool more = next())`.

    bool is_loop() const { return kind == Kind::for_ || kind == Kind::while_ || kind == Kind::do_; }
};

struct Fault {
    Index token = none;
    tok::Kind expected = tok::end; ///< A symbol, unless nothing in particular was.
};

/// What the parser found beside the nodes.
struct Parsed : Preprocessed {
    std::vector<Index> stray_semicolons; ///< Outside functions.
    std::vector<Index> stray_consts;     ///< Inside expressions.
    std::optional<Fault> syntax_fault;   ///< The first.
    IndexStore store;
};

/// In each list, a node follows all that it holds.
struct Tree : Parsed {
    std::vector<Expression> expressions;
    std::vector<Declaration> declarations;
    std::vector<Statement> statements;
    std::vector<Index> globals;           ///< The declarations outside all others, in order.
    std::map<Index, Indices> array_sizes; ///< Of array constructors, by their names' tokens.
    std::vector<TokenRange> skipped;      ///< After each syntax fault, in order.
};

Tree parse(Preprocessed shader, Diagnostics& diagnostics);

} // namespace syntax
} // namespace glibview::glsl
