#include "scene/builder/compile_expressions.hpp"

#include "base/fix.hpp"
#include "base/text.hpp"
#include "glib/arguments.hpp"
#include "scene/builder/scene_builder.hpp"
#include "scene/expression_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glibview::scene {
namespace {

using glib::ParsedExprNode;

constexpr auto predefined_names = std::to_array<std::string_view>({"Timer", "u_time", "PI"});

ExprNodeIndex add_node(SceneBuilder& builder, ExprNode term, const Location& where) {
    term.offset = static_cast<std::uint32_t>(where.offset);
    term.length = static_cast<std::uint32_t>(where.length);
    builder.scene.expressions.nodes.push_back(term);
    return static_cast<ExprNodeIndex>(builder.scene.expressions.nodes.size() - 1);
}

ExprNodeIndex node_for(SceneBuilder& builder, const glib::Number& number) {
    return number.node ? *number.node
                       : add_node(builder, {.value = static_cast<float>(number.value)}, number.where);
}

/// The Variable that a node names, if that is defined above the node's text. In an object, the text may be
/// far from where it runs.
const VariableSymbol* variable_at(const SceneBuilder& builder, const ParsedExprNode& node) {
    const auto found = builder.names.variables.find(node.name);
    const bool is_above = found != builder.names.variables.end() &&
                          builder.scene.variables()[found->second.index].where.offset < node.where.offset;
    return is_above ? &found->second : nullptr;
}

void report_unknown_name(SceneBuilder& builder, const ParsedExprNode& node) {
    if (builder.names.invalid_variables.contains(node.name) || builder.has_reported(node.where))
        return;
    std::vector<std::string> known(predefined_names.begin(), predefined_names.end());
    for (const LoopCounter& counter : builder.names.counters)
        known.emplace_back(counter.name);
    for (const Parameter& variable : builder.scene.variables()) {
        if (variable.where.offset < node.where.offset)
            known.push_back(variable.name);
    }
    const Location where{node.where.file, node.where.offset, node.name.size()};
    const std::string variable = fmt::format("Variable {} <0 .5 1>", node.name);
    std::string advice = did_you_mean(node.name, known);
    if (advice.empty())
        advice = fmt::format(
            "; an expression knows the Variables above it, such as '{}', loop counters, Timer, u_time and PI",
            variable);
    std::vector<Fix> fixes = spelling_fixes(where, node.name, known);
    // A second Variable of the name would be an error too.
    if (!builder.names.variables.contains(node.name))
        fixes.push_back(line_insertion_above(builder.first_command, variable));
    builder.diagnostics.error("unknown-name"_code, where,
                              fmt::format("unknown name '{}'{}", node.name, advice), fixes);
}

/// Compiles one expression into nodes of the scene's ExpressionGraph,
/// and folds it to a constant if it can't change.
class ExpressionCompiler {
public:
    /// `needed_by` names a command that needs a constant.
    /// If it is empty, the value may change between frames.
    ExpressionCompiler(SceneBuilder& builder, std::string_view needed_by)
        : builder_(builder), nodes_(builder.scene.expressions.nodes), needed_by_(needed_by) {}

    bool compile_expression(glib::Number& number) && {
        const std::size_t size_before = nodes_.size();
        const auto whole = compile_nodes(*number.expression);
        bool is_valid = whole.has_value();
        if (whole) {
            number.value = nodes_[whole->term].value;
            number.node = whole->changes ? std::optional(whole->term) : std::nullopt;
        }
        if (whole && !std::isfinite(number.value)) {
            is_valid = whole->changes; // A changing value may be finite in every frame that is drawn.
            number.value = 0;
            if (!is_valid)
                builder_.report(explain_non_finite(builder_.scene, whole->term,
                                                   [&](ExprNodeIndex term) { return nodes_[term].value; }));
        }
        if (!number.node)
            nodes_.resize(size_before);
        return is_valid;
    }

private:
    struct CompiledNode {
        ExprNodeIndex term = 0;
        bool changes = false;
    };

    std::optional<CompiledNode> compile_nodes(const glib::ParsedExpression& expression) {
        compiled_.reserve(expression.size());
        for (const ParsedExprNode& node : expression) {
            const auto next = node.kind == ParsedExprNode::Kind::number      ? constant(node, node.value)
                              : node.kind == ParsedExprNode::Kind::operation ? operation(node)
                                                                             : named(node);
            if (!next)
                return std::nullopt;
            compiled_.push_back(*next);
        }
        return compiled_.back();
    }

    std::optional<CompiledNode> constant(const ParsedExprNode& node, float value) {
        return CompiledNode{add_node(builder_, {.value = value}, node.where)};
    }

    std::optional<CompiledNode> operation(const ParsedExprNode& node) {
        ExprNode term{ExprNode::Kind::operation, node.operation};
        bool changes = false;
        for (int i = 0; i < glib::operations()[node.operation].operands; ++i) {
            term.operands[i] = compiled_[node.operands[i]].term;
            changes = changes || compiled_[node.operands[i]].changes;
        }
        term.value = apply_operation(term, [&](ExprNodeIndex operand) { return nodes_[operand].value; });
        return CompiledNode{add_node(builder_, term, node.where), changes};
    }

