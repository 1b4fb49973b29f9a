#include "cli/console.hpp"
#include "cli/probe/report.hpp"
#include "debug/inspect/probe_labels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

namespace glibview::cli {
namespace {

constexpr int printed_digits = 6;

/// Values line up at the end of the longest line that has some, but no further right than this.
constexpr std::size_t widest_value_column = 64;

enum class Tint { faint = 2, fault = 31, value = 36 };

std::string tinted(const std::string& text, Tint tint, bool styled) {
    return styled ? fmt::format("\x1B[{}m{}\x1B[0m", static_cast<int>(tint), text) : text;
}

std::string annotation(const glsl::AnnotatedLine& line, bool styled) {
    std::vector<std::string> parts;
    for (const glsl::WatchedValue& value : line.values)
        parts.push_back(
            tinted(value_prefix(value) + glsl::value_text(value.type, value.numbers, printed_digits),
                   value.is_finite() ? Tint::value : Tint::fault, styled));
    if (line.runs > 1U)
        parts.push_back(tinted(fmt::format("ran {} times", line.runs.value_or(0)), Tint::faint, styled));
    return fmt::to_string(fmt::join(parts, "; "));
}

std::string listed_file_text(const glsl::AnnotatedFile& listed, std::string_view title, bool styled) {
    std::vector<std::string> code;
    std::size_t column = 0;
    for (const glsl::AnnotatedLine& line : listed.lines) {
        code.push_back(glsl::printable_line(listed.file->line_text(static_cast<int>(code.size()) + 1)));
        if (!line.values.empty())
            column = std::clamp(character_count(code.back()), column, widest_value_column);
    }
    std::string text = fmt::format("\n{}{}\n", glsl::printable_line(listed.file->name()), title);
    for (std::size_t i = 0; i < code.size(); ++i) {
        const glsl::AnnotatedLine& line = listed.lines[i];
        const std::string row = fmt::format("{:5} {}{}{}", i + 1, line.is_skipped ? '-' : '|',
                                            code[i].empty() ? "" : " ", code[i]);
        text += line.is_skipped ? tinted(row, Tint::faint, styled) : row;
        if (const std::string values = annotation(line, styled); !values.empty())
            text +=
                fmt::format("{:{}}  => {}", "", column - std::min(column, character_count(code[i])), values);
        text += '\n';
    }
    return text;
}

} // namespace

std::string probe_text(const scene::Scene& scene, const debug::ProbeRequest& request,
                       const debug::Probe& probe, bool styled) {
    std::string text = fmt::format("pixel     {},{}\n", request.pixel.x, request.pixel.y);
    text += fmt::format("color     {}\n",
                        probe.color ? debug::color_text(*probe.color, printed_digits) : "discarded");
    text += fmt::format("depth     {:.{}g}\n", probe.depth, printed_digits);
    if (!probe.draw)
        return text + "Nothing is drawn here: this is the background.\n";
    const scene::Draw& draw = scene.draws[*probe.draw];
    text += fmt::format("program   {}\n", glsl::printable_line(debug::program_name(scene, *probe.draw)));
    if (draw.where.line() > 0)
        text += glsl::printable_line(fmt::format("drawn by  {}:{}: {}", draw.where.file->name(),
                                                 draw.where.line(), debug::command_text(draw))) +
                '\n';
    bool has_skipped = false;
    const auto add_listing = [&](const glsl::AnnotatedSource& listing, const std::string& title) {
        for (const glsl::AnnotatedFile& listed : listing.files) {
            text += listed_file_text(listed, title, styled);
            has_skipped = has_skipped || std::ranges::any_of(listed.lines, &glsl::AnnotatedLine::is_skipped);
        }
    };
    if (probe.listing)
        add_listing(*probe.listing, "");
    for (const debug::InvocationListing& run : probe.invocations)
        add_listing(run.listing, ", " + debug::invocation_name(request.stage, run));
    return has_skipped ? text + "\nLines marked - did not run for this pixel.\n" : text;
}

bool wants_color(std::FILE* stream) {
    // Windows' own console has no TERM, and prints the codes unless it is told otherwise.
    const char* terminal = std::getenv("TERM");
    return is_terminal(stream) && terminal != nullptr && std::string_view(terminal) != "dumb" &&
           std::getenv("NO_COLOR") == nullptr;
}

} // namespace glibview::cli
