#include "scene/terms.hpp"

#include "glib/expression_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview {
namespace {

/// The operands that decide a node's value.
std::vector<TermIndex> sources_of(const Term& term, const std::function<float(TermIndex)>& value_of) {
    if (term.kind == Term::Kind::result || term.kind == Term::Kind::variable)
        return {term.operands[0]};
    if (term.kind != Term::Kind::operation)
        return {};
    const glib::Operation& operation = glib::operations()[term.operation];
    if (operation.name == glib::choice_symbol)
        return {term.operands[value_of(term.operands[0]) != 0 ? 1 : 2]};
    return {term.operands.begin(), term.operands.begin() + operation.operands};
}

/// Shows an operation with its operands' values, as in "sqrt(-1)" or "1 / 0".
std::string with_numbers(const Term& term, const std::function<float(TermIndex)>& value_of) {
    std::vector<float> numbers;
    std::ranges::transform(sources_of(term, value_of), std::back_inserter(numbers), value_of);
    const std::string_view name = glib::operations()[term.operation].name;
    if (glib::starts_name(name))
        return fmt::format("{}({:g})", name, fmt::join(numbers, ", "));
    return fmt::format("{:g} {} {:g}", numbers.front(), name, numbers.back());
}

} // namespace

Location place_of(const Scene& scene, const Term& term) {
    return {scene.source, term.offset, term.length};
}

Failure explain_non_finite(const Scene& scene, TermIndex index,
                           const std::function<float(TermIndex)>& value_of) {
    const auto is_non_finite = [&](TermIndex term) { return !std::isfinite(value_of(term)); };
    for (;;) {
        const std::vector<TermIndex> sources = sources_of(scene.motion.terms[index], value_of);
        const auto non_finite = std::ranges::find_if(sources, is_non_finite);
        if (non_finite == sources.end())
            break;
        index = *non_finite;
    }
    const Term& term = scene.motion.terms[index];
    const char* fault = std::isnan(value_of(index)) ? "NaN, not a number" : "infinite";
    return {.message = term.kind == Term::Kind::operation
                           ? fmt::format("this is {}, which is {}", with_numbers(term, value_of), fault)
                           : fmt::format("this is {}", fault),
            .where = place_of(scene, term),
            .code = "not-finite"_code};
}

} // namespace glibview
