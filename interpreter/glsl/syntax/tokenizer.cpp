#include "glsl/syntax/tokenizer.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

std::size_t line_end_length(std::string_view text) {
    if (text.starts_with("\r\n"))
        return 2;
    return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

std::size_t continuation_length(std::string_view text) {
    const std::size_t line_end = text.starts_with('\\') ? line_end_length(text.substr(1)) : 0;
    return line_end > 0 ? line_end + 1 : 0;
}

std::size_t blank_length(std::string_view text) {
    static constexpr auto blanks = std::to_array<std::string_view>(
        {" ", "\t", "\f", "\v", "\x1A", "\xC2\xA0", "\xEF\xBB\xBF", "\xE2\x80\x8B", "\xE3\x80\x80"});
    for (const std::string_view blank : blanks) {
        if (text[0] == blank[0] && text.starts_with(blank))
            return blank.size();
    }
    return continuation_length(text);
}

/// Adds to `continued` if the comment swallows a line of code.
std::size_t line_comment_length(std::string_view text, Index offset, std::vector<Index>& continued) {
    std::size_t end = 0;
    std::size_t backslash = 0;
    while (end < text.size() && line_end_length(text.substr(end)) == 0) {
        const std::size_t continuation = continuation_length(text.substr(end));
        backslash = continuation > 0 ? end : backslash;
        end += std::max<std::size_t>(continuation, 1);
    }
    const std::string_view last_line = trimmed(text.substr(backslash + 1, end - backslash - 1));
    if (backslash > 0 && !last_line.empty() && !last_line.starts_with("//"))
        continued.push_back(offset + static_cast<Index>(backslash));
    return end;
}

/// The length includes all that could belong to a mistyped number,
/// so that a message can show the whole of it.
std::size_t number_length(std::string_view text) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const std::size_t point = text.find_first_not_of("0123456789");
    std::size_t end = 1;
    for (; end < text.size(); ++end) {
        const bool follows_e = !is_hex && (text[end - 1] == 'e' || text[end - 1] == 'E');
        const bool is_sign = text[end] == '+' || text[end] == '-';
        const bool starts_swizzle = text[end] == '.' && end > point && end + 1 < text.size() &&
                                    std::string_view("xrs").find(text[end + 1]) != std::string_view::npos;
        if (starts_swizzle || (!is_word_character(text[end]) && text[end] != '.' && !(follows_e && is_sign)))
            break;
    }
    return end;
}

/// The symbols and keywords that start with a character, longest first.
const std::vector<tok::Kind>& kinds_starting_with(char c) {
    static const auto table = [] {
        std::array<std::vector<tok::Kind>, 256> kinds;
        for (std::size_t kind = 0; kind < tok::spellings.size(); ++kind) {
            if (const std::string_view spelling = tok::spellings[kind]; !spelling.empty())
                kinds[static_cast<unsigned char>(spelling[0])].push_back(static_cast<tok::Kind>(kind));
        }
        for (auto& list : kinds)
            std::ranges::sort(list, std::greater(),
                              [](tok::Kind kind) { return tok::spellings[kind].size(); });
        return kinds;
    }();
    return table[static_cast<unsigned char>(c)];
}

/// A backslash at the end of a line may split a token.
void splice(Token& token, std::string_view rest, std::deque<std::string>& synthesized_text) {
    constexpr std::size_t longest_token = 1024;
    std::string joined;
    std::vector<Index> ends; // Where each character ends in `rest`.
    for (std::size_t at = 0; at < rest.size() && joined.size() < longest_token && rest[at] > ' ';) {
        if (const std::size_t continuation = continuation_length(rest.substr(at))) {
            at += continuation;
        } else {
            joined += rest[at++];
            ends.push_back(static_cast<Index>(at));
        }
    }
    const auto [kind, length] = joined.empty() ? std::pair(tok::end, std::size_t{0}) : scan_token(joined);
    if (length <= token.length)
        return;
    token.kind = kind;
    token.length = ends[length - 1];
    token.text = synthesized_text.emplace_back(joined, 0, length);
}

} // namespace

bool is_word_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::pair<tok::Kind, std::size_t> scan_token(std::string_view text) {
    const auto length_while = [&](auto belongs) {
        return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), belongs) -
                                        text.begin());
    };
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
        return {tok::number, number_length(text)};
    const std::size_t word = is_word_character(text[0]) ? length_while(is_word_character) : 0;
    for (const tok::Kind kind : kinds_starting_with(text[0])) {
        if (const std::string_view spelling = tok::spellings[kind];
            spelling.size() >= word && text.starts_with(spelling))
            return {kind, spelling.size()};
    }
    if (word > 0)
        return {tok::identifier, word};
    if (text[0] == '"') {
        const std::size_t close = text.find_first_of("\"\r\n", 1);
        if (close != std::string_view::npos && text[close] == '"')
            return {tok::quoted, close + 1};
    }
    return {tok::invalid_character, first_character(text).length_bytes};
}

TokenSpan first_line(TokenSpan tokens) {
    const auto starts_line = [](const Token& token) { return token.starts_line; };
    return {tokens.begin(), std::ranges::find_if(tokens.subspan(1), starts_line)};
}

std::string joined_line(TokenSpan line) {
    std::string text;
    for (const Token& token : line)
        text.append(token.has_leading_space && !text.empty() ? " " : "") += token.text;
    return text;
}

// A default argument would do, but where the scanner's result is an incomplete type, clang gives its address
// the wrong signature in WebAssembly.
Tokenized tokenize(std::string_view text, Index file, std::size_t limit,
                   std::deque<std::string>& synthesized_text) {
    return tokenize(text, file, limit, synthesized_text, scan_token);
}

Tokenized tokenize(std::string_view text, Index file, std::size_t limit,
                   std::deque<std::string>& synthesized_text, TokenScanner scan) {
    Tokenized result;
    result.tokens.reserve(std::min(text.size() / 2, limit) + 1);
    Token next{.file = file, .starts_line = true};
    while (next.offset < text.size() && result.tokens.size() < limit) {
        const std::string_view rest = text.substr(next.offset);
        std::size_t skipped = line_end_length(rest);
        if (skipped > 0) {
            next.starts_line = true;
        } else if (rest.starts_with("//")) {
            skipped = line_comment_length(rest, next.offset, result.continued_comments);
            result.comments.push_back({next.offset, static_cast<Index>(skipped)});
        } else if (rest.starts_with("/*")) {
            const std::size_t close = rest.find("*/", 2);
            if (close == std::string_view::npos) {
                next.text = rest.substr(0, 2);
                next.length = 2;
                result.comments.push_back({next.offset, size_of(rest)});
                break;
            }
            skipped = close + 2;
            result.comments.push_back({next.offset, static_cast<Index>(skipped)});
        } else {
            skipped = blank_length(rest);
        }
        if (skipped > 0) {
            next.offset += static_cast<Index>(skipped);
            next.has_leading_space = next.has_leading_space || rest[0] != '\\';
            continue;
        }
        const auto [kind, length] = scan(rest);
        next.kind = kind;
        next.text = rest.substr(0, length);
        next.length = size_of(next.text);
        if (continuation_length(rest.substr(length)) > 0)
            splice(next, rest, synthesized_text);
        result.tokens.push_back(next);
        next = {.file = file, .offset = next.offset + next.length};
    }
    next.starts_line = true;
    result.tokens.push_back(next);
    return result;
}

} // namespace glibview::glsl
