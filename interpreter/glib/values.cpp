#include "glib/values.hpp"

#include "glib/expression_tokens.hpp"
#include "glib/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glib {
namespace {

bool is_bare_value(const CommandToken& token) {
    return starts_number(token) || truth_value(token) || is_placeholder(token);
}

bool starts_value(CommandTokens tokens) {
    return !tokens.empty() && (tokens[0].kind == CommandTokenKind::open || is_bare_value(tokens[0]));
}

/// Skips separators, and the "=" that programmers put between a name and its value.
void skip_separators(CommandTokens& tokens) {
    while (!tokens.empty() && (tokens[0].kind == CommandTokenKind::separator || tokens[0].text() == "="))
        tokens = tokens.subspan(1);
}

std::optional<Number> read_component(const CommandToken& token, Diagnostics& diagnostics) {
    if (const auto truth = truth_value(token))
        return Number{*truth, token.where};
    return read_number(token, diagnostics);
}

/// Takes the tokens between the brackets.
/// If the closing bracket is missing, the list ends where the numbers do.
CommandTokens take_bracketed(CommandTokens& tokens, Diagnostics& diagnostics) {
    const CommandToken& open = tokens[0];
    const CommandTokens rest = tokens.subspan(1);
    auto end = std::ranges::find_if(rest, [](const CommandToken& token) {
        return token.kind == CommandTokenKind::open || token.kind == CommandTokenKind::close;
    });
    const bool closed = end != rest.end() && end->kind == CommandTokenKind::close;
    if (!closed)
        end = std::find_if(rest.begin(), end, [](const CommandToken& token) {
            return token.kind != CommandTokenKind::separator && !is_bare_value(token);
        });

    const char closer = std::string_view(">}]")[std::string_view("<{[").find(open.text())];
    // An expression that lacks its own bracket swallows this one, and has an error for that.
    const bool is_swallowed = !closed && end != rest.begin() && starts_expression((end - 1)->text()) &&
                              (end - 1)->text().find(closer) != std::string_view::npos &&
                              !is_plain_number(*(end - 1));
    const CommandToken& last = end == rest.begin() ? open : *(end - 1);
    if (!is_swallowed && (!closed || end->text()[0] != closer))
        diagnostics.warning("unclosed-bracket"_code, open.where,
                            fmt::format("this '{}' has no '{}'", open.text(), closer),
                            {closed ? replacement(end->where, std::string(1, closer))
                                    : insertion_after(last.where, std::string(1, closer))});
    const auto length = static_cast<std::size_t>(end - rest.begin());
    tokens = rest.subspan(length + (closed ? 1 : 0));
    return rest.first(length);
}

bool check_list_commas(char bracket, CommandTokens list, Diagnostics& diagnostics) {
    if (bracket == '<')
        return check_decimal_commas(list, 3, 3, diagnostics);
    return check_decimal_commas(list, bracket == '{' ? 3 : 2, bracket == '{' ? 4 : list.size(), diagnostics);
}

std::optional<WrittenValue> take_bare_value(CommandTokens& tokens, Diagnostics& diagnostics) {
    const CommandTokens start = tokens;
    tokens = tokens.subspan(1);
    const bool lone_pair =
        start.size() >= 3 && start[1].text() == "," && (start.size() == 3 || start[3].text() != ",");
    if (lone_pair && !check_decimal_commas(start.first(3), 1, 1, diagnostics)) {
        tokens = start.subspan(3);
        return std::nullopt;
    }
    const auto number = read_component(start[0], diagnostics);
    return number ? std::optional(WrittenValue{0, {*number}, start[0].where}) : std::nullopt;
}

/// Takes the value that `tokens` start with. Returns nothing after an error.
std::optional<WrittenValue> take_value(CommandTokens& tokens, Diagnostics& diagnostics) {
    if (tokens[0].kind != CommandTokenKind::open)
        return take_bare_value(tokens, diagnostics);

    const CommandTokens start = tokens;
    const CommandTokens list = take_bracketed(tokens, diagnostics);
    WrittenValue value{
        start[0].text()[0], {}, spanning(start[0].where, start[start.size() - tokens.size() - 1].where)};
    if (std::ranges::any_of(list, is_placeholder)) {
        diagnostics.error("unfilled-blank"_code, value.where,
                          fmt::format("fill in each '?' with a number{}",
                                      value.bracket == '<' ? ": a slider is <min value max>" : ""));
        return std::nullopt;
    }
    if (!check_list_commas(value.bracket, list, diagnostics))
        return std::nullopt;
    for (const CommandToken& token : list) {
        if (token.kind == CommandTokenKind::separator)
            continue;
        if (token.text() == ".") {
            diagnostics.warning("stray-text"_code, token.where, "a stray '.' is ignored",
                                {removal(token.where)});
            continue;
        }
        const auto number = read_component(token, diagnostics);
        if (!number)
            return std::nullopt;
        value.numbers.push_back(*number);
    }
    if (value.numbers.empty()) {
        diagnostics.error("missing-value"_code, value.where, "there is no number between these brackets");
        return std::nullopt;
    }
    return value;
}

/// "uWeights[2] .5" names an element, where "uLight[1 2 3]" gives a value.
Word take_uniform_name(CommandTokens& tokens) {
    std::size_t length = 1;
    while (tokens.size() > length + 3 && tokens[length].text() == "[" && tokens[length + 2].text() == "]" &&
           tokens[length - 1].touches(tokens[length])) {
        const bool member =
            tokens[length + 2].touches(tokens[length + 3]) && tokens[length + 3].text().starts_with('.');
        if (!member && !starts_value(tokens.subspan(length + 3)))
            break;
        length += member ? 4 : 3;
    }
    const Location where = spanning(tokens[0].where, tokens[length - 1].where);
    tokens = tokens.subspan(length);
    return {std::string(where.text()), where};
}

/// A name runs on along its line up to the first uniform: "Program Cold Giraffe uA 1".
Word take_program_name(CommandTokens& tokens, const Command& command) {
    Word name{"", command.where};
    while (!tokens.empty() &&
           (tokens[0].kind == CommandTokenKind::word || tokens[0].kind == CommandTokenKind::quoted)) {
        CommandTokens after = tokens;
        take_uniform_name(after);
        skip_separators(after);
        const bool first = name.text.empty();
        const bool is_uniform = starts_name(tokens[0].text()) && starts_value(after) &&
                                (!first || after[0].kind == CommandTokenKind::open);
        if (is_uniform || (!first && tokens[0].where.line() != name.where.line()))
            break;
        name.text += (first ? "" : " ") + std::string(unquoted(tokens[0].text()));
        name.where = first ? tokens[0].where : spanning(name.where, tokens[0].where);
        tokens = tokens.subspan(1);
    }
    return name;
}

void take_assignment(CommandTokens& tokens, Command& command, Diagnostics& diagnostics) {
    Word uniform = take_uniform_name(tokens);
    skip_separators(tokens);
    if (!starts_value(tokens)) {
        const bool swallowed = find_command(uniform.text) != nullptr;
        diagnostics.warning("missing-value"_code, uniform.where,
                            fmt::format("'{}' has no value, and is ignored{}", uniform.text,
                                        swallowed ? "; if it is a command, remove the '\\' before it" : ""),
                            swallowed ? continuation_removal(uniform.where) : std::vector<Fix>());
    } else if (auto value = take_value(tokens, diagnostics)) {
        command.assignments.push_back({std::move(uniform), std::move(*value)});
    }
}

/// Puts brackets around a number and the numbers that follow it in `rest`: "1 .5 0" becomes "[1 .5 0]". Empty
/// if `first` has brackets already, or if no number follows.
std::vector<Fix> vector_fixes(const WrittenValue& first, CommandTokens rest) {
    const CommandToken* last = nullptr;
    for (skip_separators(rest); !rest.empty() && is_bare_value(rest[0]); skip_separators(rest)) {
        last = rest.data();
        rest = rest.subspan(1);
    }
    if (first.bracket != 0 || last == nullptr)
        return {};
    const Location numbers = spanning(first.where, last->where);
    return {replacement(numbers, fmt::format("[{}]", numbers.text()))};
}

/// `as_vector` holds the fix that would make a stray number part of the value before it, if there is one.
void skip_stray(CommandTokens& tokens, const std::vector<Fix>& as_vector, Diagnostics& diagnostics) {
    Location where = tokens[0].where;
    if (!starts_value(tokens)) {
        tokens = tokens.subspan(1);
        diagnostics.warning("stray-text"_code, where, fmt::format("a stray '{}' is ignored", where.text()),
                            {removal(where)});
    } else if (const auto value = take_value(tokens, diagnostics)) {
        std::vector<Fix> fixes = value->bracket == 0 ? as_vector : std::vector<Fix>();
        fixes.push_back(removal(value->where));
        diagnostics.warning("stray-text"_code, value->where,
                            value->bracket == 0
                                ? "this number has no uniform, and is ignored; a vector is written [x y z]"
                                : "this value has no uniform, and is ignored",
                            fixes);
    }
}

} // namespace

