#include "glsl/lint/slips/lost_results.hpp"

// Results that are lost because something takes their place: a later assignment, the next iteration of a
// loop, or a second variable of the same name.
namespace glibview::glsl::slips {
namespace {

bool is_constant(const SlipContext& context, ValueId id) {
    const auto is_known = [](const flow::Component& component) { return component.constant.has_value(); };
    return std::ranges::all_of(std::span(context.graph[id].components).first(context.graph[id].width()),
                               is_known);
}

bool is_within(TokenRange inner, TokenRange outer) {
    return inner.begin >= outer.begin && inner.end <= outer.end;
}

bool is_choice(const Statement& statement) {
    return statement.kind == Statement::Kind::if_ || statement.kind == Statement::Kind::switch_;
}

/// Turns `=` into `+=` or the like. It also mends `=+` and `=-`, which are `=` and a sign.
Advice compound(const Shader& shader, const Expression& assignment, std::string_view symbol) {
    const Token& next = shader.tokens[assignment.token + 1];
    const bool is_reversed = !next.has_leading_space && (next.kind == tok::plus || next.kind == tok::minus) &&
                             shader.tokens[assignment.token + 2].has_leading_space;
    Advice advice = rewrite(shader, {assignment.token, assignment.token + (is_reversed ? 2 : 1)},
                            fmt::format("{}=", is_reversed ? next.text : symbol));
    advice.text += is_reversed ? fmt::format(" in place of '={}'", next.text) : " in place of '='";
    return advice;
}

Advice removal_of(const Shader& shader, const Statement& statement) {
    return advice_of(remove_fix(shader, statement.tokens), "remove this statement");
}

/// True if the outer variable is read after the local's scope has ended, or by another stage or function.
bool is_wanted_afterwards(const Shader& shader, const Variable& local) {
    const Variable& outer = shader.variables[local.shadowed_variable];
    const Statement* loop =
        SlipContext::statement_around(shader, local.token, [&](const Statement& statement) {
            return statement.is_loop() && !statement.tokens.contains(outer.token);
        });
    const auto is_later = [&](const VariableUse& use) {
        return use.variable == local.shadowed_variable &&
               (use.token >= local.scope.end || use.function != local.function ||
                (loop && loop->tokens.contains(use.token)));
    };
    const auto next = std::ranges::find_if(shader.uses, is_later);
    if (outer.storage == Storage::output || outer.direction != ParameterDirection::in)
        return true;
    return outer.storage == Storage::global ? outer.is_read() : next != shader.uses.end() && next->reads;
}

/// True if nothing but a constant is ever put into a variable, though it is not declared `const`.
bool is_only_placeholder(const SlipContext& context, const Shader& shader, const Variable& variable) {
    return !variable.is_written() && std::ranges::any_of(context.graph.values, [&](const Value& write) {
        const auto is_plain = [](const flow::Component& part) {
            return part.constant == 0.F || part.constant == 1.F;
        };
        return write.op == Op::write && write.stage == shader.stage &&
               &shader.variables[write.variable] == &variable &&
               std::ranges::all_of(std::span(write.components).first(write.width()), is_plain);
    });
}

/// True if a value differs from one iteration to the next only through the loop's counter.
bool follows_counter(const SlipContext& context, ValueId write, const Statement& loop) {
    const flow::DataFlow& graph = context.graph;
    const Shader& shader = context.shader(write);
    const auto is_of_loop = [&](ValueId id) {
        return graph[id].stage == shader.stage && flow::is_loop_merge(graph, id) &&
               &shader.statements[graph[id].statement] == &loop;
    };
    bool follows = false;
    for (const ValueId id : context.upstream(write, [&](ValueId one) { return !is_of_loop(one); })) {
        if (graph[id].op == Op::merge && graph[id].control != none &&
            graph[graph[id].control].type.base == BaseType::integer)
            follows = true; // An array is indexed.
        if (!is_of_loop(id))
            continue;
        const Value& step = graph[graph[id].operands.back()];
        if (step.type.base == BaseType::float_ && step.statement != graph[id].statement)
            return false;
        follows = true;
    }
    return follows;
}

/// Proposes `s = ds;` in a loop that reads `s` first, and in which `ds` never changes. Returns whether it
/// did.
bool check_lost_step(SlipContext& context, ValueId write, const Expression& assignment,
                     const Statement& loop) {
    const Shader& shader = context.shader(write);
    const Expression& step = shader.operand(assignment, 1);
    if (step.kind != Kind::name || step.use == none ||
        loop.tokens.contains(shader.variables[shader.variable_of(step)].token))
        return false;
    bool is_read_first = false;
    for (const VariableUse& use : shader.uses) {
        const bool is_own = use.variable == context.graph[write].variable;
        if (!loop.tokens.contains(use.token) || assignment.tokens.contains(use.token))
            continue;
        if (use.writes && (is_own || use.variable == shader.variable_of(step)))
            return false;
        is_read_first = is_read_first || (is_own && use.token < assignment.token);
    }
    if (is_read_first)
        context.propose("overwritten-result"_code,
                        fmt::format("each turn of the loop gives '{}' the same value, so it never moves on",
                                    variable_of(context, write).name),
                        compound(shader, assignment, "+"),
                        {{shader.where(loop.tokens.begin), "the loop starts here"}}, context.where(write));
    return is_read_first;
}

/// True if the variable of a write is initialised with 1, as a product is.
bool starts_at_one(const SlipContext& context, ValueId write) {
    const auto first = std::ranges::find_if(context.graph.values, [&](const Value& other) {
        return other.op == Op::write && other.stage == context.graph[write].stage &&
               other.variable == context.graph[write].variable;
    });
    return first->components[0].constant == 1.F;
}

} // namespace

const Expression* assignment_of(const SlipContext& context, ValueId write) {
    if (context.graph[write].expression == none || context.expression(write).parent == none)
        return nullptr;
    const Expression& parent = context.shader(write).expressions[context.expression(write).parent];
    return parent.kind == Kind::assignment ? &parent : nullptr;
}

const Variable& variable_of(const SlipContext& context, ValueId value) {
    return context.shader(value).variables[context.graph[value].variable];
}

void check_shadowing(SlipContext& context, LostControls& controls, std::set<ValueId>& unused) {
    std::map<const Variable*, std::vector<ValueId>> writes;
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        if (context.graph[id].op == Op::write && variable_of(context, id).storage == Storage::local &&
            variable_of(context, id).shadowed_variable != none)
            writes[&variable_of(context, id)].push_back(id);
    }
    for (const auto& [local, of_local] : writes) {
        if (!context.may_search())
            return;
        const Shader& shader = context.shader(of_local[0]);
        const Variable& outer = shader.variables[local->shadowed_variable];
        const bool is_lost =
            std::ranges::none_of(of_local,
                                 [&](ValueId id) { return context.graph[id].live_components != 0; }) ||
            unused.contains(of_local.back());
        const Statement& declaration = shader.statements[context.graph[of_local[0]].statement];
        const bool is_counter =
            SlipContext::statement_around(shader, local->token, [&](const Statement& loop) {
                return loop.kind == Statement::Kind::for_ &&
                       &shader.statements[loop.children[0]] == &declaration;
            }) != nullptr;
        if (outer.type != local->type || outer.is_constant || is_counter ||
            outer.storage == Storage::uniform || outer.storage == Storage::input ||
            !is_wanted_afterwards(shader, *local) ||
            !(is_lost || (outer.storage == Storage::local && is_only_placeholder(context, shader, outer))))
            continue;
        controls.propose(
            of_local, "shadowed-variable"_code,
            fmt::format("this declares a second '{}', and the first one never gets its value", local->name),
            advice_of(remove_type_fix(shader, *local),
                      local->initialiser == none ? "remove this declaration"
                                                 : fmt::format("leave out the '{}'", to_string(local->type))),
            {{outer.built_in ? Location() : shader.where(outer.token),
              fmt::format("the first '{}' is declared here", local->name)}},
            shader.where(local->token));
        for (const ValueId write : of_local)
            unused.erase(write);
    }
}

