#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace glibview {

/// Only ASCII letters change, whatever the locale.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b); ///< Works in any script; see case_folded().

std::string_view trimmed(std::string_view text);

/// The non-empty pieces between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The candidate that `name` is most likely a misspelling of, if any is close.
std::optional<std::string> closest_name(std::string_view name, std::span<const std::string> candidates);

/// The end of a message, "; did you mean 'x'?". Empty if no candidate is close.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

/// A count with its noun, as in "1 error" or "2 errors".
std::string counted(std::size_t count, std::string_view noun);

struct NumberPrefix {
    double value = 0;
    std::size_t length = 0;
};

/// Reads the longest decimal number at the start of `text`, whatever the locale. A number that is too large
/// is infinite.
std::optional<NumberPrefix> number_prefix(std::string_view text);

/// `text` as a finite number, if all of it is one.
std::optional<double> parse_number(std::string_view text);

} // namespace glibview
