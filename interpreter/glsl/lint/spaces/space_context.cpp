#include "glsl/lint/spaces/space_context.hpp"

#include "glsl/syntax/keywords.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::glsl::spaces {
namespace {

/// A walk visits no more values than this, so that all the walks together take linear time.
constexpr std::size_t longest_walk = 200;

bool only_passes_on(const Value& value) {
    return value.is_copy() || value.op == Op::merge || value.op == Op::varying;
}

} // namespace

SpaceContext::SpaceContext(const ShaderProgram& analysed, const flow::SceneFacts& scene_facts)
    : program(analysed), graph(*analysed.data_flow), facts(scene_facts),
      geometry(flow::infer_geometry(graph, facts)), users(graph.values.size()) {
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph[id].live_components == 0)
            continue;
        for (const ValueId operand : graph[id].operands)
            users[operand].push_back(id);
    }
}

bool SpaceContext::calls(ValueId id, std::string_view names) const {
    return graph[id].op == Op::call && is_one_of(graph.function_of(graph[id]), names);
}

Location SpaceContext::where(ValueId id) const {
    const Value& value = graph[id];
    if (value.expression != none)
        return shader(id).where(expression(id).tokens);
    if (value.variable != none && shader(id).variables[value.variable].token != none)
        return shader(id).where(shader(id).variables[value.variable].token);
    if (value.statement != none)
        return shader(id).where(shader(id).statements[value.statement].tokens);
    return value.operands.empty() ? Location{shader(id).files[0]} : where(value.operands[0]);
}

std::string SpaceContext::quoted(ValueId id) const {
    constexpr std::size_t longest_quote = 48;
    const std::string text = text_of(*this, id);
    const bool is_short =
        text.size() <= longest_quote && text.find_first_of("\r\n;") == std::string_view::npos;
    return is_short && !text.empty() ? fmt::format("'{}'", text) : "this";
}

std::vector<ValueId> SpaceContext::upstream(ValueId id, const std::function<bool(ValueId)>& goes_on) const {
    std::set<ValueId, std::greater<>> seen{id};
    for (std::vector<ValueId> pending{id}; !pending.empty() && seen.size() < longest_walk;) {
        const ValueId next = pending.back();
        pending.pop_back();
        if (!goes_on(next))
            continue;
        for (const ValueId operand : graph[next].operands) {
            if (!is_matrix(graph[operand].type) && seen.insert(operand).second)
                pending.push_back(operand);
        }
    }
    return {seen.begin(), seen.end()};
}

bool SpaceContext::carries(ValueId id) const {
    const Value& value = graph[id];
    const bool is_scaled = value.symbol == tok::star || value.symbol == tok::slash;
    return value.width() >= 3 && (only_passes_on(value) || is_scaled || calls(id, "normalize") ||
                                  (value.op == Op::operation && value.operands.size() == 1));
}

std::vector<ValueId> SpaceContext::lineage(ValueId id) const {
    std::vector<ValueId> values = upstream(id, [&](ValueId one) { return carries(one); });
    std::erase_if(values, [&](ValueId one) { return graph[one].width() < 3; });
    return values;
}

std::vector<std::pair<ValueId, ValueId>> SpaceContext::uses_of(ValueId id) const {
    std::vector<std::pair<ValueId, ValueId>> uses;
    std::set<ValueId> seen;
    for (std::vector<ValueId> pending{id}; !pending.empty() && seen.size() < longest_walk;) {
        const ValueId next = pending.back();
        pending.pop_back();
        for (const ValueId user : users[next]) {
            if (!only_passes_on(graph[user]) ||
                graph[user].width() > std::max(graph[id].width(), graph[next].width()))
                uses.emplace_back(user, next);
            else if (seen.insert(user).second)
                pending.push_back(user);
        }
    }
    return uses;
}

