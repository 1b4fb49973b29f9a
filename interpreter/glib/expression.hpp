#pragma once

#include "base/diagnostics.hpp"
#include "glib/operations.hpp"

#include <optional>

namespace glibview::glib {

struct ExpressionNode {
    enum class Kind { number, name, element, operation };

    Kind kind = Kind::number;
    Location where;
    float value = 0;       ///< Of a number.
    std::string_view name; ///< Of a name or an element: `v.y` and `v[1]` are both an element of "v".
    OperationIndex operation = 0;
    std::array<std::size_t, 3> operands{}; ///< Earlier nodes. An element's first is its index.
};

/// What follows a '$', with its names not yet looked up. The last node is the whole.
using Expression = std::vector<ExpressionNode>;

/// Whether `text` starts as "$name" or "$(" do, perhaps after a sign.
bool starts_expression(std::string_view text);

/// Reads all of `where`, which starts so. Nothing, after an error.
std::optional<Expression> read_expression(const Location& where, Diagnostics& diagnostics);

} // namespace glibview::glib
