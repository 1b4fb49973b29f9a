#include "app/panels/listing.hpp"

#include "app/debugger/debugger_model.hpp"
#include "app/document/document.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

constexpr int listed_digits = 5;
constexpr int exact_digits = 9;
constexpr std::size_t longest_line = 4000; ///< Only generated code has a longer line.

/// One row of a matrix, as mathematics writes it; or one component of a vector.
std::string row_text(const glsl::WatchedValue& value, int row, int digits) {
    const int width = digits + 7; // The most characters that a float takes, and a blank.
    std::string text;
    for (auto i = static_cast<std::size_t>(row); i < value.numbers.size();
         i += static_cast<std::size_t>(value.type.rows))
        text += fmt::format("{:<{}}", glsl::number_text(value.numbers[i], value.type.base, digits), width);
    return std::string(trimmed(text));
}

ListedValue listed_value(const glsl::WatchedValue& value, const VariableId& id, bool is_watched) {
    ListedValue listed{.prefix = value_prefix(value),
                       .exact = fmt::format("{} {}", to_string(value.type), value.name),
                       .is_finite = value.is_finite(),
                       .is_watched = is_watched,
                       .command = command::SetWatch{is_watched ? std::nullopt : std::optional(id)}};
    for (int row = 0; row < value.type.rows; ++row) {
        listed.exact += '\n' + row_text(value, row, exact_digits);
        if (is_matrix(value.type))
            listed.rows.push_back(row_text(value, row, listed_digits - 1));
    }
    if (listed.rows.empty())
        listed.rows.push_back(glsl::value_text(value.type, value.numbers, listed_digits));
    const std::size_t number_characters = value.type.base == glsl::BaseType::float_ ? listed_digits + 5 : 6;
    listed.most_characters = listed.prefix.size() + number_characters * value.numbers.size() + 2;
    listed.swatch = swatch_of(value);
    return listed;
}

ListedFile listed_file(const Document& document, const glsl::AnnotatedFile& annotated,
                       std::uint64_t whole_cost) {
    const InspectorState& inspection = document.inspection;
    const Path& path = annotated.file->path();
    ListedFile listed{path, to_utf8(path.filename())};
    for (int number = 1; const glsl::AnnotatedLine& line : annotated.lines) {
        ListedLine& added = listed.lines.emplace_back(
            ListedLine{glsl::printable_line(annotated.file->line_text(number).substr(0, longest_line)),
                       line.runs.has_value(), line.is_skipped,
                       line.runs > 1U ? fmt::format("×{}", line.runs.value_or(0)) : ""});
        for (const glsl::WatchedValue& value : line.values) {
            const VariableId id{value.name, path, number};
            added.values.push_back(
                listed_value(value, id, inspection.watch == glsl::WatchSelector{value.name, number, path}));
            added.values.back().geometry = geometry_of(document, id);
        }
        if (inspection.shows_cost && line.cost > 0) {
            added.cost_share = static_cast<float>(line.cost) / static_cast<float>(whole_cost);
            added.cost = added.cost_share < 0.01F ? "<1%" : fmt::format("{:.0f}%", 100 * added.cost_share);
        }
        ++number;
    }
    return listed;
}

/// Gives each line of a whole run's listing the values that it had last given at a stop. The stop's own line
/// gets the values that it is about to give.
glsl::AnnotatedSource source_at_stop(glsl::AnnotatedSource source, const glsl::Stepper& stepper) {
    const glsl::Timeline& timeline = stepper.timeline();
    const glsl::Trace& trace = timeline.trace();
    std::vector<std::optional<std::size_t>> steps(trace.table.sites.size());
    for (glsl::Index site = 0; site < steps.size(); ++site)
        steps[site] = timeline.last_step_at(site, timeline.stops()[stepper.stop()].step);
    for (const std::size_t step : timeline.results_of(stepper.stop()))
        steps[trace.steps[step].site] = step;
    for (glsl::AnnotatedFile& file : source.files) {
        for (glsl::AnnotatedLine& line : file.lines)
            line.values.clear();
        for (const std::optional<std::size_t>& step : steps) {
            const glsl::Site* site = step ? &trace.site_of(*step) : nullptr;
            if (step && site->is_listed && site->kind != glsl::SiteKind::emitted &&
                site->where.file->path() == file.file->path())
                file.lines.at(static_cast<std::size_t>(site->where.line()) - 1)
                    .values.push_back({site->kind, site->name, site->type, trace.numbers_of(*step)});
        }
    }
    return source;
}

/// The listing of the whole run that the debugger is in, or else of the run that was probed. It may be null.
std::shared_ptr<const glsl::AnnotatedSource> whole_run(InspectorState& inspection,
                                                       const glsl::Stepper* stepper) {
    if (stepper != nullptr) {
        std::shared_ptr<const glsl::AnnotatedSource>& known =
            inspection.debugger.listings[stepper->invocation()];
        if (!known)
            known =
                std::make_shared<glsl::AnnotatedSource>(glsl::annotate_source(stepper->timeline().trace()));
        return known;
    }
    const auto& result = inspection.queries.pinned.latest();
    if (!inspection.is_open || !inspection.pin || !result || !*result)
        return nullptr;
    const debug::Probe& probe = (*result)->probe;
    if (!probe.invocations.empty())
        return {result, &probe.invocations[listed_invocation(inspection, probe)].listing};
    if (probe.listing)
        return {result, &*probe.listing};
    return nullptr;
}

} // namespace

std::optional<glm::vec3> swatch_of(const glsl::WatchedValue& value) {
    if (!is_vector(value.type) || value.type.rows < 3 || value.type.base != glsl::BaseType::float_ ||
        lower_case(value.name).find("col") == std::string::npos)
        return std::nullopt;
    return swatch_color({value.numbers[0], value.numbers[1], value.numbers[2]});
}

std::shared_ptr<const ListingModel> listing_model(Document& document) {
    InspectorState& inspection = document.inspection;
    const glsl::Stepper* stepper = active_stepper(document);
    CachedListing::Inputs inputs{whole_run(inspection, stepper), debugger_model(document),
                                 inspection.queries.variables.latest(), inspection.watch,
                                 inspection.shows_cost};
    if (!inputs.source)
        return nullptr;
    if (inspection.listing.inputs == inputs)
        return inspection.listing.model;
    const glsl::AnnotatedSource source =
        stepper != nullptr ? source_at_stop(*inputs.source, *stepper) : *inputs.source;
    const Place current = inputs.debugger && inputs.debugger->stop ? inputs.debugger->stop->where : Place();
    ListingModel model{.main = place_of(source.main)};
    if (inspection.shows_cost)
        model.cost = counted(source.cost, "statement") + " ran";
    for (const glsl::AnnotatedFile& file : source.files) {
        model.files.push_back(listed_file(document, file, source.cost));
        model.files.back().current_line = file.file->path() == current.file ? current.line : 0;
    }
    inspection.listing = {std::move(inputs), std::make_shared<ListingModel>(std::move(model))};
    return inspection.listing.model;
}

} // namespace glibview::app
