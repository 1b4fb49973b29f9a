#pragma once

#include "base/source.hpp"

namespace glibview::glib {

struct ExpressionWord {
    enum class Kind { number, name, symbol, end };

    Kind kind = Kind::end;
    std::string_view text;
    Location where;
};

/// The words of an expression, which may go on over several lines; and then the end.
std::vector<ExpressionWord> expression_words(const Location& where);

bool starts_name(std::string_view text);
/// Whether all of it is a name, as GLSL has them.
bool is_name(std::string_view text);

} // namespace glibview::glib
