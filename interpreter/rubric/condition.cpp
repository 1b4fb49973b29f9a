#include "rubric/condition.hpp"

#include "base/text.hpp"
#include "rubric/measures/measures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::rubric {
namespace {

using NodeKind = glib::ParsedExprNode::Kind;

/// The functions that a condition has beyond GLIB's own. Those that are measures have no `apply`.
std::span<const glib::Operation> added_functions() {
    static const std::vector<glib::Operation> functions = [] {
        std::vector<glib::Operation> all{
            {"near", 3, [](float x, float y, float most) { return std::abs(x - y) <= most ? 1.F : 0.F; }},
            {"between", 3, [](float x, float low, float high) { return low <= x && x <= high ? 1.F : 0.F; }},
            {"rising", 3, [](float x, float y, float z) { return x < y && y < z ? 1.F : 0.F; }},
            {"falling", 3, [](float x, float y, float z) { return x > y && y > z ? 1.F : 0.F; }},
        };
        for (const Measure& measure : all_measures()) {
            const auto count = static_cast<int>(measure.arguments.size());
            if (measure.arguments.ends_with('r'))
                all.push_back({measure.name, count - 1});
            all.push_back({measure.name, count});
        }
        return all;
    }();
    return functions;
}

const glib::Operation& operation_of(const glib::ParsedExprNode& node) {
    const std::size_t own = glib::operations().size();
    return node.operation < own ? glib::operations()[node.operation]
                                : added_functions()[node.operation - own];
}

bool is_one_of_operations(const glib::ParsedExprNode& node, std::string_view names) {
    return node.kind == NodeKind::operation &&
           std::ranges::count(split(names, " "), operation_of(node).name) > 0;
}

bool is_ordering(const glib::ParsedExprNode& node) {
    return is_one_of_operations(node, "< > <= >=");
}

bool is_true_or_false(const glib::ParsedExprNode& node) {
    return is_ordering(node) || is_one_of_operations(node, "== != && || ^^ ! ?: near between rising falling");
}

Failure unknown_argument(const glib::ParsedExprNode& node, std::string_view noun,
                         std::span<const std::string> known) {
    if (node.kind != NodeKind::name)
        return {fmt::format("the name of a {} must go here", noun), node.where};
    return {.message =
                fmt::format("[{0}s] has no {0} '{1}'{2}", noun, node.name, did_you_mean(node.name, known)),
            .where = node.where,
            .fixes = spelling_fixes(node.where, node.name, known)};
}

Status read_argument(char kind, const glib::ParsedExpression& nodes, const glib::ParsedExprNode& argument,
                     const ConditionScope& scope, MeasureCall& call) {
    const std::string_view name = argument.kind == NodeKind::name ? argument.name : "";
    if (kind == 'p') {
        const auto picture = std::ranges::find(scope.pictures, name);
        if (picture == scope.pictures.end())
            return unknown_argument(argument, "picture", scope.pictures);
        call.pictures.push_back(static_cast<std::size_t>(picture - scope.pictures.begin()));
    } else if (kind == 'r') {
        const auto region = scope.regions.find(name);
        if (region == scope.regions.end()) {
            std::vector<std::string> known;
            for (const auto& [known_name, unused] : scope.regions)
                known.push_back(known_name);
            return unknown_argument(argument, "region", known);
        }
        call.region = region->second;
    } else {
        constexpr float most_components = 16;
        const glib::ParsedExprNode& index = nodes[argument.operands[0]];
        const bool is_component = argument.kind == NodeKind::element && index.kind == NodeKind::number &&
                                  index.value < most_components;
        if (name.empty() && !is_component)
            return Failure{"a shader's variable must go here, as in 'd' or 'normal.z'", argument.where};
        call.variable = argument.name;
        call.component = is_component ? static_cast<std::size_t>(index.value) : 0;
    }
    return {};
}

Status find_measure_calls(Condition& condition, const ConditionScope& scope) {
    const glib::ParsedExpression& nodes = condition.nodes;
    std::vector<bool> is_argument(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].kind != NodeKind::operation || operation_of(nodes[i]).apply != nullptr)
            continue;
        const glib::Operation& operation = operation_of(nodes[i]);
        MeasureCall call{&*std::ranges::find(all_measures(), operation.name, &Measure::name), i};
        for (int place = 0; place < operation.operands; ++place) {
            const std::size_t argument = nodes[i].operands[place];
            is_argument[argument] = true;
            if (Status read =
                    read_argument(call.measure->arguments[place], nodes, nodes[argument], scope, call);
                !read)
                return read;
        }
        condition.calls.push_back(std::move(call));
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!is_argument[i] && (nodes[i].kind == NodeKind::name || nodes[i].kind == NodeKind::element))
            return Failure{fmt::format("'{}' is not a number; a name can only be given to a measure, as in "
                                       "'brightness(picture)'",
                                       nodes[i].name),
                           nodes[i].where};
    }
    return {};
}

/// Finds the conditions that are correct expressions, but that can't mean what their author wanted.
Status check_meaning(const Condition& condition) {
    const glib::ParsedExpression& nodes = condition.nodes;
    for (const glib::ParsedExprNode& node : nodes) {
        if (is_ordering(node) &&
            (is_ordering(nodes[node.operands[0]]) || is_ordering(nodes[node.operands[1]])))
            return Failure{"comparisons can't be chained; join two with '&&', or use 'between(x, low, high)'",
                           node.where};
    }
    if (condition.calls.empty())
        return Failure{"this measures no picture, so it is the same for every student", condition.where};
    if (!is_true_or_false(nodes.back()))
        return Failure{
            "this is a number, and not true or false; compare it with something, as in '... > 0.5'",
            condition.where};
    return {};
}

} // namespace

std::optional<Condition> read_condition(const Location& where, const ConditionScope& scope,
                                        Diagnostics& diagnostics) {
    auto nodes = glib::read_bare_expression(where, added_functions(), diagnostics);
    if (!nodes)
        return std::nullopt;
    Condition condition{where, std::move(*nodes)};
    const Status found = find_measure_calls(condition, scope);
    const Status checked = found ? check_meaning(condition) : found;
    if (checked)
        return condition;
    diagnostics.add(as_error(checked.failure(), "bad-rubric"_code));
    return std::nullopt;
}

std::optional<bool> evaluate_condition(const Condition& condition, std::span<const float> readings) {
    std::vector<float> values;
    auto reading = readings.begin();
    for (const glib::ParsedExprNode& node : condition.nodes) {
        float value = node.value;
        if (node.kind == NodeKind::operation) {
            const auto apply = operation_of(node).apply;
            const auto [x, y, z] = node.operands;
            value = apply != nullptr ? apply(values[x], values[y], values[z]) : *reading++;
        }
        if (std::isnan(value))
            return std::nullopt;
        values.push_back(value);
    }
    return values.back() != 0;
}

} // namespace glibview::rubric