void read_program(CommandTokens tokens, Command& command, Diagnostics& diagnostics) {
    command.words.push_back(take_program_name(tokens, command));
    std::vector<Fix> as_vector;
    for (skip_separators(tokens); !tokens.empty(); skip_separators(tokens)) {
        if (starts_name(tokens[0].text())) {
            const std::size_t earlier = command.assignments.size();
            take_assignment(tokens, command, diagnostics);
            as_vector = command.assignments.size() > earlier
                            ? vector_fixes(command.assignments.back().value, tokens)
                            : std::vector<Fix>();
        } else {
            skip_stray(tokens, as_vector, diagnostics);
        }
    }
}

bool read_variable(CommandTokens tokens, Command& command, Diagnostics& diagnostics) {
    const bool is_named = !tokens.empty() && starts_name(tokens[0].text());
    command.words.push_back(is_named ? take_uniform_name(tokens) : Word{"", command.where});
    skip_separators(tokens);
    if (!is_named || !starts_value(tokens)) {
        std::vector<Fix> fixes;
        if (is_named && tokens.empty())
            fixes = {insertion_after(command.words[0].where, " <0 .5 1>")};
        diagnostics.error("missing-argument"_code, command.where,
                          fmt::format("Variable lacks its {}; write it like 'Variable {} <0 .5 1>'",
                                      is_named ? "value" : "name", is_named ? command.words[0].text : "name"),
                          fixes);
        return false;
    }
    auto value = take_value(tokens, diagnostics);
    if (!value)
        return false;
    command.assignments.push_back({command.words[0], std::move(*value)});
    if (skip_separators(tokens); !tokens.empty()) {
        const Location extra = spanning(tokens.front().where, tokens.back().where);
        std::vector<Fix> fixes = vector_fixes(command.assignments.back().value, tokens);
        fixes.push_back(removal(extra));
        diagnostics.warning("extra-argument"_code, extra,
                            "this is ignored: a Variable has one value, and a vector is written [x y z]",
                            fixes);
    }
    return true;
}

bool read_keys(CommandTokens tokens, Command& command, Diagnostics& diagnostics) {
    if (tokens.empty() || !starts_name(tokens[0].text())) {
        diagnostics.error("bad-keytimes"_code, command.where,
                          "Keytimes lacks its uniform; write 'Keytimes uniform seconds value ...'");
        return false;
    }
    command.words.push_back(take_uniform_name(tokens));
    for (skip_separators(tokens); !tokens.empty(); skip_separators(tokens)) {
        if (!starts_value(tokens)) {
            diagnostics.error("bad-keytimes"_code, tokens[0].where,
                              fmt::format("'{}' is not a time or a value", tokens[0].text()));
            return false;
        }
        auto value = take_value(tokens, diagnostics);
        if (!value)
            return false;
        command.values.push_back(std::move(*value));
    }
    return true;
}

} // namespace glibview::glib