void check_overwriting_loop(SlipContext& context, ValueId write) {
    const Value& value = context.graph[write];
    const Shader& shader = context.shader(write);
    const Expression* assignment = assignment_of(context, write);
    const Variable& variable = variable_of(context, write);
    if (!assignment || value.builds_on != none || value.type.base != BaseType::float_ ||
        variable.type.array_size != 0 || context.expression(write).kind == Kind::index ||
        !context.may_search())
        return;
    // EmitVertex() takes each iteration's value of an output.
    if (shader.stage == scene::Stage::geometry && variable.storage == Storage::output)
        return;
    const Statement* loop = SlipContext::statement_around(shader, assignment->token, &Statement::is_loop);
    if (!loop || variable.scope.begin > loop->tokens.begin || loop->tokens.contains(variable.token) ||
        !shader.statements[loop->children.back()].tokens.contains(assignment->token))
        return;
    const Statement* choice =
        SlipContext::statement_around(shader, assignment->token, [&](const Statement& statement) {
            return is_choice(statement) && is_within(statement.tokens, loop->tokens);
        });
    if (!choice && check_lost_step(context, write, *assignment, *loop))
        return;
    int added_later = 0;
    for (const VariableUse& use : shader.uses) {
        const bool is_in_loop = loop->tokens.contains(use.token);
        if (use.variable != value.variable || assignment->tokens.contains(use.token) ||
            (!is_in_loop && use.function == context.expression(write).caller))
            continue;
        if (!is_in_loop || use.token < assignment->token || use.assigned_variable != value.variable ||
            !use.reads)
            return;
        ++added_later;
    }
    // A loop that searches keeps one of its values on purpose.
    for (Index token = loop->tokens.begin; token < loop->tokens.end; ++token) {
        if (shader.kind(token) == tok::kw_break || shader.kind(token) == tok::kw_return)
            return;
    }
    const auto is_chosen_by_light = [&](ValueId user) {
        return context.graph[user].control != none && context.is_lit[context.graph[user].control];
    };
    if (choice && (!context.is_lit[write] || std::ranges::none_of(context.users[write], is_chosen_by_light) ||
                   shader.statements[choice->children[0]].children.size() > 3))
        return;
    const bool is_reset = is_constant(context, write);
    if (is_reset ? added_later == 0 || choice : added_later == 0 && !follows_counter(context, write, *loop))
        return;
    const bool is_product = starts_at_one(context, write);
    context.propose(
        "overwritten-result"_code,
        fmt::format("each turn of the loop replaces '{}', so only the last one counts", variable.name),
        is_reset ? removal_of(shader, shader.statements[value.statement])
                 : compound(shader, *assignment, is_product ? "*" : "+"),
        {{shader.where(loop->tokens.begin), "the loop starts here"}}, context.where(write));
}

