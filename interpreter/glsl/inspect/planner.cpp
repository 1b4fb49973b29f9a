#include "glsl/inspect/taps.hpp"

#include "glsl/inspect/value_parts.hpp"
#include "glsl/lower/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// True for a value such as `-1.` or `vec3(0, 1, 0)`, which needs no watch because the text already shows it.
bool is_spelt_out(const Shader& shader, const Expression& value) {
    using enum Expression::Kind;
    const bool is_transparent =
        value.kind == literal || value.kind == unary || value.kind == constructor || value.kind == list;
    return is_transparent && !shader.tokens[value.token].from_macro &&
           std::ranges::all_of(value.operands, [&](Index operand) {
               return is_spelt_out(shader, shader.expressions[operand]);
           });
}

bool discards_outside_main(const Shader& shader) {
    return std::ranges::any_of(shader.statements, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::discard && statement.function != shader.main;
    });
}

/// For each statement, whether it can start without what follows it running.
std::vector<bool> find_exits(const Shader& shader, bool callee_discards) {
    using enum Statement::Kind;
    std::vector<bool> exits;
    for (const Statement& statement : shader.statements) {
        const Statement::Kind kind = statement.kind;
        exits.push_back(callee_discards || kind == return_ || kind == discard || kind == jump ||
                        kind == unparsed ||
                        std::ranges::any_of(statement.children, [&](Index child) { return exits[child]; }));
    }
    return exits;
}

/// Statements that always run together share a counter. `counter_` is that of the place being visited, or
/// none if the code before it may have left.
class Planner {
public:
    Planner(const Shader& shader, int input_vertices, TokenEdits& edits)
        : shader_(shader), input_vertices_(input_vertices), edits_(edits),
          callee_discards_(discards_outside_main(shader)), exits_(find_exits(shader, callee_discards_)) {}

    InstrumentationPlan run() {
        plan_.stage = shader_.stage;
        plan_.file = shader_.files[0];
        watch_globals();
        for (function_ = 0; function_ < shader_.functions.size(); ++function_) {
            if (shader_.functions[function_].body != none)
                visit_function(shader_.functions[function_]);
        }
        function_ = none;
        std::string last = new_counter();
        plan_.finished = counter_;
        if (!edits_.color.empty())
            last += tap({.kind = Watch::Kind::color, .type = {BaseType::float_, 4}}, edits_.color) + ";";
        edits_.after_main.push_back(last);
        return std::move(plan_);
    }

private:
    std::string new_counter() {
        counter_ = plan_.words++;
        plan_.counters.push_back(counter_);
        return fmt::format(" {}(); ", counter_function(counter_));
    }

    void mark(TokenRange range, bool is_enclosing_block = false) {
        plan_.coverage_regions.push_back({shader_.where(range), counter_, is_enclosing_block});
    }

    /// Returns the function that records the value.
    std::string add_watch(Watch watch) {
        watch.is_outer = function_ == none || function_ == shader_.main;
        if (const Variable* variable = watch.variable == none ? nullptr : &shader_.variables[watch.variable])
            watch.is_uniform = variable->storage == Storage::uniform || variable->is_constant;
        watch.counts_itself = watch.counts_itself || callee_discards_ || watch.kind == Watch::Kind::emitted;
        watch.counter = watch.counts_itself ? plan_.words++ : counter_;
        watch.first_word = plan_.words;
        plan_.words += watch.words();
        plan_.watches.push_back(std::move(watch));
        return tap_function(size_of(plan_.watches) - 1);
    }

    std::string tap(Watch watch, const std::string& code) {
        return fmt::format(" {}({})", add_watch(std::move(watch)), code);
    }

    std::string tap_parts(const ValuePart& whole, Index variable, Index token, char separator = ';') {
        std::string code;
        for (const ValuePart& part : numeric_parts(whole))
            code += tap({Watch::Kind::variable, part.name, part.type, shader_.where(token), variable},
                        part.code) +
                    separator;
        return code;
    }

