#include "glsl/inspect/annotated_source.hpp"

#include "base/printable.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace glibview::glsl {
namespace {

std::vector<double> decode_numbers(const Watch& watch, std::span<const std::uint32_t> record) {
    const auto words = record.subspan(watch.first_word, watch.words());
    std::vector<double> numbers;
    for (std::size_t i = 0; i < words.size(); ++i) {
        switch (watch.type.base) {
        case BaseType::float_: numbers.push_back(std::bit_cast<float>(words[i])); break;
        case BaseType::integer: numbers.push_back(std::bit_cast<std::int32_t>(words[i])); break;
        case BaseType::double_:
            numbers.push_back(std::bit_cast<double>(std::uint64_t{words[i + 1]} << 32U | words[i]));
            ++i;
            break;
        default: numbers.push_back(words[i]);
        }
    }
    return numbers;
}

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

void count_runs(AnnotatedSource& listing, const InstrumentationPlan& plan,
                std::span<const std::uint32_t> record) {
    for (const CoverageRegion& region : plan.coverage_regions) {
        const std::uint32_t runs = region.counter == none ? 0 : record[region.counter];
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

} // namespace

bool WatchedValue::is_finite() const {
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

AnnotatedSource annotate_source(const InstrumentationPlan& plan, std::span<const std::uint32_t> record) {
    AnnotatedSource listing{.main = plan.main,
                            .is_discarded =
                                plan.stage == scene::Stage::fragment && record[plan.finished] == 0};
    listed_file(listing, plan.file);
    count_runs(listing, plan, record);
    for (const Watch& watch : plan.watches) {
        const std::uint32_t count = record[watch.counter];
        if (count > 0 && watch.kind == Watch::Kind::color)
            listing.color = decode_numbers(watch, record);
        else if (count > 0 && watch.kind != Watch::Kind::emitted)
            lines_of(listing, watch.where)[0].values.push_back(
                {watch.kind, watch.name, watch.type, decode_numbers(watch, record), count});
    }
    for (AnnotatedFile& file : listing.files)
        join_skipped_lines(file);
    return listing;
}

void annotate_emitted_vertex(const InstrumentationPlan& plan, int vertex,
                             std::span<const std::uint32_t> before, std::span<const std::uint32_t> record,
                             AnnotatedSource& listing) {
    for (const Watch& watch : plan.watches) {
        if (watch.kind == Watch::Kind::emitted && record[watch.counter] > before[watch.counter])
            lines_of(listing, watch.where)[0].values.push_back(
                {watch.kind, watch.name, watch.type, decode_numbers(watch, record), 1, vertex});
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
    if (value.kind == Watch::Kind::condition)
        return "";
    if (value.emitted)
        return fmt::format("#{} {} = ", *value.emitted, value.name);
    return value.name + (value.kind == Watch::Kind::result ? " " : " = ");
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
