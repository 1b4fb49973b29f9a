#include "glib/tokens.hpp"

#include "base/text.hpp"
#include "glib/command_table.hpp"

#include <algorithm>
#include <array>

namespace glibview::glib {
namespace {

/// Text pasted from a handout has curly quotes and unbreakable spaces.
constexpr auto quote_marks = std::to_array<std::string_view>({"\"", "\xE2\x80\x9C", "\xE2\x80\x9D"});
constexpr auto blank_marks = std::to_array<std::string_view>(
    {" ", "\t", "\f", "\v", "\x1A", "\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xEF\xBB\xBF"});

std::size_t leading_mark(std::string_view text, std::span<const std::string_view> marks) {
    const auto found =
        std::ranges::find_if(marks, [&](std::string_view mark) { return text.starts_with(mark); });
    return found == marks.end() ? 0 : found->size();
}

std::string_view without_indent(std::string_view text) {
    while (const std::size_t length = leading_mark(text, blank_marks))
        text.remove_prefix(length);
    return text;
}

bool starts_comment(std::string_view text) {
    return text.starts_with('#') || text.starts_with("//");
}

/// A backslash continues a line only at the line's end. Any other separates the folders of a file's name.
bool starts_continuation(std::string_view text) {
    if (!text.starts_with('\\'))
        return false;
    const std::string_view rest = without_indent(text.substr(1));
    return rest.empty() || starts_comment(rest);
}

CommandTokenKind kind_of(char c) {
    if (c == '<' || c == '{' || c == '[')
        return CommandTokenKind::open;
    if (c == '>' || c == '}' || c == ']')
        return CommandTokenKind::close;
    return c == ',' || c == ';' || c == '(' || c == ')' ? CommandTokenKind::separator
                                                        : CommandTokenKind::word;
}

/// The length of an expression, up to its closing bracket. If the line ends first, `open` is left with the
/// number of unclosed brackets.
std::size_t expression_length(std::string_view text, int& open) {
    std::size_t length = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_comment(text.substr(at)) || starts_continuation(text.substr(at)))
            break;
        length = text[at] == ' ' || text[at] == '\t' ? length : at + 1;
        open += text[at] == '(' ? 1 : 0;
        if (text[at] == ')' && --open == 0)
            break;
    }
    return length;
}

/// The length of the word that starts `text`. An expression such as "$(a + b)" is one word.
std::size_t word_length(std::string_view text, int& open) {
    const bool is_bracketed =
        open > 0 || text.starts_with("$(") || text.starts_with("-$(") || text.starts_with("+$(");
    std::size_t length = is_bracketed ? expression_length(text, open) : 1;
    for (; length < text.size(); ++length) {
        const std::string_view rest = text.substr(length);
        if (kind_of(rest[0]) != CommandTokenKind::word || leading_mark(rest, blank_marks) > 0 ||
            starts_comment(rest) || starts_continuation(rest))
            break;
    }
    return length;
}

std::size_t quoted_length(std::string_view text) {
    for (std::size_t i = leading_mark(text, quote_marks); i < text.size(); ++i) {
        if (const std::size_t closing = leading_mark(text.substr(i), quote_marks))
            return i + closing;
    }
    return text.size();
}

/// Removes the "#+" that hides a line from glman.
/// A row of plus signs, or a box drawn with them, is still a comment.
std::string_view without_hiding_mark(std::string_view line, bool continuing) {
    if (!line.starts_with("#+"))
        return line;
    const std::string_view rest = without_indent(line.substr(2));
    const char first = rest.empty() ? '+' : lower_case(rest.substr(0, 1))[0];
    return (first >= 'a' && first <= 'z') || (continuing && first != '+') ? rest : line;
}

struct Line {
    std::vector<CommandToken> tokens;
    bool blank = false;
    bool continues = false;
    std::vector<Location> comments;
};

