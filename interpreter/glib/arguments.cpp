#include "glib/arguments.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "glib/expression_tokens.hpp"
#include "glib/numbers.hpp"
#include "glib/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glib {
namespace {

bool has_fractions(ArgumentKind kind) {
    return kind == ArgumentKind::number || kind == ArgumentKind::dynamic;
}

bool is_numeric(ArgumentKind kind) {
    return has_fractions(kind) || kind == ArgumentKind::count || kind == ArgumentKind::unit;
}

bool takes_file(const CommandSignature& signature) {
    return std::ranges::find(signature, ArgumentKind::file, &ArgumentSpec::kind) != signature.end();
}

std::size_t required_count(const CommandSignature& signature) {
    return static_cast<std::size_t>(std::ranges::count(signature, true, &ArgumentSpec::required));
}

/// Drops the punctuation between arguments, but keeps any inside a file's name, as in "cow(1).obj".
std::vector<CommandToken> argument_tokens(CommandTokens tokens, bool has_files) {
    std::vector<CommandToken> arguments;
    for (const CommandToken& token : tokens) {
        const bool is_word = token.kind == CommandTokenKind::word || token.kind == CommandTokenKind::quoted;
        const bool ends_argument = token.text() == "," || token.text() == ";";
        if (has_files && !arguments.empty() && arguments.back().touches(token) && !ends_argument)
            arguments.back().where = spanning(arguments.back().where, token.where);
        else if (is_word)
            arguments.push_back(token);
    }
    return arguments;
}

const CommandSignature& best_signature(const CommandSpec& spec, CommandTokens arguments) {
    const auto types_fit = [&](const CommandSignature& signature) {
        for (std::size_t i = 0; i < std::min(signature.size(), arguments.size()); ++i) {
            if (is_numeric(signature[i].kind) && !is_plain_number(arguments[i]))
                return false;
        }
        return true;
    };
    const auto count_fits = [&](const CommandSignature& signature) {
        return arguments.size() >= required_count(signature) && arguments.size() <= signature.size();
    };
    auto best = std::ranges::find_if(spec.signatures, [&](const CommandSignature& signature) {
        return types_fit(signature) && count_fits(signature);
    });
    if (best == spec.signatures.end())
        best = std::ranges::find_if(spec.signatures, count_fits);
    if (std::ranges::any_of(spec.signatures, takes_file) &&
        (best == spec.signatures.end() || !types_fit(*best)))
        return arguments.size() > 1 && types_fit(spec.signatures.front()) ? spec.signatures.front()
                                                                          : spec.signatures.back();
    return best == spec.signatures.end() ? spec.signatures.front() : *best;
}

bool add_number(const CommandToken& token, const ArgumentSpec& spec, Command& command,
                Diagnostics& diagnostics) {
    const auto truth = spec.kind == ArgumentKind::toggle ? truth_value(token) : std::nullopt;
    if (spec.kind == ArgumentKind::toggle && !truth && !starts_number(token)) {
        diagnostics.error("bad-argument"_code, token.where,
                          fmt::format("{} takes on or off, not '{}'", command.spec->name, token.text()),
                          {replacement(token.where, "on"), replacement(token.where, "off")});
        return false;
    }
    auto number = truth ? Number{*truth, token.where} : read_number(token, diagnostics);
    if (!number)
        return false;

    number->argument = &spec;
    if (!number->expression && !check_argument_range(*number, *command.spec, diagnostics))
        return false;
    command.numbers.push_back(std::move(*number));
    return true;
}

bool add_argument(const CommandToken& token, const ArgumentSpec& spec, Command& command,
                  Diagnostics& diagnostics) {
    if (is_numeric(spec.kind) || spec.kind == ArgumentKind::toggle)
        return add_number(token, spec, command, diagnostics);
    const std::string_view text =
        token.kind == CommandTokenKind::quoted ? unquoted(token.text()) : token.text();
    command.words.push_back({std::string(text), token.where});
    if (spec.kind != ArgumentKind::name || is_name(text))
        return true;
    diagnostics.error("bad-argument"_code, token.where,
                      fmt::format("'{}' is not a name, which has only letters, digits and '_'; write '{}'",
                                  text, usage(*command.spec, command.spec->signatures.front())));
    return false;
}

/// glman skips a command that lacks numbers, so that is only a warning.
void report_too_few(const CommandSignature& signature, std::size_t given, const Command& command,
                    Diagnostics& diagnostics) {
    const std::string written = usage(*command.spec, signature);
    std::vector<Fix> fixes; // Only the user knows a missing number or file name.
    if (signature[given].kind == ArgumentKind::toggle)
        fixes = {insertion_after(command.where, " on"), insertion_after(command.where, " off")};
    if (takes_file(signature) || !is_numeric(signature[given].kind) ||
        signature[0].kind == ArgumentKind::name)
        diagnostics.error(
            "missing-argument"_code, command.where,
            fmt::format("{} lacks its {}; write '{}'", command.spec->name,
                        signature[given].kind == ArgumentKind::toggle ? "setting" : signature[given].name,
                        written),
            fixes);
    else
        diagnostics.warning("missing-argument"_code, command.where,
                            fmt::format("{} needs {} but has {}, so it is skipped; write '{}'",
                                        command.spec->name, counted(required_count(signature), "number"),
                                        given, written));
}

/// Reports too few arguments where an expression is the cause: one that lacks its ')' takes in the rest of
/// the line, and one that names a vector still gives only one number. Returns true if it reported.
bool report_short_expressions(const CommandSignature& signature, CommandTokens arguments,
                              const Command& command, Diagnostics& diagnostics) {
    bool has_any = false;
    for (const CommandToken& token : takes_file(signature) ? CommandTokens() : arguments) {
        if (!starts_expression(token.text()))
            continue;
        if (!read_expression(token.where, diagnostics))
            return true;
        has_any = true;
    }
    if (has_any)
        diagnostics.error(
            "missing-argument"_code, command.where,
            fmt::format("{} has too few numbers; write '{}', where each '$' gives one, as '$name.x' does",
                        command.spec->name, usage(*command.spec, signature)));
    return has_any;
}

void report_extra(const CommandSignature& signature, CommandTokens arguments, const Command& command,
                  Diagnostics& diagnostics) {
    const CommandTokens extra = arguments.subspan(signature.size());
    const Location where = spanning(extra.front().where, extra.back().where);
    std::vector<Fix> fixes{removal(where)};
    if (!signature.empty() && signature.back().kind == ArgumentKind::file) {
        const CommandToken& file = arguments[signature.size() - 1];
        const Location name = spanning(file.where, where);
        // A word with no extension is probably only the start of the file's name.
        const bool is_whole_name = file.text().find('.') != std::string_view::npos;
        if (name.text().find_first_of("\"\r\n") == std::string_view::npos)
            fixes.insert(is_whole_name ? fixes.end() : fixes.begin(),
                         replacement(name, fmt::format("\"{}\"", name.text())));
    }
    const char* hint = takes_file(signature) ? ", with quotes around a name that has spaces" : "";
    diagnostics.warning("extra-argument"_code, where,
                        fmt::format("{} ignored; write '{}'{}",
                                    extra.size() == 1 ? "an extra argument is" : "extra arguments are",
                                    usage(*command.spec, signature), hint),
                        fixes);
}

bool check_argument_commas(CommandTokens tokens, const CommandSpec& spec, Diagnostics& diagnostics) {
    const CommandSignature& longest = spec.signatures.front();
    const CommandSignature& shortest = spec.signatures.back().empty() ? longest : spec.signatures.back();
    return std::ranges::none_of(longest, has_fractions, &ArgumentSpec::kind) ||
           check_decimal_commas(tokens, required_count(shortest), longest.size(), diagnostics);
}

bool read_listed_arguments(CommandTokens tokens, Command& command, Diagnostics& diagnostics) {
    const CommandSpec& spec = *command.spec;
    if (!check_argument_commas(tokens, spec, diagnostics))
        return false;
    const std::vector<CommandToken> arguments =
        argument_tokens(tokens, std::ranges::any_of(spec.signatures, takes_file));
    const CommandSignature& signature = best_signature(spec, arguments);
    if (arguments.size() < required_count(signature)) {
        if (!report_short_expressions(signature, arguments, command, diagnostics))
            report_too_few(signature, arguments.size(), command, diagnostics);
        return false;
    }
    for (std::size_t i = 0; i < signature.size(); ++i) {
        if (i < arguments.size() && !add_argument(arguments[i], signature[i], command, diagnostics))
            return false;
        if (i >= arguments.size() && signature[i].default_value)
            command.numbers.push_back({*signature[i].default_value, command.where});
    }
    if (arguments.size() > signature.size())
        report_extra(signature, arguments, command, diagnostics);
    return true;
}

bool read_words(CommandTokens tokens, Command& command, Diagnostics& diagnostics) {
    for (const CommandToken& token : argument_tokens(tokens, false))
        command.words.push_back({std::string(token.text()), token.where});
    if (command.words.empty())
        report_too_few(command.spec->signatures.front(), 0, command, diagnostics);
    return !command.words.empty();
}

/// The words as written, with one space wherever lines were joined.
Word rest_as_text(CommandTokens tokens) {
    if (tokens.size() == 1 && tokens[0].kind == CommandTokenKind::quoted)
        return {std::string(unquoted(tokens[0].text())), tokens[0].where};
    Word text;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        text.text += i > 0 && !tokens[i - 1].touches(tokens[i]) ? " " : "";
        text.text += tokens[i].text();
    }
    return text;
}

} // namespace