    std::optional<CompiledNode> named(const ParsedExprNode& node) {
        auto& counters = builder_.names.counters;
        const auto counter =
            std::ranges::find(counters.rbegin(), counters.rend(), node.name, &LoopCounter::name);
        const VariableSymbol* variable = counter == counters.rend() ? variable_at(builder_, node) : nullptr;
        if (variable != nullptr)
            return of_variable(node, *variable);
        if (counter == counters.rend() && std::ranges::count(predefined_names, node.name) == 0) {
            report_unknown_name(builder_, node);
            return std::nullopt;
        }
        if (!component_of(node, 1))
            return std::nullopt;
        if (counter != counters.rend()) {
            counter->was_read = true;
            return constant(node, static_cast<float>(counter->value));
        }
        if (node.name == "PI")
            return constant(node, std::numbers::pi_v<float>);
        if (!needed_by_.empty())
            return report_not_constant(node, "follows the clock");
        const ExprNode clock{node.name == "Timer" ? ExprNode::Kind::timer : ExprNode::Kind::seconds};
        return CompiledNode{add_node(builder_, clock, node.where), true};
    }

    std::optional<CompiledNode> of_variable(const ParsedExprNode& node, const VariableSymbol& variable) {
        builder_.scene.programs[0].parameters[variable.index].is_read_by_expression = true;
        const auto component = component_of(node, variable.components);
        if (!component)
            return std::nullopt;
        if (!needed_by_.empty() && !variable.can_be_constant)
            return report_not_constant(node, "can change from frame to frame");
        if (!needed_by_.empty())
            freeze(variable);
        return CompiledNode{variable.first_node + *component, needed_by_.empty()};
    }

    std::optional<ExprNodeIndex> component_of(const ParsedExprNode& node, std::size_t components) {
        const auto refuse = [&](const std::string& message, const std::vector<Fix>& fixes = {}) {
            builder_.diagnostics.error("bad-expression"_code, node.where, message, fixes);
            return std::nullopt;
        };
        if (node.kind == ParsedExprNode::Kind::name)
            return components == 1
                       ? std::optional<ExprNodeIndex>(0)
                       : refuse(
                             fmt::format("'{0}' has several numbers; choose one, as with '{0}.x'", node.name),
                             {insertion_after(node.where, ".x")});
        const CompiledNode& index = compiled_[node.operands[0]];
        const float value = nodes_[index.term].value;
        if (index.changes)
            return refuse(
                "an index takes only what is known when the file is read, such as a loop's counter");
        if (value >= 0 && value < static_cast<float>(components))
            return static_cast<ExprNodeIndex>(value);
        return refuse(fmt::format("'{}' has only {}", node.name, counted(components, "number")));
    }

    std::optional<CompiledNode> report_not_constant(const ParsedExprNode& node, std::string_view cause) {
        builder_.diagnostics.error(
            "not-constant"_code, node.where,
            fmt::format("'{}' {}, but {} takes only what is known when the file is read: numbers, loop "
                        "counters, and Variables that are plain numbers",
                        node.name, cause, needed_by_));
        return std::nullopt;
    }

    /// Freezes a Variable at its present value, with all the Variables that it depends on.
    void freeze(const VariableSymbol& first) {
        for (std::vector<const VariableSymbol*> pending{&first}; !pending.empty();) {
            const VariableSymbol& variable = *pending.back();
            pending.pop_back();
            Parameter& parameter = builder_.scene.programs[0].parameters[variable.index];
            if (parameter.frozen_value)
                continue;
            const auto given = builder_.given.find(variable_key(parameter.name));
            parameter.frozen_value = given != builder_.given.end() ? given->second : parameter.value;
            for (const std::string& source : variable.sources)
                pending.push_back(&builder_.names.variables.at(source));
        }
    }

    SceneBuilder& builder_;
    std::vector<ExprNode>& nodes_;
    std::string_view needed_by_;
    std::vector<CompiledNode> compiled_; ///< One for each syntax node compiled so far.
};

bool compile_expression(SceneBuilder& builder, glib::Number& number, std::string_view needed_by) {
    return !number.expression || ExpressionCompiler(builder, needed_by).compile_expression(number);
}

bool compile_expression(SceneBuilder& builder, glib::WrittenValue& value, std::string_view needed_by) {
    return std::ranges::all_of(
        value.numbers, [&](glib::Number& number) { return compile_expression(builder, number, needed_by); });
}

/// Calls `visit` with each name and element.
template <class Visit>
void for_each_name(std::span<const glib::Number> numbers, const Visit& visit) {
    for (const glib::Number& number : numbers) {
        if (!number.expression)
            continue;
        for (const ParsedExprNode& node : *number.expression) {
            if (!node.name.empty())
                visit(node);
        }
    }
}

} // namespace