/// `open` counts the brackets of an expression that goes on from line to line.
Line read_line(const Source& source, int number, bool continuing, int& open) {
    std::string_view rest = without_hiding_mark(without_indent(source->line_text(number)), continuing);
    Line line{.blank = rest.empty()};
    const auto take = [&](std::size_t length) {
        const Location where{source, static_cast<std::size_t>(rest.data() - source->text().data()), length};
        rest.remove_prefix(length);
        return where;
    };
    for (; !rest.empty() && !starts_comment(rest); rest = without_indent(rest)) {
        if (starts_continuation(rest)) {
            line.continues = true;
            rest = without_indent(rest.substr(1));
            break;
        }
        if (rest.starts_with("/*")) {
            line.comments.push_back(take(std::min(rest.find("*/", 2), rest.size() - 2) + 2));
            continue;
        }
        const CommandTokenKind kind = open > 0                              ? CommandTokenKind::word
                                      : leading_mark(rest, quote_marks) > 0 ? CommandTokenKind::quoted
                                                                            : kind_of(rest[0]);
        std::size_t length = 1;
        if (kind == CommandTokenKind::quoted)
            length = quoted_length(rest);
        else if (kind == CommandTokenKind::word)
            length = word_length(rest, open);
        line.tokens.push_back({kind, take(length)});
    }
    if (!rest.empty())
        line.comments.push_back(take(rest.size()));
    return line;
}

/// A uniform may be called Color or Scale, but no command takes a slider or braces.
bool reads_as_command(CommandTokens tokens) {
    return find_command(tokens[0].text()) != nullptr &&
           (tokens.size() == 1 || (tokens[1].text() != "<" && tokens[1].text() != "{"));
}

/// Splits a statement at semicolons, since C puts several calls on a line:
/// glColor3f(1, 0, 0); glVertex2f(0, 1);
void take_each_call(CommandTokens tokens, const std::function<void(CommandTokens)>& take) {
    if (tokens.size() > 1 && tokens[0].text().starts_with("gl")) {
        const auto ends_call = [](const CommandToken& token) { return token.text() == ";"; };
        for (auto end = std::ranges::find_if(tokens, ends_call); end != tokens.end();
             end = std::ranges::find_if(tokens, ends_call)) {
            const auto length = static_cast<std::size_t>(end - tokens.begin());
            if (length > 0)
                take(tokens.first(length));
            tokens = tokens.subspan(length + 1);
        }
    }
    if (!tokens.empty())
        take(tokens);
}

} // namespace

void for_each_statement(const Source& source, const std::function<void(CommandTokens)>& take,
                        std::vector<Location>* comments) {
    std::vector<CommandToken> statement;
    int open = 0;
    const auto finish = [&] {
        take_each_call(statement, take);
        statement.clear();
    };

    bool after_comment = false;
    for (int number = 1; number <= source->line_count(); ++number) {
        const bool in_expression = open > 0;
        Line line = read_line(source, number, !statement.empty(), open);
        if (comments != nullptr)
            comments->insert(comments->end(), line.comments.begin(), line.comments.end());
        if (line.tokens.empty() && !line.blank) {
            after_comment = after_comment || !line.continues;
            continue;
        }
        // The commented-out line may have been the command's last.
        if (after_comment && !line.blank && !in_expression && reads_as_command(line.tokens))
            finish();
        after_comment = false;
        if (in_expression && !line.blank) {
            statement.back().where = spanning(statement.back().where, line.tokens[0].where);
            line.tokens.erase(line.tokens.begin());
        }
        open = line.continues ? open : 0;
        statement.insert(statement.end(), line.tokens.begin(), line.tokens.end());
        if (!line.continues)
            finish();
    }
    finish();
}

std::size_t end_of_open_line(const Location& last_token) {
    const SourceFile& file = *last_token.file;
    const auto end_of = [&](int line) { return file.line_start(line) + file.line_text(line).size(); };
    const Location end = last_token.end();
    const auto rest = std::string_view(file.text()).substr(end.offset, end_of(end.line()) - end.offset);
    return end_of(end.line() + (starts_continuation(without_indent(rest)) ? 1 : 0));
}

std::vector<Fix> continuation_removal(const Location& word) {
    const auto code_of = [&](int line) {
        return without_hiding_mark(without_indent(word.file->line_text(line)), true);
    };
    int line = word.line();
    if (line < 2 || code_of(line).data() != word.text().data())
        return {};
    --line;
    while (line > 1 && starts_comment(code_of(line)))
        --line;
    for (std::string_view rest = code_of(line); !rest.empty(); rest.remove_prefix(1)) {
        if (starts_continuation(rest))
            return {
                removal({word.file, static_cast<std::size_t>(rest.data() - word.file->text().data()), 1})};
    }
    return {};
}

std::string_view unquoted(std::string_view text) {
    text.remove_prefix(leading_mark(text, quote_marks));
    for (const std::string_view mark : quote_marks) {
        if (text.ends_with(mark))
            return text.substr(0, text.size() - mark.size());
    }
    return text;
}

} // namespace glibview::glib
