#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "glib/tokens.hpp"

namespace glibview::glib {

/// Whether the token begins as a number or an expression does.
bool starts_number(const Token& token);

/// Whether it is a number and no more: "512", but not "512.bmp".
bool is_plain_number(const Token& token);

/// 1 for true and on, 0 for false and off.
std::optional<double> truth_value(const Token& token);

/// A handout's "?", where the student is to choose a number.
bool is_blank_to_fill(const Token& token);

/// Reads a number as glman does, with a warning if that took a guess. Nothing, after an error.
std::optional<Number> read_number(const Token& token, Diagnostics& diagnostics);

/// Reports "0,5" where it could be a decimal comma: where the list, so read, has at least `fewest` numbers.
/// Returns false after an error, which it is if the list otherwise has more than `most`.
bool check_decimal_commas(Tokens list, std::size_t fewest, std::size_t most, Diagnostics& diagnostics);

} // namespace glibview::glib
