#include "base/code_index.hpp"
#include "base/limits.hpp"
#include "rubric/read/rubric_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::rubric {
namespace {

std::vector<Condition> read_conditions(const RubricReader& reader, const TomlEntry& list) {
    std::vector<Condition> conditions;
    for (const TomlEntry& item : reader.toml.items(list)) {
        if (!reader.toml.text(item))
            continue;
        if (auto condition = read_condition(reader.toml.inside_quotes(*item.value), reader.scope,
                                            reader.toml.diagnostics()))
            conditions.push_back(std::move(*condition));
    }
    return conditions;
}

std::vector<std::size_t> read_choices(const TomlFile& toml, const TomlEntry& list,
                                      std::span<const std::string> known, std::string_view complaint) {
    std::vector<std::size_t> chosen;
    for (const TomlEntry& item : toml.items(list)) {
        if (const auto index = toml.choice(item, known, complaint))
            chosen.push_back(*index);
    }
    return chosen;
}

std::vector<Code> read_codes(const TomlFile& toml, const TomlEntry& list) {
    std::vector<std::string> known;
    for (CodeSummary& summary : list_codes())
        known.push_back(std::move(summary.code));
    std::vector<Code> codes;
    for (const std::size_t index : read_choices(toml, list, known, "no message has the code"))
        codes.push_back({known[index]});
    return codes;
}

void add_measured_pictures(Criterion& criterion) {
    std::vector<std::size_t>& pictures = criterion.pictures;
    for (const Condition& condition : criterion.requirements) {
        for (const MeasureCall& call : condition.calls)
            pictures.insert(pictures.end(), call.pictures.begin(), call.pictures.end());
    }
    std::ranges::sort(pictures);
    pictures.erase(std::unique(pictures.begin(), pictures.end()), pictures.end());
}

void check_whole_criterion(const RubricReader& reader, const TomlEntry& table, const Criterion& criterion) {
    const toml::table& keys = *table.value->as_table();
    for (const char* key : {"name", "points"}) {
        if (!keys.contains(key))
            reader.toml.error(table.where, fmt::format("this criterion needs the key '{}'", key));
    }
    if (criterion.requirements.empty() && !criterion.review_conditions.empty())
        reader.toml.error(
            criterion.review_conditions.front().where,
            "'review_if' applies when 'require' is not met, but this criterion has no 'require'");
    double combinations = 1;
    for (const std::size_t picture : reader.rubric.pictures_with_alternatives(criterion))
        combinations *= static_cast<double>(1 + reader.rubric.pictures[picture].alternatives.size());
    if (combinations > limits::rubric_combinations)
        reader.toml.diagnostics().error(
            "limit"_code, table.where,
            fmt::format(
                "the 'or' lists of this criterion's pictures make {:g} combinations, and the limit is {}",
                combinations, limits::rubric_combinations));
}

} // namespace

void read_criterion(RubricReader& reader, const TomlEntry& table) {
    constexpr double most_points = 10'000;
    const TomlFile& toml = reader.toml;
    const std::size_t earlier_errors = toml.diagnostics().count(Severity::error);
    std::vector<std::string> earlier_names;
    for (const Criterion& earlier : reader.rubric.criteria)
        earlier_names.push_back(earlier.name);

    Criterion criterion;
    for (const TomlEntry& entry : toml.entries(table, "[[criterion]]")) {
        if (entry.key == "name")
            criterion.name = toml.text(entry).value_or("");
        else if (entry.key == "points")
            criterion.points = toml.number(entry, 0, most_points).value_or(0);
        else if (entry.key == "hint")
            criterion.hint = toml.text(entry).value_or("");
        else if (entry.key == "needs")
            criterion.needs =
                read_choices(toml, entry, earlier_names, "no criterion above this one is called");
        else if (entry.key == "require")
            criterion.requirements = read_conditions(reader, entry);
        else if (entry.key == "review_if")
            criterion.review_conditions = read_conditions(reader, entry);
        else if (entry.key == "without")
            criterion.forbidden_codes = read_codes(toml, entry);
        else if (entry.key == "show")
            criterion.pictures =
                read_choices(toml, entry, reader.scope.pictures, "[pictures] has no picture");
        else
            toml.unknown_key(entry,
                             {"name", "points", "require", "review_if", "without", "needs", "hint", "show"});
        if (entry.key == "name" && !criterion.name.empty() &&
            std::ranges::count(earlier_names, criterion.name) > 0)
            toml.error(toml.where(*entry.value), "a criterion above already has this name");
    }
    add_measured_pictures(criterion);
    // After a misspelt key, a missing one is the same mistake.
    if (toml.diagnostics().count(Severity::error) == earlier_errors && table.value->is_table())
        check_whole_criterion(reader, table, criterion);
    reader.rubric.criteria.push_back(std::move(criterion));
}

} // namespace glibview::rubric
