#pragma once

#include "base/source.hpp"

namespace glibview::glib {

struct ExpressionToken {
    enum class Kind { number, name, symbol, end };

    Kind kind = Kind::end;
    std::string_view text;
    Location where;
};

/// Splits an expression, which may span several lines, into tokens. The last token has the kind `end`.
std::vector<ExpressionToken> tokenize_expression(const Location& where);

bool starts_name(std::string_view text);
/// Whether all of `text` is an identifier, as in GLSL.
bool is_name(std::string_view text);

} // namespace glibview::glib
