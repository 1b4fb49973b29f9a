#include "glib/expression_tokens.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace glibview::glib {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

std::size_t name_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && (starts_name(text.substr(length)) || is_digit(text[length])))
        ++length;
    return length;
}

/// The length of the white space at the start of `text`, or of what stands between continued lines.
std::size_t gap_length(std::string_view text) {
    if (text.starts_with("#+") || text.starts_with("\xC2\xA0"))
        return 2;
    if (text.starts_with('\\') || text.starts_with('#') || text.starts_with("//"))
        return std::min(text.find_first_of("\r\n"), text.size());
    return std::string_view(" \t\f\v\r\n").find(text[0]) != std::string_view::npos ? 1 : 0;
}

std::size_t symbol_length(std::string_view text) {
    for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||", "^^", "**"}) {
        if (text.starts_with(pair))
            return 2;
    }
    return first_character(text).length_bytes;
}

ExpressionToken first_expression_token(std::string_view text) {
    using enum ExpressionToken::Kind;
    if (starts_name(text))
        return {name, text.substr(0, name_length(text))};
    if (const auto prefix = is_digit(text[0]) || text[0] == '.' ? number_prefix(text) : std::nullopt)
        return {number, text.substr(0, prefix->length + name_length(text.substr(prefix->length)))};
    return {symbol, text.substr(0, symbol_length(text))};
}

} // namespace

bool starts_name(std::string_view text) {
    const char first = text.empty() ? ' ' : text[0];
    return first == '_' || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
}

bool is_name(std::string_view text) {
    return starts_name(text) && name_length(text) == text.size();
}

std::vector<ExpressionToken> tokenize_expression(const Location& where) {
    std::vector<ExpressionToken> tokens;
    const std::string_view text = where.text();
    for (std::size_t at = 0; at < text.size();) {
        if (const std::size_t gap = gap_length(text.substr(at))) {
            at += gap;
            continue;
        }
        ExpressionToken& token = tokens.emplace_back(first_expression_token(text.substr(at)));
        token.where = {where.file, where.offset + at, token.text.size()};
        at += token.text.size();
        if (token.text == "\xE2\x88\x92" || token.text == "\xE2\x80\x93") // A word processor's minus.
            token.text = "-";
    }
    tokens.push_back({.where = {where.file, where.offset + where.length, 0}});
    return tokens;
}

} // namespace glibview::glib
