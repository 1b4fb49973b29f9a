#pragma once

#include "base/diagnostics.hpp"
#include "glib/operations.hpp"

#include <optional>

namespace glibview::glib {

struct ParsedExprNode {
    enum class Kind { number, name, element, operation };

    Kind kind = Kind::number;
    Location where;
    float value = 0; ///< The value of a number.
    /// The identifier of a name or an element. `v.y` and `v[1]` are both elements of "v".
    std::string_view name;
    OperationIndex operation = 0;
    /// Indices of earlier nodes. An element's first operand is its subscript.
    std::array<std::size_t, 3> operands{};
};

/// The syntax tree of what follows a '$', with its names not yet looked up. The last node is the root.
using ParsedExpression = std::vector<ParsedExprNode>;

/// Whether `text` starts as "$name" or "$(" do, perhaps after a sign.
bool starts_expression(std::string_view text);

/// Parses all of `where`, whose text must pass starts_expression(). Returns nothing after an error.
std::optional<ParsedExpression> read_expression(const Location& where, Diagnostics& diagnostics);

/// Parses all of `where` as what could stand inside "$( )", for a language that adds functions of its own. A
/// node's `operation` counts through operations(), and then on through `added_functions`.
std::optional<ParsedExpression> read_bare_expression(const Location& where,
                                                     std::span<const Operation> added_functions,
                                                     Diagnostics& diagnostics);

} // namespace glibview::glib
