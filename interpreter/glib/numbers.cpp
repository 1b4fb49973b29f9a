#include "glib/numbers.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace glibview::glib {
namespace {

/// The number at the start of a token. Its length is in the token's own bytes, including a dash or an 'f'.
std::optional<NumberPrefix> leading_number(std::string_view text) {
    // Word processors set a minus as U+2212 or an en dash.
    constexpr std::size_t dash_bytes = 3;
    const bool dashed = text.starts_with("\xE2\x88\x92") || text.starts_with("\xE2\x80\x93");
    auto prefix = number_prefix(text.substr(dashed ? dash_bytes : 0));
    if (prefix && dashed)
        prefix = {-prefix->value, prefix->length + dash_bytes};
    if (prefix && equal_ignoring_case(text.substr(prefix->length), "f"))
        ++prefix->length;
    return prefix;
}

bool is_nan_or_infinity(std::string_view text) {
    const std::string word = lower_case(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0));
    return word == "nan" || word == "inf" || word == "infinity";
}

bool only_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool joins_neighbours(CommandTokens list, std::size_t comma) {
    return comma > 0 && comma + 1 < list.size() && list[comma].text() == "," &&
           list[comma - 1].touches(list[comma]) && list[comma].touches(list[comma + 1]);
}

/// Whether a comma could be a decimal comma: true in "0,5", but not in "0,0,2" or "0,1.5".
bool may_be_decimal(CommandTokens list, std::size_t comma) {
    if (!joins_neighbours(list, comma) || (comma >= 2 && joins_neighbours(list, comma - 2)) ||
        joins_neighbours(list, comma + 2))
        return false;
    const std::string_view whole = list[comma - 1].text();
    return only_digits(whole.substr(whole.starts_with('-') ? 1 : 0)) && only_digits(list[comma + 1].text());
}

/// Reports a token of which only the start is a number, such as "1.0." or "2*$size".
void report_trailing_text(const CommandToken& token, double value, Diagnostics& diagnostics) {
    std::string arithmetic(token.text());
    const bool has_dollar = std::erase(arithmetic, '$') > 0;
    diagnostics.warning(
        "bad-number"_code, token.where,
        fmt::format("'{}' is read as {}{}", token.text(), value,
                    has_dollar ? "; arithmetic must be inside '$( )'" : ""),
        {replacement(token.where, has_dollar ? fmt::format("$({})", arithmetic) : fmt::format("{}", value))});
}

} // namespace

bool starts_number(const CommandToken& token) {
    return token.kind == CommandTokenKind::word &&
           (leading_number(token.text()) || starts_expression(token.text()));
}

bool is_plain_number(const CommandToken& token) {
    if (Diagnostics unreported; starts_expression(token.text()))
        return read_expression(token.where, unreported).has_value();
    const auto prefix = leading_number(token.text());
    return prefix && token.text().find_first_not_of('.', prefix->length) == std::string_view::npos;
}

std::optional<double> truth_value(const CommandToken& token) {
    const std::string word = lower_case(token.text());
    if (word == "true" || word == "on" || word == "gl_true")
        return 1;
    if (word == "false" || word == "off" || word == "gl_false")
        return 0;
    return std::nullopt;
}

bool is_placeholder(const CommandToken& token) {
    return token.text().starts_with('?');
}

std::optional<Number> read_number(const CommandToken& token, Diagnostics& diagnostics) {
    const std::string_view text = token.text();
    if (starts_expression(text)) {
        auto expression = read_expression(token.where, diagnostics);
        if (!expression)
            return std::nullopt;
        return Number{0, token.where, std::make_shared<const ParsedExpression>(std::move(*expression))};
    }
    const auto prefix = leading_number(text);
    if (is_placeholder(token)) {
        diagnostics.error("unfilled-blank"_code, token.where,
                          fmt::format("'{}' is a blank to fill in: put a number here", text));
        return std::nullopt;
    }
    if (is_nan_or_infinity(text) || (prefix && std::abs(prefix->value) > std::numeric_limits<float>::max())) {
        diagnostics.error("bad-number"_code, token.where, fmt::format("'{}' is not a finite number", text));
        return std::nullopt;
    }
    if (!prefix)
        diagnostics.warning("bad-number"_code, token.where,
                            fmt::format("'{}' is not a number; it is read as 0", text));
    else if (prefix->length < text.size())
        report_trailing_text(token, prefix->value, diagnostics);
    return Number{prefix ? prefix->value : 0, token.where};
}

bool check_decimal_commas(CommandTokens list, std::size_t fewest, std::size_t most,
                          Diagnostics& diagnostics) {
    std::vector<std::size_t> commas;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i].text() == "(")
            return true; // C has no decimal commas.
        if (may_be_decimal(list, i))
            commas.push_back(i);
    }
    const auto numbers =
        static_cast<std::size_t>(std::ranges::count(list, CommandTokenKind::word, &CommandToken::kind));
    if (commas.empty() || numbers - commas.size() < fewest)
        return true;

    const CommandToken& whole = list[commas[0] - 1];
    const CommandToken& fraction = list[commas[0] + 1];
    const Location pair = spanning(whole.where, fraction.where);
    diagnostics.add(
        {fmt::format("'{0},{1}' is ambiguous: a decimal comma, or two numbers? Write '{0}.{1}' or '{0}, {1}'",
                     whole.text(), fraction.text()),
         pair,
         "bad-number"_code,
         numbers > most ? Severity::error : Severity::warning,
         {},
         {replacement(pair, fmt::format("{}.{}", whole.text(), fraction.text())),
          replacement(pair, fmt::format("{}, {}", whole.text(), fraction.text()))}});
    return numbers <= most;
}

} // namespace glibview::glib