bool check_argument_range(Number& number, const CommandSpec& command, Diagnostics& diagnostics) {
    const ArgumentSpec& spec = *number.argument;
    const auto written = [&] {
        return number.expression ? fmt::format("{:g}", number.value) : std::string(number.where.text());
    };
    if (spec.kind == ArgumentKind::count && number.value >= 0 && number.value < 1) {
        diagnostics.warning(
            "adjusted-argument"_code, number.where,
            fmt::format("{}'s {} is a count, so {} is taken as 1", command.name, spec.name, written()));
        number.value = 1;
    }
    const bool is_unit = spec.kind == ArgumentKind::unit || spec.kind == ArgumentKind::units;
    const int lowest = is_unit ? 0 : 1;
    const int highest = is_unit ? limits::texture_unit : limits::shape_count;
    if ((!is_unit && spec.kind != ArgumentKind::count) || (number.value >= lowest && number.value <= highest))
        return true;
    diagnostics.error("bad-argument"_code, number.where,
                      fmt::format("{}'s {} must be from {} to the limit of {}, not {}", command.name,
                                  spec.name, lowest, highest, written()));
    return false;
}

bool read_arguments(CommandTokens tokens, Command& command, Diagnostics& diagnostics) {
    const CommandSignature& signature = command.spec->signatures.front();
    switch (signature.empty() ? ArgumentKind::number : signature[0].kind) {
    case ArgumentKind::text: command.words.push_back(rest_as_text(tokens)); return true;
    case ArgumentKind::program: read_program(tokens, command, diagnostics); return true;
    case ArgumentKind::keys: return read_keys(tokens, command, diagnostics);
    case ArgumentKind::variable: return read_variable(tokens, command, diagnostics);
    case ArgumentKind::words: return read_words(tokens, command, diagnostics);
    case ArgumentKind::units:
        return std::ranges::all_of(argument_tokens(tokens, false), [&](const CommandToken& token) {
            return add_number(token, signature[0], command, diagnostics);
        });
    default: return read_listed_arguments(tokens, command, diagnostics);
    }
}

} // namespace glibview::glib
