#include "glsl/lint/slips/lost_results.hpp"

// Results that nothing uses, each with a guess at the use that the author has forgotten.
namespace glibview::glsl::slips {
namespace {

/// True if calling the function can do nothing but return a value.
bool is_pure(const Shader& shader, Index function) {
    const auto writes_outside = [&](const VariableUse& use) {
        const Variable& variable = shader.variables[use.variable];
        return use.function == function && use.writes &&
               (variable.storage >= Storage::global || variable.direction != ParameterDirection::in);
    };
    const auto has_effect = [&](const Expression& call) {
        return call.caller == function && call.kind == Kind::call && call.type.base == BaseType::void_;
    };
    return std::ranges::none_of(shader.uses, writes_outside) &&
           std::ranges::none_of(shader.expressions, has_effect);
}

/// For a statement such as `normalize(n);` or `color * 0.5;`, the assignment that was probably meant.
Advice assignment_for(const Shader& shader, const Expression& result) {
    const auto can_take_it = [&](Index operand) {
        const Expression& part = shader.expressions[operand];
        const Storage storage =
            part.use == none ? Storage::input : shader.variables[shader.variable_of(part)].storage;
        return storage != Storage::input && storage != Storage::uniform &&
               (part.type == result.type || shader.kind(result.token) == tok::equal_equal);
    };
    if (result.kind == Kind::binary) {
        const tok::Kind symbol = shader.kind(result.token);
        if (symbol != tok::equal_equal && !tok::arithmetic.contains(symbol))
            return {};
        return can_take_it(result.operands[0])
                   ? rewrite(shader, result.tokens,
                             fmt::format("{{0}} {}= {{1}}",
                                         symbol == tok::equal_equal ? "" : tok::spellings[symbol]),
                             {shader.operand(result, 0).tokens, shader.operand(result, 1).tokens})
                   : Advice();
    }
    const auto target = std::ranges::find_if(shader.uses, [&](const VariableUse& use) {
        return result.tokens.contains(use.token) && use.expression != none && can_take_it(use.expression);
    });
    const bool has_no_effect = result.built_in ? !result.built_in->name.starts_with("atomic") &&
                                                     !result.built_in->name.starts_with("image")
                                               : result.function != none && is_pure(shader, result.function);
    if (result.kind != Kind::call || target == shader.uses.end() || !has_no_effect)
        return {};
    return rewrite(shader, result.tokens, "{0} = {1}",
                   {shader.expressions[target->expression].tokens, result.tokens});
}

void check_idle_statements(SlipContext& context, LostControls& controls) {
    std::set<const Statement*> seen;
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        if (context.graph[id].statement == none)
            continue;
        const Shader& shader = context.shader(id);
        const Statement& statement = shader.statements[context.graph[id].statement];
        if (statement.kind == Statement::Kind::expression && statement.assigned.empty() &&
            seen.insert(&statement).second && context.may_search())
            controls.propose({&id, 1}, "unused-result"_code, "this computes a value and then throws it away",
                             assignment_for(shader, shader.expressions[statement.expression]), {},
                             shader.where(shader.expressions[statement.expression].tokens));
    }
}

/// A guess at what would use a result.
struct MissingUse {
    std::string problem;
    Advice advice;
    Location place; ///< Where the code is wrong.
    RelatedPlace related;
};

RelatedPlace lost_value(const SlipContext& context, ValueId write) {
    return {context.where(write), "the value that is lost is made here"};
}

/// The last value in the write's own function of which `is_wanted` holds, among the live ones. It may be
/// none.
ValueId last_live_value(const SlipContext& context, ValueId write,
                        const std::function<bool(ValueId)>& is_wanted) {
    const Shader& shader = context.shader(write);
    const Index function = shader.statements[context.graph[write].statement].function;
    for (ValueId id = size_of(context.graph.values); id-- > 0;) {
        const Value& value = context.graph[id];
        if (value.stage == shader.stage && value.live_components != 0 && value.expression != none &&
            context.expression(id).caller == function && is_wanted(id))
            return id;
    }
    return none;
}

/// A function changes its parameter, and the caller never sees that.
std::optional<MissingUse> guess_inout(const SlipContext& context, ValueId write) {
    const Variable& variable = variable_of(context, write);
    const Shader& shader = context.shader(write);
    if (variable.storage != Storage::parameter || variable.direction != ParameterDirection::in ||
        shader.functions[variable.function].signature.result.base != BaseType::void_)
        return std::nullopt;
    const Declaration& declaration = shader.declarations[variable.declaration];
    const Fixes fixes = shader.has_qualifier(variable, tok::kw_in)
                            ? qualifier_fix(shader, variable, tok::kw_in, "inout")
                            : prepend_fix(shader, declaration.tokens.begin, "inout ");
    return MissingUse{
        fmt::format("'{}' is only a copy of the argument, and the caller never sees its new value",
                    variable.name),
        advice_of(fixes, "declare the parameter as 'inout'"), shader.where(variable.token),
        lost_value(context, write)};
}

/// A variable is changed after the line that uses it.
std::optional<MissingUse> guess_earlier(const SlipContext& context, ValueId write) {
    const Value& lost = context.graph[write];
    const Shader& shader = context.shader(write);
    const ValueId read = last_live_value(context, write, [&](ValueId id) {
        return id < write && context.graph[id].op == Op::read && context.graph[id].variable == lost.variable;
    });
    if (read == none || !assignment_of(context, write) ||
        (lost.builds_on == none && lost.accessed == lost.all_components()))
        return std::nullopt;
    // The last of a series of steps is often left over, as in a loop that has been written out.
    const auto is_other_step = [&](const Value& other) {
        return other.op == Op::write && other.stage == lost.stage && other.variable == lost.variable &&
               other.live_components != 0 && other.expression != none &&
               (other.accessed & lost.accessed) != 0 && other.builds_on != none;
    };
    if (std::ranges::any_of(context.graph.values, is_other_step) ||
        SlipContext::statement_around(shader, context.expression(write).token, &Statement::is_loop))
        return std::nullopt;
    const TokenRange moved = shader.statements[lost.statement].tokens;
    const Statement* block = SlipContext::statement_around(
        shader, moved.begin, [](const Statement& one) { return one.kind == Statement::Kind::block; });
    if (!block || std::ranges::count(block->children, context.graph[read].statement) == 0 ||
        std::ranges::count(block->children, lost.statement) == 0)
        return std::nullopt;
    FixBuilder fix(shader, "");
    const int line = context.where(read).line();
    fix.insert_line_before(shader.statements[context.graph[read].statement].tokens.begin, fix.quote(moved))
        .remove(moved);
    return MissingUse{fmt::format("'{}' is changed after its last use", variable_of(context, write).name),
                      advice_of(fix.build(), fmt::format("move this line above line {}", line)),
                      context.where(write),
                      {context.where(read), "the last use is here"}};
}

/// A changed copy of a vector is made, and then the original is used.
std::optional<MissingUse> guess_copy(const SlipContext& context, ValueId write) {
    const Variable& copy = variable_of(context, write);
    const Shader& shader = context.shader(write);
    const Value& lost = context.graph[write];
    if (copy.storage != Storage::local || lost.width() < 2 || context.is_lit[write])
        return std::nullopt;
    const auto is_change = [&](ValueId id) {
        return context.graph[id].is_copy() || context.graph[id].op == Op::merge || context.is_arithmetic(id);
    };
    const std::vector<ValueId> sources = context.upstream(write, is_change);
    const auto computes = [&](ValueId id) {
        return context.is_arithmetic(id) || context.graph[id].op == Op::insert;
    };
    const ValueId read = last_live_value(context, write, [&](ValueId id) {
        const Value& value = context.graph[id];
        return id > write && value.op == Op::read && !value.is_uniform() &&
               context.expression(id).kind == Kind::name &&
               copy.scope.contains(context.expression(id).token) &&
               !shader.uses[context.expression(id).use].writes &&
               (value.type == lost.type ||
                (value.width() == 4 && lost.width() == 3 && context.geometry[id].w == 1.F)) &&
               context.geometry[id].role == context.geometry[write].role &&
               std::ranges::count(sources, value.operands[0]) > 0;
    });
    if (read == none || std::ranges::none_of(sources, [&](ValueId id) {
            return id > context.graph[read].operands[0] && computes(id);
        }))
        return std::nullopt;
    const std::string text = context.graph[read].type == lost.type ? std::string(copy.name)
                                                                   : fmt::format("vec4({}, 1.)", copy.name);
    Advice advice = rewrite(shader, context.expression(read).tokens, text);
    advice.text += " in place of " + context.quoted(read);
    return MissingUse{fmt::format("'{}' is a changed copy of this, but it is never used", copy.name), advice,
                      context.where(read), lost_value(context, write)};
}

/// Some light is computed, and left out of the sum.
std::optional<MissingUse> guess_light(const SlipContext& context, ValueId write) {
    const Variable& light = variable_of(context, write);
    const Value& lost = context.graph[write];
    if (light.storage != Storage::local || !context.is_lit[write] || light.type != lost.type ||
        lost.type.base != BaseType::float_ || context.geometry[write].role != flow::Role::unknown)
        return std::nullopt;
    const auto can_take_it = [&](ValueId id) {
        return id > write && light.scope.contains(context.expression(id).token) &&
               context.graph[id].width() >= std::min(lost.width(), 3) &&
               context.graph[id].type.base == BaseType::float_;
    };
    const ValueId sum = last_live_value(context, write, [&](ValueId id) {
        const Value& value = context.graph[id];
        return value.symbol == tok::plus && context.expression(id).kind == Kind::binary && can_take_it(id) &&
               (value.type == lost.type || (lost.width() != 2 && value.width() == 3)) && context.is_lit[id];
    });
    const std::string problem = fmt::format("the light in '{}' is never used", light.name);
    const Shader& shader = context.shader(write);
    if (sum != none)
        return MissingUse{problem,
                          rewrite(shader, context.expression(sum).tokens,
                                  fmt::format("{{0}} + {}{}", light.name,
                                              lost.width() > context.graph[sum].width() ? ".rgb" : "")),
                          context.where(sum), lost_value(context, write)};
    const ValueId color = last_live_value(context, write, [&](ValueId id) {
        return context.graph[id].op == Op::write && context.graph[id].stage == scene::Stage::fragment &&
               variable_of(context, id).storage == Storage::output && can_take_it(id) &&
               context.graph[id].accessed >= rgb_components;
    });
    if (color == none)
        return std::nullopt;
    const bool is_factor = lost.width() == 1 && !context.is_lit[color];
    const std::string code = fmt::format("{}.rgb {}= {}{};", variable_of(context, color).name,
                                         is_factor ? '*' : '+', light.name, lost.width() == 4 ? ".rgb" : "");
    const Index end = shader.statements[context.graph[color].statement].tokens.end - 1;
    return MissingUse{problem,
                      advice_of(FixBuilder(shader, "").insert_line_after(end, code).build(),
                                fmt::format("add '{}' after this", code)),
                      context.where(color), lost_value(context, write)};
}

/// The writes that end a chain of values that never reaches the picture. One stands for each place in the
/// text.
std::set<ValueId> unused_writes(const SlipContext& context, const LostControls& controls) {
    const std::vector<ValueId> unread = flow::unread_writes(context.graph);
    std::set<ValueId> writes(unread.begin(), unread.end());
    // A sum in a loop is read by itself, so only its controls show that it is unused.
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        if (context.graph[id].op == Op::write && context.graph[id].live_components == 0 &&
            controls.has_any(id))
            writes.insert(id);
    }
    std::erase_if(writes, [&](ValueId id) {
        return context.graph[id].statement == none ||
               context.program.source.is_supplied[context.graph[id].stage];
    });
    return writes;
}

} // namespace

void check_lost_results(SlipContext& context) {

    LostControls controls(context);
    std::set<ValueId> unused = unused_writes(context, controls);
    check_shadowing(context, controls, unused);
    check_idle_statements(context, controls);

    for (const ValueId write : unused) {
        if (!context.may_search() || check_overwritten(context, controls, write))
            continue;
        for (const auto guess : {guess_inout, guess_earlier, guess_copy, guess_light}) {
            if (const auto use = guess(context, write)) {
                controls.propose({&write, 1}, "unused-result"_code, use->problem, use->advice, {use->related},
                                 use->place);
                break;
            }
        }
    }
    controls.propose_rest();
    std::set<std::pair<scene::Stage, Index>> seen;
    ValueId loop_end = 0;
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        const Value& value = context.graph[id];
        if (flow::is_loop_merge(context.graph, id))
            loop_end = std::max(loop_end, value.operands.back() + 1);
        if (value.op == Op::write && value.live_components != 0 && id < loop_end &&
            seen.emplace(value.stage, value.expression).second)
            check_overwriting_loop(context, id);
    }
}

} // namespace glibview::glsl::slips
