#include "scene/expression_nodes.hpp"

#include "glib/expression_tokens.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview::scene {
namespace {

/// The operands that decide a node's value.
std::vector<ExprNodeIndex> sources_of(const ExprNode& term,
                                      const std::function<float(ExprNodeIndex)>& value_of) {
    if (term.kind == ExprNode::Kind::output || term.kind == ExprNode::Kind::variable)
        return {term.operands[0]};
    if (term.kind != ExprNode::Kind::operation)
        return {};
    const glib::Operation& operation = glib::operations()[term.operation];
    if (operation.name == glib::conditional_operator)
        return {term.operands[value_of(term.operands[0]) != 0 ? 1 : 2]};
    return {term.operands.begin(), term.operands.begin() + operation.operands};
}

/// Shows an operation with its operands' values, as in "sqrt(-1)" or "1 / 0".
std::string with_numbers(const ExprNode& term, const std::function<float(ExprNodeIndex)>& value_of) {
    std::vector<float> numbers;
    std::ranges::transform(sources_of(term, value_of), std::back_inserter(numbers), value_of);
    const std::string_view name = glib::operations()[term.operation].name;
    if (glib::starts_name(name))
        return fmt::format("{}({:g})", name, fmt::join(numbers, ", "));
    return fmt::format("{:g} {} {:g}", numbers.front(), name, numbers.back());
}

} // namespace

Location place_of(const Scene& scene, const ExprNode& term) {
    return {scene.source, term.offset, term.length};
}

Failure explain_non_finite(const Scene& scene, ExprNodeIndex index,
                           const std::function<float(ExprNodeIndex)>& value_of) {
    const auto is_non_finite = [&](ExprNodeIndex term) { return !std::isfinite(value_of(term)); };
    for (;;) {
        const std::vector<ExprNodeIndex> sources = sources_of(scene.expressions.nodes[index], value_of);
        const auto non_finite = std::ranges::find_if(sources, is_non_finite);
        if (non_finite == sources.end())
            break;
        index = *non_finite;
    }
    const ExprNode& term = scene.expressions.nodes[index];
    const char* fault = std::isnan(value_of(index)) ? "NaN, not a number" : "infinite";
    return {.message = term.kind == ExprNode::Kind::operation
                           ? fmt::format("this is {}, which is {}", with_numbers(term, value_of), fault)
                           : fmt::format("this is {}", fault),
            .where = place_of(scene, term),
            .code = "not-finite"_code};
}

} // namespace glibview::scene