bool check_overwritten(SlipContext& context, LostControls& controls, ValueId write) {
    const flow::DataFlow& graph = context.graph;
    const Value& lost = graph[write];
    const Shader& shader = context.shader(write);
    ValueId later = write + 1;
    const auto replaces = [&](const Value& other) {
        return other.op == Op::write && other.stage == lost.stage && other.variable == lost.variable &&
               other.type == lost.type && (other.accessed & lost.accessed & other.live_components) != 0;
    };
    while (later < graph.values.size() && !replaces(graph[later]))
        ++later;
    const Expression* assignment = later < graph.values.size() ? assignment_of(context, later) : nullptr;
    if (!assignment || graph[later].builds_on != none || !is_numeric(variable_of(context, write).type))
        return later < graph.values.size() && !assignment;
    const Statement& first = shader.statements[lost.statement];
    const Statement& second = shader.statements[graph[later].statement];
    const auto excludes_first = [&](const Statement& statement) {
        return statement.kind != Statement::Kind::expression && !is_within(first.tokens, statement.tokens);
    };
    if (SlipContext::statement_around(shader, assignment->token, excludes_first))
        return false; // The first value may be a default, which every branch happens to replace.
    const auto is_just_before = [&](const Statement& choice) {
        return choice.kind == Statement::Kind::if_ && choice.children.size() == 1 &&
               choice.tokens.end == second.tokens.begin;
    };
    const bool lacks_else =
        SlipContext::statement_around(shader, first.tokens.begin, is_just_before) != nullptr;
    const bool is_conditional =
        SlipContext::statement_around(shader, first.tokens.begin, [&](const Statement& choice) {
            return is_choice(choice) && !is_within(second.tokens, choice.tokens);
        }) != nullptr;
    // A constant such as 0 or 1 only fills a variable, but 0.2 is ambient light.
    const float filler = lost.components[0].constant.value_or(0);
    const bool is_filler = is_constant(context, write) && (filler <= 0 || filler > 0.5F);
    const bool is_shown = variable_of(context, write).storage == Storage::output &&
                          lost.stage == scene::Stage::fragment && !lost.is_uniform() &&
                          graph[later].is_uniform();
    const bool is_term = !is_conditional && !is_filler && context.is_lit[later] && graph[later].width() != 4;
    const tok::Kind next = shader.kind(assignment->token + 1);
    const bool is_reversed = !is_conditional && next == tok::plus;
    // An offset that takes the place of the value that it was to move leaves nothing of the shape.
    const unsigned forgotten = lost.dependencies & ~graph[later].dependencies;
    const bool is_offset =
        !is_conditional && !context.is_lit[write] && !is_constant(context, later) && !lost.is_uniform() &&
        (graph[later].is_uniform() ||
         (lost.stage != scene::Stage::fragment && (forgotten & flow::dependency::position) != 0));
    if (!controls.has_any(write) && !lacks_else && !is_reversed && !context.is_lit[write] && !is_term &&
        !is_shown && !is_offset && lost.builds_on == none)
        return true;
    const bool is_texel = !context.is_lit[write] && context.geometry[write].is_texel;
    controls.propose(
        {&write, 1}, "overwritten-result"_code,
        fmt::format("this replaces the value that line {} gave '{}', before anything uses it",
                    context.where(write).line(), variable_of(context, write).name),
        lacks_else ? advice_of(prepend_fix(shader, second.tokens.begin, "else "), "put 'else' before it")
        : is_term || is_reversed || is_offset ? compound(shader, *assignment, is_texel ? "*" : "+")
                                              : removal_of(shader, second),
        {{context.where(write), "the value that is lost is made here"}}, context.where(later));
    return true;
}

} // namespace glibview::glsl::slips
