#include "glib/parser.hpp"

#include "base/fix.hpp"
#include "base/text.hpp"
#include "glib/arguments.hpp"
#include "glib/numbers.hpp"
#include "glib/syntax_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glib {
namespace {

bool has_slider_or_color(CommandTokens tokens) {
    return tokens.size() > 1 && (tokens[1].text() == "<" || tokens[1].text() == "{");
}

/// Whether a line that is no command looks like more of the Program above it.
bool is_stranded_uniform(CommandTokens tokens, bool after_program) {
    if (has_slider_or_color(tokens))
        return true;
    return after_program && tokens.size() > 1 && (tokens[1].text() == "[" || starts_number(tokens[1])) &&
           !closest_name(tokens[0].text(), command_names());
}

/// The places that a uniform could be joined to.
struct LastProgram {
    std::optional<Location> extent; ///< The latest Program command, if there has been one.
    /// The last token of that Program, or of an invalid line after it.
    /// Unset once another command has followed.
    std::optional<Location> open_end;
};

/// A backslash joins two lines only if no comment or blank line stands between them.
bool can_be_joined(const Location& end, const Location& uniform) {
    const std::size_t start = end.end().offset;
    const auto between = std::string_view(uniform.file->text()).substr(start, uniform.offset - start);
    return end.line() + 1 == uniform.line() && trimmed(between).empty();
}

void report_stranded_uniform(CommandTokens tokens, const LastProgram& program, Diagnostics& diagnostics) {
    const Location& where = tokens[0].where;
    Diagnostic error{fmt::format("the uniform '{}' is cut off from its Program; ", where.text()), where,
                     "stranded-uniform"_code};
    if (program.extent)
        error.related = {{*program.extent, "the Program is here"}};
    if (program.open_end && can_be_joined(*program.open_end, where)) {
        error.message += "end the line before it with '\\'";
        error.fixes = {insertion_after(*program.open_end, " \\")};
    } else {
        error.message += program.open_end ? fmt::format("move it to line {}, before any '\\' or comment",
                                                        program.open_end->line())
                                          : "move it to that Program's line";
        const Location statement = spanning(where, tokens.back().where);
        if (program.extent)
            error.fixes = {
                {fmt::format("Move '{}' to its Program", where.text()),
                 {{program.extent->end(), fmt::format(" {}", statement.text())}, {statement, ""}}}};
    }
    diagnostics.add(std::move(error));
}

void report_unknown(CommandTokens tokens, const LastProgram& program, Diagnostics& diagnostics) {
    if (diagnostics.is_full(Severity::error))
        return;
    const Location& where = tokens[0].where;
    const std::string_view name = tokens[0].text();
    if (tokens.size() == 1 && (name == "." || tokens[0].kind == CommandTokenKind::separator))
        diagnostics.warning("stray-text"_code, where, fmt::format("a stray '{}' is ignored", name),
                            {removal(where)});
    else if (is_unsupported_command(name))
        diagnostics.error("unsupported-command"_code, where,
                          fmt::format("glibview lacks glman's command '{}'", name));
    else if (is_stranded_uniform(tokens, program.open_end.has_value()))
        report_stranded_uniform(tokens, program, diagnostics);
    else
        diagnostics.error("unknown-command"_code, where,
                          fmt::format("unknown command '{}'{}", name, did_you_mean(name, command_names())),
                          spelling_fixes(where, name, command_names()));
}

/// Whether correct commands further on would have errors if this command were left out.
bool others_depend_on(const CommandSpec& spec) {
    return spec.name == "For" || spec.name == "ObjectBegin" || spec.name == "CameraBegin" ||
           spec.name == "Variable";
}

/// Parses one statement after another. It remembers the last Program, for a uniform that is cut off from it.
class StatementParser {
public:
    explicit StatementParser(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Returns nothing for a command that must be left out.
    std::optional<Command> parse(CommandTokens tokens) {
        const CommandSpec* spec = find_command(tokens[0].text());
        if (spec == nullptr || (program_.open_end && tokens.size() > 1 && tokens[1].text() == "<")) {
            report_unknown(tokens, program_, diagnostics_);
            if (program_.open_end)
                program_.open_end = tokens.back().where;
            return std::nullopt;
        }
        program_.open_end = spec->name == "Program" ? std::optional(tokens.back().where) : std::nullopt;
        Command command{
            .spec = spec, .where = tokens[0].where, .extent = spanning(tokens[0].where, tokens.back().where)};
        if (program_.open_end)
            program_.extent = command.extent;
        command.has_error = !read_arguments(tokens.subspan(1), command, diagnostics_);
        if (command.has_error && !others_depend_on(*spec))
            return std::nullopt;
        if (command.has_error && command.words.empty())
            command.words.push_back(tokens.size() > 1 ? Word{std::string(tokens[1].text()), tokens[1].where}
                                                      : Word{"", command.where});
        return command;
    }

private:
    Diagnostics& diagnostics_;
    LastProgram program_;
};

} // namespace

void parse(const Source& source, Diagnostics& diagnostics, const std::function<void(const Command&)>& take) {
    StatementParser parser(diagnostics);
    for_each_statement(source, [&](CommandTokens tokens) {
        if (const auto command = parser.parse(tokens))
            take(*command);
    });
}

SyntaxTree parse_tree(const Source& source) {
    SyntaxTree tree{source};
    Diagnostics unreported;
    StatementParser parser(unreported);
    const auto add = [&](CommandTokens tokens) {
        tree.statements.push_back({{tokens.begin(), tokens.end()},
                                   find_command(tokens[0].text()),
                                   parser.parse(tokens),
                                   end_of_open_line(tokens.back().where)});
    };
    for_each_statement(source, add, &tree.comments);
    return tree;
}

const Statement* SyntaxTree::statement_at(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(
        statements, offset, std::less(), [](const Statement& one) { return one.tokens[0].where.offset; });
    return next != statements.begin() && offset <= std::prev(next)->open_until ? &*std::prev(next) : nullptr;
}

} // namespace glibview::glib
