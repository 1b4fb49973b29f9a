#include "base/diagnostics.hpp"

#include "base/limits.hpp"
#include "base/printable.hpp"
#include "base/silence.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

bool same_problem(const Diagnostic& a, const Diagnostic& b) {
    const auto path = [](const Location& where) { return where.file ? where.file->path() : Path(); };
    return a.where.offset == b.where.offset && a.message == b.message && path(a.where) == path(b.where);
}

} // namespace

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
    return names[static_cast<std::size_t>(severity)];
}

Diagnostic as_error(const Failure& failure, const Code& code, const Location& where) {
    Diagnostic error = failure;
    if (error.code.name.empty())
        error.code = code;
    if (!error.where.file)
        error.where = where;
    return error;
}

void Diagnostics::add(Diagnostic diagnostic) {
    const auto repeats = [&](const Diagnostic& earlier) { return same_problem(earlier, diagnostic); };
    if (is_full(diagnostic.severity) || std::ranges::any_of(all_, repeats) || is_silenced(diagnostic))
        return;
    ++counts_[static_cast<std::size_t>(diagnostic.severity)];
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::append(const Diagnostics& others) {
    for (const Diagnostic& diagnostic : others.all_)
        add(diagnostic);
}

void Diagnostics::error(Code code, const Location& where, std::string message, std::vector<Fix> fixes) {
    add({std::move(message), where, std::move(code), Severity::error, {}, std::move(fixes)});
}

void Diagnostics::warning(Code code, const Location& where, std::string message, std::vector<Fix> fixes) {
    add({std::move(message), where, std::move(code), Severity::warning, {}, std::move(fixes)});
}

void Diagnostics::note(Code code, const Location& where, std::string message, std::vector<Fix> fixes) {
    add({std::move(message), where, std::move(code), Severity::note, {}, std::move(fixes)});
}

bool Diagnostics::is_full(Severity severity) const {
    return count(severity) >= limits::diagnostics;
}

std::string headline(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    std::string place = where.file ? where.file->name() : "glibview";
    if (where.line() > 0)
        place += fmt::format(":{}:{}", where.line(), where.column());
    return printable(fmt::format("{}: {}: {}", place, to_string(diagnostic.severity), diagnostic.message));
}

std::string excerpt(const Location& where) {
    if (where.line() == 0)
        return "";
    constexpr std::size_t context_bytes = 120; // A very long line is cut to this many bytes on either side.
    const std::size_t line_start = where.file->line_start(where.line());
    const std::string_view line = where.file->line_text(where.line());
    const std::size_t start = std::min(std::max(where.offset, line_start) - line_start, line.size());
    const std::size_t first = start - std::min(start, context_bytes);

    const std::size_t indent = character_count(printable(line.substr(first, start - first)));
    const std::size_t width =
        character_count(printable(line.substr(start, std::min(where.length, context_bytes))));
    return fmt::format("{:>5} | {}\n      | {}{:~<{}}\n", where.line(),
                       printable(line.substr(first, start - first + context_bytes)), std::string(indent, ' '),
                       '^', std::max<std::size_t>(width, 1));
}

std::string to_string(const Diagnostic& diagnostic) {
    return headline(diagnostic) + "\n" + excerpt(diagnostic.where);
}

std::string to_string(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all())
        text += to_string(diagnostic);
    return text;
}

} // namespace glibview
