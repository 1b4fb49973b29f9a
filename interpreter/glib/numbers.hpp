#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "glib/tokens.hpp"

namespace glibview::glib {

/// Whether the token begins as a number or an expression does.
bool starts_number(const CommandToken& token);

/// Whether the whole token is a number: "512", but not "512.bmp".
bool is_plain_number(const CommandToken& token);

/// Gives 1 for "true" and "on", and 0 for "false" and "off".
std::optional<double> truth_value(const CommandToken& token);

/// Whether the token is a handout's "?", where the student must choose a number.
bool is_placeholder(const CommandToken& token);

/// Reads a number as glman does, with a warning if that takes a guess. Returns nothing after an error.
std::optional<Number> read_number(const CommandToken& token, Diagnostics& diagnostics);

/// Reports "0,5" where it could be a decimal comma, which is where the list would still have at least
/// `fewest` numbers. If the list otherwise has more than `most`, that is an error, and this returns false.
bool check_decimal_commas(CommandTokens list, std::size_t fewest, std::size_t most, Diagnostics& diagnostics);

} // namespace glibview::glib