    std::string tap_variable(Index index, Index token, char separator = ';') {
        const Variable& variable = shader_.variables[index];
        Type type = variable.type;
        if (variable.storage == Storage::input && type.array_size < 0)
            type.array_size = input_vertices_;
        return tap_parts({std::string(variable.name), edits_.names[index], type}, index, token, separator);
    }

    /// Records the variables that a statement's own clauses assign.
    std::string tap_assigned(const Statement& statement, char separator = ';') {
        std::string code;
        for (const Index index : statement.assigned) {
            const Variable& variable = shader_.variables[index];
            const bool is_declared =
                statement.declaration != none && variable.declaration == statement.declaration;
            const auto hides = [&](Index other) {
                return other > index && shader_.variables[other].name == variable.name;
            };
            // The rewriter declares only as much of gl_FragData as is used.
            const bool can_be_read =
                is_declared ? variable.initialiser != none : !variable.built_in || is_numeric(variable.type);
            if (can_be_read && std::ranges::none_of(statement.assigned, hides))
                code += tap_variable(index, is_declared ? variable.token : statement.tokens.begin, separator);
        }
        return code;
    }

    void watch_globals() {
        std::string code = new_counter();
        for (Index i = 0; i < shader_.variables.size(); ++i) {
            const Variable& variable = shader_.variables[i];
            const bool is_in_a_block = variable.block != none;
            const bool has_value =
                (variable.storage == Storage::input && (!is_in_a_block || variable.is_read())) ||
                (variable.storage == Storage::uniform && (!is_in_a_block || variable.is_read())) ||
                (variable.storage == Storage::global && variable.initialiser != none &&
                 !is_spelt_out(shader_, shader_.expressions[variable.initialiser]));
            if (has_value && !variable.built_in)
                code += tap_variable(i, variable.token);
        }
        for (const PartReference& mention : built_ins_read(shader_, input_vertices_, edits_))
            code += tap_parts(mention.part, mention.variable, mention.token);
        edits_.before_main.push_back(code);
    }

    void visit_function(const Function& function) {
        const Statement& body = shader_.statements[function.body];
        // A prototype may also follow the definition.
        const Index name = *std::find_if(function.name_tokens.rbegin(), function.name_tokens.rend(),
                                         [&](Index token) { return token < body.tokens.begin; });
        counter_ = none;
        if (!function.is_reachable) {
            mark({name, body.tokens.end});
            return;
        }
        std::string code = new_counter();
        mark({name, body.tokens.begin});
        if (function_ == shader_.main)
            plan_.main = shader_.where(name);
        for (const Index index : function.parameters) {
            const Variable& parameter = shader_.variables[index];
            if (parameter.token != none && parameter.direction != ParameterDirection::out)
                code += tap_variable(index, parameter.token);
        }
        edits_.wrap({body.tokens.begin, body.tokens.begin + 1}, "", code);
        visit(function.body);
    }

    void visit(Index index) {
        using enum Statement::Kind;
        const Statement& statement = shader_.statements[index];
        if (statement.kind == label) {
            edits_.wrap(statement.tokens, "", new_counter());
            mark(statement.tokens);
            return;
        }
        const std::string before = counter_ == none ? new_counter() : "";
        const Index at_start = counter_;
        if (statement.children.empty() && statement.kind != block)
            mark(statement.tokens);
        switch (statement.kind) {
        case block: visit_block(statement); break;
        case if_: visit_branch(statement); break;
        case for_:
        case while_: visit_loop(statement); break;
        case do_: visit_do_loop(statement); break;
        case switch_: visit_switch(statement); break;
        case return_: visit_return(statement); break;
        case discard: intercept_discard(shader_, statement, edits_); break;
        case declaration:
        case expression: visit_assignments(statement); break;
        default: break;
        }
        edits_.wrap(statement.tokens, before, "");
        counter_ = exits_[index] ? none : at_start;
    }

    void visit_block(const Statement& block) {
        mark(block.tokens, true);
        for (const Index child : block.children)
            visit(child);
    }

