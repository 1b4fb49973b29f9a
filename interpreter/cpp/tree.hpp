#pragma once

#include "cpp/number.hpp"
#include "cpp/preprocessor.hpp"

// The syntax tree of a C++ program. Its nodes refer to each other by their indices in the Tree's lists.
namespace glibview::cpp {

struct Type {
    /// `vector` and `matrix` are glm's, and `list` is std::vector. Any type that is not understood is
    /// `other`.
    enum class Kind { other, nothing, real, integer, vector, matrix, list, record };

    Kind kind = Kind::other;
    Index detail = 0; ///< The number of a vector's components, or the index of a record.
    bool is_pointer = false;
    bool is_reference = false;
};

struct Expression {
    enum class Kind {
        unknown,
        number,
        text,
        name, ///< A name that is no variable, such as a function's or GL_TEXTURE0.
        variable,
        lambda,
        prefix,
        postfix,
        binary,
        assignment,
        conditional,
        call,   ///< The first operand is the function.
        member, ///< The token is the member's name.
        subscript,
        construction, ///< A cast, or a call to a constructor.
        braces,
        allocation,
        size_of,
    };

    Kind kind = Kind::unknown;
    Index token = 0;
    std::vector<Index> operands;
    tok::Kind symbol = tok::end; ///< The operator.
    Index target = none; ///< The index of a variable or of a lambda's function, or a text's last token.
    Type type;
    Number number;
};

struct Variable {
    std::string_view name;
    Type type;
    std::vector<Index> dimensions; ///< An array's sizes. One that is left out is `none`.
    Index initialiser = none;
    bool is_static = false; ///< True for a global too. It starts as 0, and is initialised once.
};

struct Statement {
    enum class Kind {
        block,
        expression,
        declaration,
        if_,
        loop,
        do_loop,
        switch_,
        case_,
        return_,
        break_,
        continue_
    };

    Kind kind = Kind::block;
    Index token = 0;
    Index expression = none; ///< The value, the condition or the label. For a declaration, the variable.
    std::vector<Index> children;
    Index step = none; ///< The expression that a for loop evaluates after each iteration.
};

struct Function {
    std::vector<Index> parameters; ///< Indices of variables.
    Type result;
    Index body = none;
};

/// A structure or a class. Only its data members are kept, as indices of variables.
using Record = std::vector<Index>;

struct Tree : glsl::Preprocessed {
    std::vector<Expression> expressions;
    std::vector<Statement> statements;
    std::vector<Variable> variables;
    std::vector<Function> functions;
    std::vector<Record> records;
    std::multimap<std::string_view, Index> functions_by_name;
    std::vector<Index> globals; ///< The statements that declare the global variables and the enumerators.
};

/// Parses what it can. A statement or a declaration that is not understood is skipped.
Tree parse(glsl::Preprocessed text);

} // namespace glibview::cpp