bool SpaceContext::shades(ValueId number) const {
    std::set<ValueId> seen;
    for (std::vector<ValueId> pending{number}; !pending.empty() && seen.size() < longest_walk;) {
        const ValueId next = pending.back();
        pending.pop_back();
        for (const ValueId id : users[next]) {
            const Value& user = graph[id];
            const auto is_threshold = [&](ValueId side) {
                return graph[side].components[0].constant.value_or(0) != 0;
            };
            const auto is_next = [&](const Value::Selector& selector) {
                return user.operands[selector.operand] == next;
            };
            // A division by something that varies is probably by the vectors' lengths.
            if (user.symbol == tok::slash && !graph[user.operands[1]].is_uniform())
                continue;
            if (tok::orderings.contains(user.symbol) && std::ranges::any_of(user.operands, is_threshold))
                return true;
            const bool is_color =
                user.width() >= 3 && geometry[id].role == Role::unknown && geometry[id].spaces.empty();
            if (is_color &&
                (!user.is_copy() || std::ranges::all_of(std::span(user.selectors).first(3), is_next)))
                return true;
            if (user.width() < 3 && user.type.base == BaseType::float_ && seen.insert(id).second)
                pending.push_back(id);
        }
    }
    return false;
}

bool SpaceContext::reads_cube_map(ValueId id) const {
    const Value& call = graph[id];
    const OpaqueType* sampler =
        call.op == Op::call && call.operands.size() > 1 ? sampler_of(graph[call.operands[0]].type) : nullptr;
    return sampler && sampler->shape == OpaqueType::Shape::cube;
}

std::string text_of(const SpaceContext& context, ValueId id) {
    // A choice or a function's result has no expression here, so its text is that of its user's operand.
    for (const ValueId user : context.users[id]) {
        const Value& whole = context.graph[user];
        if (whole.op < Op::shuffle || whole.op == Op::insert || whole.op == Op::opaque ||
            whole.operands.size() != context.expression(user).operands.size() ||
            (context.graph[id].expression != none &&
             context.expression(id).caller == context.expression(user).caller))
            continue;
        const auto position = std::ranges::find(whole.operands, id) - whole.operands.begin();
        const Shader& shader = context.shader(user);
        return std::string(shader.where(shader.operand(context.expression(user), position).tokens).text());
    }
    const Value& value = context.graph[id];
    if (value.op == Op::operation && value.operands.size() == 2 &&
        context.expression(id).kind == Expression::Kind::assignment)
        return fmt::format("{} {} {}", text_of(context, value.operands[0]), tok::spellings[value.symbol],
                           operand_text(context, value.operands[1]));
    return std::string(context.where(id).text());
}

std::string operand_text(const SpaceContext& context, ValueId id) {
    const std::string text = text_of(context, id);
    int depth = 0;
    const auto is_loose_operator = [&](char c) {
        depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        return depth == 0 && std::string_view("+-*/?=").find(c) != std::string_view::npos;
    };
    return std::ranges::any_of(text, is_loose_operator) ? fmt::format("({})", text) : text;
}

Conflict& ConflictFinder::add(Rule rule, ValueId at, std::size_t operand, Guesses guesses) {
    const Shader& shader = context->shader(at);
    ConflictKey key{rule, shader.stage, "", 0, operand};
    if (const Index statement = context->graph[at].statement; statement != none) {
        const Function& function = shader.functions[shader.statements[statement].function];
        key = {rule, shader.stage, std::string(function.name), function.body - statement, operand};
    }
    return conflicts.emplace_back(
        Conflict{std::move(key), [shared = context, make = std::move(guesses)] { return make(*shared); }});
}

std::vector<Conflict> find_conflicts(const ShaderProgram& program, const flow::SceneFacts& facts) {
    ConflictFinder finder{std::make_shared<const SpaceContext>(program, facts)};
    const flow::DataFlow& graph = *program.data_flow;
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        const Value& value = graph[id];
        if (value.live_components == 0 || value.op < Op::operation || value.op == Op::opaque ||
            program.source.is_supplied[value.stage])
            continue;
        for (const auto check :
             {check_matrices, check_mixing, check_w, check_division, check_lighting, check_senses})
            check(finder, id);
    }
    for (const flow::Output& output : graph.outputs) {
        if (output.name != "gl_Position" || !graph.shaders[output.stage]->feeds_fragments())
            continue;
        for (const ValueId position : graph[output.value].operands)
            check_position(finder, position);
    }
    std::ranges::stable_sort(finder.conflicts, {}, &Conflict::rule);
    // A function that is called several times has the same conflict in each call.
    std::set<ConflictKey> seen;
    std::vector<Conflict> distinct;
    for (Conflict& conflict : finder.conflicts) {
        if (seen.insert(conflict.key).second)
            distinct.push_back(std::move(conflict));
    }
    return distinct;
}

} // namespace glibview::glsl::spaces