    /// Instruments the body of a branch or a loop, and puts `opening` at its start.
    void visit_body(Index body, const std::string& opening) {
        visit(body);
        edits_.wrap(shader_.statements[body].tokens, "{" + opening, " }");
    }

    /// The tokens from a statement's keyword to its closing bracket.
    TokenRange heading(const Statement& statement, Index body) const {
        return {statement.tokens.begin, shader_.statements[body].tokens.begin};
    }

    void tap_condition(const Statement& statement, Index keyword) {
        const std::string assigned = tap_assigned(statement, ',');
        const Watch watch{Watch::Kind::condition,
                          std::string(shader_.text(keyword)),
                          {BaseType::boolean},
                          shader_.where(keyword)};
        edits_.wrap(shader_.expressions[statement.expression].tokens, fmt::format("({} = (", held_condition),
                    fmt::format("),{}{})", assigned, tap(watch, held_condition)));
    }

    void visit_branch(const Statement& branch) {
        mark(heading(branch, branch.children[0]));
        tap_condition(branch, branch.tokens.begin);
        visit_body(branch.children[0], new_counter());
        if (branch.children.size() == 1)
            return;
        const std::string opening = new_counter();
        const Index otherwise = shader_.statements[branch.children[0]].tokens.end;
        mark({otherwise, otherwise + 1});
        visit_body(branch.children[1], opening);
    }

    /// The heading shows how often the body ran, and its variables: those that outlast the loop as it leaves
    /// them, and its own as the body last found them.
    void visit_loop(const Statement& loop) {
        const Index body = loop.children.back();
        mark(heading(loop, body));
        Statement clauses = loop;
        std::vector<Index> assigned;
        if (loop.kind == Statement::Kind::for_) {
            const Statement& first = shader_.statements[loop.children[0]];
            assigned.assign(first.assigned.begin(), first.assigned.end());
            std::ranges::copy_if(loop.assigned, std::back_inserter(assigned), [&](Index variable) {
                return std::ranges::count(first.assigned, variable) == 0;
            });
            clauses.assigned = assigned;
            clauses.declaration = first.declaration;
        }
        std::string opening = new_counter();
        mark(heading(loop, body));
        std::vector<Index> own;
        std::string outlasting;
        for (const Index index : clauses.assigned) {
            const Variable& variable = shader_.variables[index];
            if (loop.tokens.contains(variable.token) || !is_numeric(variable.type))
                own.push_back(index);
            else
                outlasting += tap({.name = std::string(variable.name),
                                   .type = variable.type,
                                   .where = shader_.where(loop.tokens.begin),
                                   .variable = index,
                                   .counts_itself = true},
                                  edits_.names[index]) +
                              ";";
        }
        clauses.assigned = own;
        visit_body(body, opening + tap_assigned(clauses) + outlasting);
        edits_.wrap(loop.tokens, "", outlasting);
    }

    void visit_do_loop(const Statement& loop) {
        const Index body = loop.children[0];
        const std::string opening = new_counter();
        mark(heading(loop, body));
        visit_body(body, opening);

        // `continue` also leads to the condition, so that counts for itself.
        new_counter();
        const Index keyword = shader_.statements[body].tokens.end;
        mark({keyword, loop.tokens.end});
        tap_condition(loop, keyword);
        edits_.wrap(shader_.expressions[loop.expression].tokens,
                    fmt::format("({}(), ", counter_function(counter_)), ")");
    }

    void visit_switch(const Statement& statement) {
        mark(heading(statement, statement.children[0]));
        const Expression& selector = shader_.expressions[statement.expression];
        tap_through({Watch::Kind::condition, "switch", selector.type, shader_.where(statement.tokens.begin)},
                    selector);
        visit(statement.children[0]);
    }

    void visit_return(const Statement& statement) {
        if (statement.expression != none)
            tap_through({Watch::Kind::result, "return", shader_.functions[function_].signature.result,
                         shader_.where(statement.tokens.begin)},
                        shader_.expressions[statement.expression]);
    }

