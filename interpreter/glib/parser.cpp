#include "glib/parser.hpp"

#include "base/text.hpp"
#include "glib/arguments.hpp"
#include "glib/numbers.hpp"

#include <fmt/format.h>

namespace glibview::glib {
namespace {

bool has_slider_or_color(Tokens tokens) {
    return tokens.size() > 1 && (tokens[1].text() == "<" || tokens[1].text() == "{");
}

/// Whether a line that is no command looks like more of the Program above it.
bool is_stranded_uniform(Tokens tokens, bool after_program) {
    if (has_slider_or_color(tokens))
        return true;
    return after_program && tokens.size() > 1 && (tokens[1].text() == "[" || starts_number(tokens[1])) &&
           !closest_name(tokens[0].text(), command_names());
}

/// A backslash joins two lines only if no comment or blank line stands between them.
std::string joining_advice(const std::optional<Location>& program_end, const Location& uniform) {
    if (!program_end)
        return "move it to that Program's line";
    const std::size_t end = program_end->offset + program_end->length;
    const auto between = std::string_view(uniform.file->text()).substr(end, uniform.offset - end);
    if (program_end->line() + 1 == uniform.line() && trimmed(between).empty())
        return "end the line before it with '\\'";
    return fmt::format("move it to line {}, ahead of any '\\' or comment", program_end->line());
}

void report_unknown(Tokens tokens, const std::optional<Location>& program_end, Diagnostics& diagnostics) {
    if (diagnostics.is_full(Severity::error))
        return;
    const Location& where = tokens[0].where;
    const std::string_view name = tokens[0].text();
    if (tokens.size() == 1 && (name == "." || tokens[0].kind == TokenKind::separator))
        diagnostics.warning("stray-text"_code, where, fmt::format("a stray '{}' is ignored", name));
    else if (is_unsupported_command(name))
        diagnostics.error("unsupported-command"_code, where,
                          fmt::format("glibview lacks glman's command '{}'", name));
    else if (is_stranded_uniform(tokens, program_end.has_value()))
        diagnostics.error("stranded-uniform"_code, where,
                          fmt::format("the uniform '{}' is cut off from its Program; {}", name,
                                      joining_advice(program_end, where)));
    else
        diagnostics.error("unknown-command"_code, where,
                          fmt::format("unknown command '{}'{}", name, did_you_mean(name, command_names())));
}

/// Without it, sound commands further on would seem to be at fault too.
bool others_depend_on(const CommandSpec& spec) {
    return spec.name == "For" || spec.name == "ObjectBegin" || spec.name == "CameraBegin" ||
           spec.name == "Variable";
}

} // namespace

void parse(const Source& source, Diagnostics& diagnostics, const std::function<void(const Command&)>& take) {
    std::optional<Location> program_end; // Its last token, if the latest command is a Program.
    for_each_statement(source, [&](Tokens tokens) {
        const CommandSpec* spec = find_command(tokens[0].text());
        if (spec == nullptr || (program_end && tokens.size() > 1 && tokens[1].text() == "<")) {
            report_unknown(tokens, program_end, diagnostics);
            if (program_end)
                program_end = tokens.back().where;
            return;
        }
        program_end = spec->name == "Program" ? std::optional(tokens.back().where) : std::nullopt;
        Command command{spec, tokens[0].where};
        command.is_faulty = !read_arguments(tokens.subspan(1), command, diagnostics);
        if (command.is_faulty && !others_depend_on(*spec))
            return;
        if (command.is_faulty && command.words.empty())
            command.words.push_back(tokens.size() > 1 ? Word{std::string(tokens[1].text()), tokens[1].where}
                                                      : Word{"", command.where});
        take(command);
    });
}

} // namespace glibview::glib