bool compile_expressions(SceneBuilder& builder, glib::Command& command) {
    bool is_valid = true;
    for (glib::Number& number : command.numbers) {
        if (!number.expression)
            continue;
        const bool is_dynamic = number.argument->kind == glib::ArgumentKind::dynamic;
        is_valid = compile_expression(builder, number, is_dynamic ? "" : command.spec->name) &&
                   glib::check_argument_range(number, *command.spec, builder.diagnostics) && is_valid;
    }
    for (glib::WrittenValue& value : command.values)
        is_valid = compile_expression(builder, value, command.spec->name) && is_valid;
    for (glib::Assignment& assignment : command.assignments) {
        // A Program goes on with 0 there, so that its shapes cause no more messages.
        if (!compile_expression(builder, assignment.value, assignment.value.bracket == '<' ? "a slider" : ""))
            command.has_error = true;
    }
    return is_valid;
}

std::optional<double> constant_value(SceneBuilder& builder, const glib::Number& number,
                                     std::string_view command) {
    glib::Number copy = number;
    return compile_expression(builder, copy, command) ? std::optional(copy.value) : std::nullopt;
}

ExprNodeIndex add_outputs(SceneBuilder& builder, std::span<const glib::Number> numbers) {
    std::vector<ExprNodeIndex> sources;
    sources.reserve(numbers.size());
    for (const glib::Number& number : numbers)
        sources.push_back(node_for(builder, number));
    const auto first = static_cast<ExprNodeIndex>(builder.scene.expressions.nodes.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
        add_node(builder, {ExprNode::Kind::output, 0, {sources[i]}, static_cast<float>(numbers[i].value)},
                 numbers[i].where);
    return first;
}

FirstOutput add_outputs_if_dynamic(SceneBuilder& builder, std::span<const glib::Number> numbers) {
    const auto changes = [](const glib::Number& number) { return number.node.has_value(); };
    return std::ranges::any_of(numbers, changes) ? FirstOutput(add_outputs(builder, numbers)) : std::nullopt;
}

glib::Number scaled(SceneBuilder& builder, glib::Number number, float factor) {
    number.value = static_cast<float>(number.value) * factor;
    if (!number.node)
        return number;
    const auto times = std::ranges::find(glib::operations(), "*", &glib::Operation::name);
    const ExprNode product{ExprNode::Kind::operation,
                           static_cast<glib::OperationIndex>(times - glib::operations().begin()),
                           {*number.node, add_node(builder, {.value = factor}, number.where)}};
    number.node = add_node(builder, product, number.where);
    return number;
}

void add_variable_to_scope(SceneBuilder& builder, std::span<const glib::Number> numbers) {
    const Parameter& parameter = builder.scene.variables().back();
    VariableSymbol variable{.index = builder.scene.variables().size() - 1,
                            .can_be_constant =
                                parameter.form == ValueForm::number || parameter.form == ValueForm::list};
    for_each_name(numbers, [&](const ParsedExprNode& node) {
        const VariableSymbol* source = variable_at(builder, node);
        if (source != nullptr)
            variable.sources.emplace_back(node.name);
        variable.can_be_constant =
            variable.can_be_constant && (source != nullptr ? source->can_be_constant : node.name == "PI");
    });

    Value value = parameter.value;
    if (parameter.form == ValueForm::color)
        value.resize(4, 1);
    std::vector<ExprNodeIndex> sources;
    sources.reserve(value.size());
    for (ExprNodeIndex i = 0; i < value.size(); ++i)
        sources.push_back(parameter.first_output && i < parameter.value.size()
                              ? *parameter.first_output + i
                              : node_for(builder, {value[i], parameter.where}));
    if (const auto given = builder.given.find(variable_key(parameter.name)); given != builder.given.end())
        std::copy_n(given->second.begin(), std::min(given->second.size(), value.size()), value.begin());

    variable.first_node = static_cast<ExprNodeIndex>(builder.scene.expressions.nodes.size());
    variable.components = value.size();
    for (ExprNodeIndex i = 0; i < value.size(); ++i)
        add_node(builder,
                 {ExprNode::Kind::variable,
                  0,
                  {sources[i], static_cast<ExprNodeIndex>(variable.index), i},
                  static_cast<float>(value[i])},
                 parameter.where);
    builder.names.variables.emplace(parameter.name, std::move(variable));
}

void check_names(SceneBuilder& builder, const glib::Command& command,
                 const std::set<std::string_view>& counters) {
    const auto check = [&](const ParsedExprNode& node) {
        if (const VariableSymbol* variable = variable_at(builder, node))
            builder.scene.programs[0].parameters[variable->index].is_read_by_expression = true;
        else if (!counters.contains(node.name) && std::ranges::count(predefined_names, node.name) == 0)
            report_unknown_name(builder, node);
    };
    for_each_name(command.numbers, check);
    for (const glib::Assignment& assignment : command.assignments)
        for_each_name(assignment.value.numbers, check);
}

} // namespace glibview::scene