    void tap_through(Watch watch, const Expression& value) {
        if (is_numeric(watch.type))
            edits_.wrap(value.tokens, fmt::format(" {}((", add_watch(std::move(watch))), "))");
    }

    void visit_assignments(const Statement& statement) {
        std::string after;
        const Expression* write = statement.kind == Statement::Kind::expression
                                      ? &shader_.expressions[statement.expression]
                                      : nullptr;
        if (write && write->calls("EmitVertex"))
            tap_emitted(statement);
        std::vector<Index> others(statement.assigned.begin(), statement.assigned.end());
        if (write)
            tap_parts_written(*write, others);
        for (const Index index : statement.declaration == none
                                     ? Indices()
                                     : shader_.declarations[statement.declaration].variables) {
            if (index != none && shader_.variables[index].initialiser != none)
                tap_parts_written(shader_.expressions[shader_.variables[index].initialiser], others);
        }
        if (const Expression* target = write && !is_numeric(write->type) ? part_written(*write) : nullptr) {
            const Index variable = shader_.uses[target->use].variable;
            std::erase(others, variable);
            edits_.wrap(write->tokens, fmt::format(" {{ {} glv_written = (", type_text(write->type)), ")");
            after += tap_parts({shader_.text(target->tokens), "glv_written", write->type}, variable,
                               statement.tokens.begin) +
                     " }";
        }
        Statement rest = statement;
        rest.assigned = others;
        after += tap_assigned(rest);
        edits_.wrap(statement.tokens, "", after);
    }

    /// Records each numeric member or element that the expression writes, at any depth, and removes its
    /// variable from `wholes`.
    void tap_parts_written(const Expression& expression, std::vector<Index>& wholes) {
        const Expression* target = is_numeric(expression.type) ? part_written(expression) : nullptr;
        for (const Index operand : expression.operands)
            tap_parts_written(shader_.expressions[operand], wholes);
        if (target == nullptr)
            return;
        const bool is_postfix =
            expression.kind == Expression::Kind::increment && expression.token > target->tokens.begin;
        const Index variable = shader_.uses[target->use].variable;
        std::erase(wholes, variable);
        tap_through({.name = shader_.text(target->tokens),
                     .type = expression.type,
                     .where = shader_.where(target->tokens.begin),
                     .variable = variable,
                     .counts_itself = true,
                     .step = !is_postfix                                        ? 0
                             : shader_.kind(expression.token) == tok::plus_plus ? 1
                                                                                : -1},
                    expression);
    }

    void tap_emitted(const Statement& emit) {
        std::string code;
        for (const PartReference& output : outputs_written(shader_, edits_))
            code += tap({Watch::Kind::emitted, output.part.name, output.part.type,
                         shader_.where(emit.tokens.begin)},
                        output.part.code) +
                    ";";
        edits_.wrap(emit.tokens, code, "");
    }

    /// `taps[i]` in `taps[i] = x`, if that is part of an array or a structure,
    /// which may be too large to show.
    const Expression* part_written(const Expression& write) const {
        if (write.kind != Expression::Kind::assignment && write.kind != Expression::Kind::increment)
            return nullptr;
        const Expression& target = shader_.expressions[write.operands[0]];
        const bool has_named_type =
            is_numeric(write.type) || (structure_of(write.type) && write.type.array_size == 0);
        if (target.use == none || target.kind == Expression::Kind::name || !has_named_type)
            return nullptr;
        return is_numeric(shader_.variables[shader_.uses[target.use].variable].type) ? nullptr : &target;
    }

    const Shader& shader_;
    int input_vertices_;
    TokenEdits& edits_;
    /// True if a function other than main() discards, so that any expression may fail to finish.
    bool callee_discards_;
    std::vector<bool> exits_;
    InstrumentationPlan plan_;
    Index function_ = none;
    Index counter_ = none;
};

} // namespace

InstrumentationPlan place_taps(const Shader& shader, int input_vertices, TokenEdits& edits) {
    return Planner(shader, input_vertices, edits).run();
}

} // namespace glibview::glsl
