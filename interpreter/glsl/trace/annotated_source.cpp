#include "glsl/trace/annotated_source.hpp"

#include "base/printable.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview::glsl {
namespace {

/// How often a site was reached, and the bits of its last value.
struct LastValue {
    std::uint32_t count = 0;
    std::vector<std::uint32_t> words;
};

AnnotatedFile& listed_file(AnnotatedSource& listing, const Source& source) {
    const auto found = std::ranges::find(listing.files, source->path(),
                                         [](const AnnotatedFile& listed) { return listed.file->path(); });
    if (found != listing.files.end())
        return *found;
    const bool ends_empty = source->line_text(source->line_count()).empty();
    const auto count = static_cast<std::size_t>(std::max(source->line_count() - (ends_empty ? 1 : 0), 1));
    return listing.files.emplace_back(AnnotatedFile{source, std::vector<AnnotatedLine>(count)});
}

std::span<AnnotatedLine> lines_of(AnnotatedSource& listing, const Location& where) {
    const int first = where.line();
    const int last = where.file->line_at(where.offset + std::max<std::size_t>(where.length, 1) - 1);
    return std::span(listed_file(listing, where.file).lines)
        .subspan(static_cast<std::size_t>(first) - 1, static_cast<std::size_t>(last - first) + 1);
}

void count_runs(AnnotatedSource& listing, const SiteTable& table, std::span<const LastValue> last) {
    for (const CoverageRegion& region : table.coverage_regions) {
        const std::uint32_t runs = region.site == none ? 0 : last[region.site].count;
        for (AnnotatedLine& line : lines_of(listing, region.where)) {
            if (!region.is_enclosing_block)
                line.runs = std::max(line.runs.value_or(0), runs);
            line.is_skipped = line.runs ? line.runs == 0U : line.is_skipped || runs == 0;
        }
    }
}

/// Comments between two skipped lines, as after a `return`, are skipped too.
void join_skipped_lines(AnnotatedFile& file) {
    auto gap = file.lines.end();
    for (auto line = file.lines.begin(); line != file.lines.end(); ++line) {
        if (!line->runs && line->values.empty())
            continue;
        for (; line->is_skipped && gap < line; ++gap)
            gap->is_skipped = true;
        gap = line->is_skipped ? line : file.lines.end();
    }
}

AnnotatedSource annotate_last_values(const SiteTable& table, std::span<const LastValue> last) {
    AnnotatedSource listing{.main = table.main};
    listed_file(listing, table.file);
    count_runs(listing, table, last);
    for (std::size_t i = 0; i < table.sites.size(); ++i) {
        const Site& site = table.sites[i];
        const auto& [count, words] = last[i];
        if (count == 0)
            continue;
        if (is_statement(site.kind)) {
            lines_of(listing, site.where)[0].cost += count;
            listing.cost += count;
        } else if (site.kind == SiteKind::discard) {
            listing.is_discarded = true;
        } else if (site.kind == SiteKind::color) {
            listing.color = decode_numbers(site.type, words);
        } else if (site.is_listed && site.kind != SiteKind::emitted) {
            lines_of(listing, site.where)[0].values.push_back(
                {site.kind, site.name, site.type, decode_numbers(site.type, words), count});
        }
    }
    for (AnnotatedFile& file : listing.files)
        join_skipped_lines(file);
    return listing;
}

} // namespace

bool WatchedValue::is_finite() const {
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

AnnotatedSource annotate_source(const Trace& trace) {
    std::vector<LastValue> last(trace.table.sites.size());
    for (auto step = trace.steps.rbegin(); step != trace.steps.rend(); ++step) {
        const auto words =
            std::span(trace.words).subspan(step->first_word, trace.table.sites[step->site].words());
        if (last[step->site].count++ == 0)
            last[step->site].words.assign(words.begin(), words.end());
    }
    return annotate_last_values(trace.table, last);
}

AnnotatedSource annotate_source(const SiteTable& table, const KeyLayout& layout,
                                std::span<const ReplicaOutput> outputs) {
    std::vector<LastValue> last(table.sites.size());
    for (std::size_t key = 0; key < outputs.size(); ++key) {
        LastValue& value = last[layout.sites[key]];
        value.count = outputs[key].found;
        value.words.insert(value.words.end(), outputs[key].words.begin(), outputs[key].words.end());
    }
    for (std::size_t site = last.size(); site-- > 0;) {
        last[site].words.resize(table.sites[site].words());
        if (layout.is_inferred[site] != 0)
            last[site].count = last[site + 1].count;
    }
    return annotate_last_values(table, last);
}

std::vector<ListedStep> listed_steps(const Trace& trace) {
    const std::vector<int> depths = call_depths(trace);
    std::vector<ListedStep> listed;
    int vertex = -1;
    for (std::size_t step = 0; step < trace.steps.size(); ++step) {
        const Site& site = trace.site_of(step);
        const bool is_emitted = site.kind == SiteKind::emitted;
        vertex += is_emitted && trace.site_of(step - 1).kind != SiteKind::emitted ? 1 : 0;
        if (!site.is_listed)
            continue;
        const Index function = site.function == none ? trace.table.main_function : site.function;
        listed.push_back({{site.kind, site.name, site.type, trace.numbers_of(step), 1,
                           is_emitted ? std::optional(vertex) : std::nullopt},
                          site.where,
                          trace.table.functions[function].name,
                          depths[step]});
    }
    return listed;
}

void annotate_emitted_vertices(const Trace& trace, int vertices, AnnotatedSource& listing) {
    for (ListedStep& step : listed_steps(trace)) {
        if (step.value.emitted.value_or(vertices) < vertices)
            lines_of(listing, step.where)[0].values.push_back(std::move(step.value));
    }
}

std::string number_text(double number, BaseType base, int digits) {
    if (base == BaseType::boolean)
        return number != 0 ? "true" : "false";
    if (base == BaseType::integer || base == BaseType::unsigned_integer)
        return fmt::format("{:.0f}", number);
    return std::isnan(number) ? "NaN"
                              : fmt::format("{:.{}g}", number == 0 ? 0 : number, digits); // Never "-0".
}

std::string value_text(const Type& type, std::span<const double> numbers, int digits) {
    if (numbers.size() == 1)
        return number_text(numbers[0], type.base, digits);
    const auto rows = static_cast<std::size_t>(type.rows);
    const std::size_t step = numbers.size() > rows ? rows : 1;
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < numbers.size(); i += step)
        parts.push_back(value_text(type, numbers.subspan(i, step), digits));
    return fmt::format("({})", fmt::join(parts, ", "));
}

std::string value_prefix(const WatchedValue& value) {
    if (value.kind == SiteKind::condition)
        return "";
    if (value.emitted)
        return fmt::format("#{} {} = ", *value.emitted, value.name);
    return value.name + (value.kind == SiteKind::result ? " " : " = ");
}

std::string printable_line(std::string_view line) {
    constexpr std::size_t tab_stop = 4;
    std::string text;
    for (const char c : with_controls_replaced(line, ' ')) {
        if (c == '\t')
            text.append(tab_stop - character_count(text) % tab_stop, ' ');
        else
            text += c == '\n' ? ' ' : c;
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

} // namespace glibview::glsl
