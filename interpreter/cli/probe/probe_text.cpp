#include "base/text.hpp"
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

/// "  120  48% ", for a line on which 120 of 250 statements ran.
std::string cost_column(std::uint64_t cost, std::uint64_t total) {
    const std::size_t width = fmt::formatted_size("{}", total);
    return cost == 0 ? std::string(width + 6, ' ')
                     : fmt::format("{:{}} {:3.0f}% ", cost, width,
                                   100 * static_cast<double>(cost) / static_cast<double>(total));
}

std::string listed_file_text(const glsl::AnnotatedFile& listed, std::string_view title,
                             std::uint64_t total_cost, TextStyle style) {
    const bool styled = style.has_colors;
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
        const std::string row = fmt::format("{:5} {}{}{}{}", i + 1,
                                            style.shows_cost ? " " + cost_column(line.cost, total_cost) : "",
                                            line.is_skipped ? '-' : '|', code[i].empty() ? "" : " ", code[i]);
        text += line.is_skipped ? tinted(row, Tint::faint, styled) : row;
        if (const std::string values = annotation(line, styled); !values.empty())
            text +=
                fmt::format("{:{}}  => {}", "", column - std::min(column, character_count(code[i])), values);
        text += '\n';
    }
    return text;
}

std::string trace_text(const glsl::Trace& trace, std::string_view title, bool styled) {
    const std::vector<glsl::ListedStep> steps = glsl::listed_steps(trace);
    std::vector<std::string> places;
    std::size_t place_width = 0;
    for (const glsl::ListedStep& step : steps) {
        places.push_back(glsl::printable_line(file_and_line(step.where)));
        place_width = std::max(place_width, character_count(places.back()));
    }
    std::string text =
        fmt::format("\nSteps of {}{}\n", glsl::printable_line(trace.table.file->name()), title);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const glsl::WatchedValue& value = steps[i].value;
        const std::string prefix =
            value.kind == glsl::SiteKind::condition ? value.name + " " : value_prefix(value);
        text += fmt::format("{:6}  {:{}}  {:{}}{}: {}\n", i + 1, places[i], place_width, "",
                            2 * steps[i].depth, steps[i].function,
                            tinted(prefix + glsl::value_text(value.type, value.numbers, printed_digits),
                                   value.is_finite() ? Tint::value : Tint::fault, styled));
    }
    if (const std::optional<TraceCut> cut = cut_of(trace))
        text += fmt::format("The trace stopped at {}, after {} steps.\n",
                            glsl::printable_line(file_and_line(cut->where)), cut->steps);
    return text;
}

/// The Program of a draw or a dispatch, and the command that runs it.
std::string command_lines(const std::string& program, std::string_view label, const scene::Draw& draw) {
    const std::string text = fmt::format("program   {}\n", glsl::printable_line(program));
    if (draw.where.line() == 0)
        return text;
    return text +
           glsl::printable_line(fmt::format("{:10}{}:{}: {}", label, draw.where.file->name(),
                                            draw.where.line(), debug::command_text(draw))) +
           '\n';
}

std::string heading_text(const scene::Scene& scene, const debug::ProbeRequest& request,
                         const debug::Probe& probe) {
    if (request.stage == scene::Stage::compute) {
        const scene::Draw& command = scene.compute.dispatches[request.dispatch].draw_context;
        return command_lines(scene.programs[command.program].label(), "run by", command);
    }
    std::string text = fmt::format("pixel     {},{}\n", request.pixel.x, request.pixel.y);
    text += fmt::format("color     {}\n",
                        probe.color ? debug::color_text(*probe.color, printed_digits) : "discarded");
    text += fmt::format("depth     {:.{}g}\n", probe.depth, printed_digits);
    if (!probe.draw)
        return text + "Nothing is drawn here: this is the background.\n";
    return text +
           command_lines(debug::program_name(scene, *probe.draw), "drawn by", scene.draws[*probe.draw]);
}

} // namespace

std::optional<TraceCut> cut_of(const glsl::Trace& trace) {
    if (trace.is_complete)
        return std::nullopt;
    TraceCut cut{trace.table.main};
    for (std::size_t step = 0; step < trace.steps.size(); ++step) {
        if (trace.site_of(step).is_listed)
            cut = {trace.site_of(step).where, cut.steps + 1};
    }
    return cut;
}

std::string probe_text(const scene::Scene& scene, const debug::ProbeRequest& request,
                       const debug::Probe& probe, TextStyle style) {
    const bool is_compute = request.stage == scene::Stage::compute;
    std::string text = heading_text(scene, request, probe);
    std::string traces;
    bool has_skipped = false;
    const auto add_run = [&](const glsl::AnnotatedSource& listing, const std::optional<glsl::Trace>& trace,
                             const std::string& title) {
        for (const glsl::AnnotatedFile& listed : listing.files) {
            text += listed_file_text(listed, title, listing.cost, style);
            has_skipped = has_skipped || std::ranges::any_of(listed.lines, &glsl::AnnotatedLine::is_skipped);
        }
        if (style.shows_cost)
            text += fmt::format("\nIn all, {} ran.\n", counted(listing.cost, "statement"));
        if (trace)
            traces += trace_text(*trace, title, style.has_colors);
    };
    if (probe.listing)
        add_run(*probe.listing, probe.trace, "");
    for (const debug::InvocationListing& run : probe.invocations)
        add_run(run.listing, run.trace,
                ", " + (is_compute ? debug::compute_invocation_name(request.invocation)
                                   : debug::invocation_name(request.stage, run)));
    if (has_skipped)
        text +=
            fmt::format("\nLines marked - did not run for this {}.\n", is_compute ? "invocation" : "pixel");
    return text + traces;
}

bool wants_color(std::FILE* stream) {
    // Windows' own console has no TERM, and prints the codes unless it is told otherwise.
    const char* terminal = std::getenv("TERM");
    return is_terminal(stream) && terminal != nullptr && std::string_view(terminal) != "dumb" &&
           std::getenv("NO_COLOR") == nullptr;
}

} // namespace glibview::cli
