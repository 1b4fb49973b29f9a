#include "app/panels/listing.hpp"

#include "app/document/document.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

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

bool looks_like_color(const glsl::WatchedValue& value) {
    return is_vector(value.type) && value.type.rows >= 3 && value.type.base == glsl::BaseType::float_ &&
           lower_case(value.name).find("col") != std::string::npos;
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
    if (looks_like_color(value))
        listed.swatch = swatch_color({value.numbers[0], value.numbers[1], value.numbers[2]});
    return listed;
}

ListedFile listed_file(const glsl::AnnotatedFile& annotated,
                       const std::optional<glsl::WatchSelector>& watch) {
    const Path& path = annotated.file->path();
    ListedFile listed{path, to_utf8(path.filename())};
    for (int number = 1; const glsl::AnnotatedLine& line : annotated.lines) {
        listed.lines.push_back(
            {glsl::printable_line(annotated.file->line_text(number).substr(0, longest_line)),
             line.runs.has_value(), line.is_skipped,
             line.runs > 1U ? fmt::format("×{}", line.runs.value_or(0)) : ""});
        for (const glsl::WatchedValue& value : line.values)
            listed.lines.back().values.push_back(listed_value(
                value, {value.name, path, number}, watch == glsl::WatchSelector{value.name, number, path}));
        ++number;
    }
    return listed;
}

} // namespace

std::shared_ptr<const ListingModel> listing_model(Document& document) {
    InspectorState& inspection = document.inspection;
    const auto& result = inspection.queries.pinned.latest();
    if (!inspection.is_open || !inspection.pin || !result || !*result)
        return nullptr;
    const debug::Probe& probe = (*result)->probe;
    if (!probe.listing && probe.invocations.empty())
        return nullptr;
    const std::shared_ptr<const glsl::AnnotatedSource> source(
        result, probe.invocations.empty() ? &*probe.listing
                                          : &probe.invocations[listed_invocation(inspection, probe)].listing);
    CachedListing& cached = inspection.listing;
    if (cached.source != source || cached.watch != inspection.watch) {
        ListingModel model{.main = place_of(source->main)};
        for (const glsl::AnnotatedFile& file : source->files)
            model.files.push_back(listed_file(file, inspection.watch));
        cached = {source, inspection.watch, std::make_shared<ListingModel>(std::move(model))};
    }
    return cached.model;
}

} // namespace glibview::app
