#include "base/text.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <locale>
#include <numeric>
#include <sstream>

namespace glibview {
namespace {

char lower_letter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// The Damerau-Levenshtein distance: the fewest insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(older, previous);
        std::swap(previous, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

std::size_t end_of_digits(std::string_view text, std::size_t start) {
    return std::min(text.find_first_not_of("0123456789", start), text.size());
}

std::size_t end_of_sign(std::string_view text, std::size_t start) {
    return start < text.size() && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lower_letter);
    return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return case_folded(a) == case_folded(b);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (end > start)
            pieces.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return pieces;
}

std::optional<std::string> closest_name(std::string_view name, std::span<const std::string> candidates) {
    constexpr std::size_t longest_name = 256; // The distance takes quadratic time.
    if (name.size() > longest_name)
        return std::nullopt;
    const std::string wanted = lower_case(name);
    std::size_t best_distance = std::clamp<std::size_t>(name.size() / 3, name.size() > 1 ? 1 : 0, 3) + 1;
    std::optional<std::string> best;
    for (const std::string& candidate : candidates) {
        const auto [shorter, longer] = std::minmax({candidate.size(), name.size()});
        if (candidate == name || longer - shorter >= best_distance)
            continue;
        if (const std::size_t distance = edit_distance(wanted, lower_case(candidate));
            distance < best_distance) {
            best_distance = distance;
            best = candidate;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view name, std::span<const std::string> candidates) {
    const auto closest = closest_name(name, candidates);
    return closest ? fmt::format("; did you mean '{}'?", *closest) : "";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<NumberPrefix> number_prefix(std::string_view text) {
    const std::size_t start = end_of_sign(text, 0);
    std::size_t end = end_of_digits(text, start);
    const bool has_point = end < text.size() && text[end] == '.';
    if (has_point)
        end = end_of_digits(text, end + 1);
    if (end - start == (has_point ? 1U : 0U))
        return std::nullopt;
    if (end < text.size() && lower_letter(text[end]) == 'e') {
        const std::size_t exponent = end_of_sign(text, end + 1);
        if (end_of_digits(text, exponent) > exponent)
            end = end_of_digits(text, exponent);
    }

    // Apple's library has no std::from_chars for floating point.
    std::istringstream stream{std::string(text.substr(0, end))};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) && std::abs(value) > 1)
        value = std::copysign(std::numeric_limits<double>::infinity(), value);
    return NumberPrefix{value, end};
}

std::optional<double> parse_number(std::string_view text) {
    const auto prefix = number_prefix(text);
    if (prefix && prefix->length == text.size() && std::isfinite(prefix->value))
        return prefix->value;
    return std::nullopt;
}

} // namespace glibview
