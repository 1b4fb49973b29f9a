// The half of the SiteWalker that follows the flow of control.

#include "glsl/instrument/site_walker.hpp"

#include "glsl/lower/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

TracedVariable::Kind traced_kind(Storage storage) {
    using enum TracedVariable::Kind;
    constexpr std::array by_storage{local, parameter, global, input, output, uniform, buffer, member};
    return by_storage[static_cast<std::size_t>(storage)];
}

void add_member_names(const Type& type, std::vector<std::string>& names) {
    const TypeDefinition* structure = structure_of(innermost(type));
    for (const StructMember& member :
         structure ? std::span(structure->members) : std::span<const StructMember>()) {
        if (std::ranges::count(names, member.name) == 0) {
            names.emplace_back(member.name);
            add_member_names(member.type, names);
        }
    }
}

bool calls_users_function(const Shader& shader, Index index) {
    const Expression& expression = shader.expressions[index];
    return expression.function != none || std::ranges::any_of(expression.operands, [&](Index operand) {
               return calls_users_function(shader, operand);
           });
}

} // namespace

SiteWalker::SiteWalker(const Shader& shader, const WalkOptions& options, const Sink& sink, TokenEdits& edits)
    : shader_(shader), options_(options), sink_(sink), edits_(edits), taps_(sink, edits) {}

SiteTable SiteWalker::run() && {
    describe_declarations();
    tap_globals();
    for (function_ = 0; function_ < shader_.functions.size(); ++function_) {
        if (shader_.functions[function_].body != none)
            visit_function(shader_.functions[function_]);
    }
    if (shader_.main == none)
        return std::move(table_);
    function_ = shader_.main;
    statement_ = none;
    const Index last = shader_.statements[shader_.functions[function_].body].tokens.end - 1;
    std::string code = taps_.mark(add({SiteKind::end}, last));
    if (shader_.stage == scene::Stage::fragment) {
        const Index color = add({SiteKind::color, "", {BaseType::float_, 4}}, last);
        code += edits_.color.empty() ? "" : taps_.value(color, table_.sites[color].type, edits_.color);
    }
    edits_.after_main.push_back(code);
    return std::move(table_);
}

void SiteWalker::describe_declarations() {
    table_ = {.stage = shader_.stage, .file = shader_.files[0], .main_function = shader_.main};
    for (const Variable& variable : shader_.variables) {
        const Variable* output = output_that_feeds(shader_, variable);
        table_.variables.push_back({std::string(variable.name), to_string(variable.type),
                                    traced_kind(variable.storage), variable.is_constant,
                                    variable.direction != ParameterDirection::in, variable.function,
                                    variable.scope, none, output ? std::string(output->name) : ""});
        add_member_names(variable.type, table_.variables.back().member_names);
    }
    for (const Function& function : shader_.functions)
        table_.functions.push_back({std::string(function.name), function.parameters});
}

Index SiteWalker::add(Site site, Index token) {
    if (!site.where.file)
        site.where = shader_.where(token);
    site.token = token;
    site.function = function_;
    site.statement = statement_;
    site.loop = loop_;
    table_.sites.push_back(std::move(site));
    return next_site() - 1;
}

Index SiteWalker::start_statement(SiteKind kind, TokenRange tokens) {
    statement_ = next_site();
    cover(tokens, statement_);
    return add({.kind = kind, .where = shader_.where(tokens)}, tokens.begin);
}

void SiteWalker::cover(TokenRange tokens, Index site, bool is_enclosing_block) {
    table_.coverage_regions.push_back({shader_.where(tokens), site, is_enclosing_block});
}

void SiteWalker::imply(Index mark, Index follower) {
    table_.sites[mark].is_implied = follower == mark + 1 && follower < next_site();
}

/// The tokens from a statement's keyword to its closing bracket.
TokenRange SiteWalker::heading(const Statement& statement, Index body) const {
    return {statement.tokens.begin, shader_.statements[body].tokens.begin};
}

/// The initialisers and the clauses of a statement, without those of its children.
std::vector<Index> SiteWalker::expressions_of(const Statement& statement) const {
    std::vector<Index> found;
    if (statement.declaration != none) {
        for (const syntax::Declarator& declarator : shader_.declarations[statement.declaration].declarators)
            found.push_back(declarator.initialiser);
    }
    found.insert(found.end(), {statement.expression, statement.step});
    std::erase(found, none);
    return found;
}

void SiteWalker::visit_function(const Function& function) {
    const Statement& body = shader_.statements[function.body];
    // A prototype may also follow the definition.
    const Index name = *std::find_if(function.name_tokens.rbegin(), function.name_tokens.rend(),
                                     [&](Index token) { return token < body.tokens.begin; });
    if (!function.is_reachable) {
        cover({name, body.tokens.end}, none);
        return;
    }
    if (function_ == shader_.main)
        table_.main = shader_.where(name);
    statement_ = none;
    const Index entry = add({SiteKind::entry}, name);
    cover({name, body.tokens.begin}, entry);
    cover(body.tokens, entry, true);
    std::string code = taps_.mark(entry);
    for (const Index index : function.parameters) {
        const Variable& parameter = shader_.variables[index];
        table_.variables[index].declared_at = entry;
        if (parameter.token != none && parameter.direction != ParameterDirection::out)
            code += tap_variable(index, parameter.token);
    }
    edits_.wrap({body.tokens.begin, body.tokens.begin + 1}, "", code);
    for (const Index child : body.children)
        visit(child);
    imply(entry, entry + 1);
    if (const Index last = body.tokens.end - 1; function_ != shader_.main)
        edits_.wrap({last, last + 1}, taps_.mark(add({SiteKind::exit}, last)), "");
}

/// The first site that this adds, apart from operands, is reached exactly when the statement starts.
void SiteWalker::visit(Index index) {
    using enum Statement::Kind;
    const Statement& statement = shader_.statements[index];
    tap_operands(statement);
    const Index first = next_site();
    switch (statement.kind) {
    case label:
        cover(statement.tokens, add({SiteKind::branch}, statement.tokens.begin));
        edits_.wrap(statement.tokens, "", taps_.mark(first));
        return;
    case empty: cover(statement.tokens, add({SiteKind::branch}, statement.tokens.begin)); break;
    case block: visit_block(statement); break;
    case if_: visit_branch(statement); break;
    case for_:
    case while_: visit_loop(statement); break;
    case do_: visit_do_loop(statement); break;
    case switch_: visit_switch(statement); break;
    case return_: visit_return(statement); break;
    case discard: visit_discard(index); break;
    case declaration:
    case expression: visit_simple(statement); break;
    default: start_statement(SiteKind::statement, statement.tokens);
    }
    if (statement.is_loop())
        end_loop_on_request(index);
    edits_.wrap(statement.tokens, taps_.mark(first), "");
}

void SiteWalker::visit_block(const Statement& block) {
    const Index mark = add({SiteKind::branch}, block.tokens.begin);
    cover(block.tokens, mark, true);
    for (const Index child : block.children)
        visit(child);
    imply(mark, mark + 1);
}

/// Instruments the body of a branch or a loop, and puts `opening` at its start.
void SiteWalker::visit_body(Index body, const std::string& opening) {
    visit(body);
    edits_.wrap(shader_.statements[body].tokens, "{" + opening, " }");
}

void SiteWalker::tap_condition(const Statement& statement, Index keyword) {
    const Index mark = statement_;
    const Expression& condition = shader_.expressions[statement.expression];
    visit_calls(statement.expression);
    const Index first_value = next_site();
    const std::string assigned = tap_assigned(statement, statement.assigned, ',');
    const Site site{.kind = SiteKind::condition,
                    .name = std::string(shader_.text(keyword)),
                    .type = {BaseType::boolean},
                    .is_listed = true,
                    .dependencies = dependencies_of(std::span(&statement.expression, 1))};
    if (assigned.empty()) {
        tap_through(site, keyword, condition);
    } else {
        // A global holds the condition while what it assigned is recorded.
        const Index added = add(site, keyword);
        const std::string held = fmt::format("glv_condition{}", added);
        edits_.prelude.push_back(fmt::format("bool {};", held));
        edits_.wrap(condition.tokens, fmt::format("({} = (", held),
                    fmt::format("),{}{}{})", assigned, taps_.value(added, site.type, held, ','), held));
    }
    imply(mark, first_value);
}

void SiteWalker::visit_branch(const Statement& branch) {
    start_statement(SiteKind::statement, heading(branch, branch.children[0]));
    tap_condition(branch, branch.tokens.begin);
    visit_body(branch.children[0]);
    if (branch.children.size() == 1)
        return;
    const Index otherwise = shader_.statements[branch.children[0]].tokens.end;
    cover({otherwise, otherwise + 1}, next_site());
    visit_body(branch.children[1]);
}

/// A clause that calls a function gets a mark, so that the call isn't taken for part of the loop's body.
void SiteWalker::visit_clause(Index clause) {
    if (clause == none || !calls_users_function(shader_, clause))
        return;
    const Expression& expression = shader_.expressions[clause];
    statement_ = next_site();
    add({.kind = SiteKind::clause, .where = shader_.where(expression.tokens)}, expression.tokens.begin);
    // WebGL refuses void beside a comma, so there the mark is left out.
    if (const std::string mark = taps_.mark(statement_, ',');
        !mark.empty() && expression.type.base != BaseType::void_)
        edits_.wrap(expression.tokens, "(" + mark, ")");
    visit_calls(clause);
}

/// The heading shows how often the body ran, and its variables: those that outlast the loop as it leaves
/// them, and its own as the body last found them.
void SiteWalker::visit_loop(const Statement& loop) {
    const Index body = loop.children.back();
    const Index start = start_statement(SiteKind::loop, heading(loop, body));
    const Statement& first = loop.kind == Statement::Kind::for_ ? shader_.statements[loop.children[0]] : loop;
    std::vector<Index> assigned(first.assigned.begin(), first.assigned.end());
    std::ranges::copy_if(loop.assigned, std::back_inserter(assigned),
                         [&](Index variable) { return std::ranges::count(first.assigned, variable) == 0; });
    std::vector<Index> clauses = expressions_of(loop);
    for (const Index expression : &first == &loop ? std::vector<Index>() : expressions_of(first)) {
        visit_calls(expression);
        clauses.push_back(expression);
    }
    if (&first != &loop)
        tap_operands(first);
    const Index outer = std::exchange(loop_, start);
    visit_clause(loop.expression);
    visit_clause(loop.step);

    const Index iteration = start_statement(SiteKind::iteration, heading(loop, body));
    table_.sites[iteration].token = shader_.statements[body].tokens.begin;
    const auto outlasts = [&](Index index) {
        const Variable& variable = shader_.variables[index];
        return !loop.tokens.contains(variable.token) && is_numeric(variable.type);
    };
    const auto own = std::stable_partition(assigned.begin(), assigned.end(), outlasts);
    std::string opening = taps_.mark(iteration);
    const Dependencies dependencies = dependencies_of(clauses);
    for (const Index index : std::span(own, assigned.end())) {
        const Variable& variable = shader_.variables[index];
        const bool is_declared = loop.tokens.contains(variable.token) && !variable.built_in;
        if (is_declared)
            table_.variables[index].declared_at = start;
        if (is_declared || !variable.built_in)
            opening += tap_variable(index, is_declared ? variable.token : loop.tokens.begin, dependencies);
    }
    const Index first_outlasting = next_site();
    std::string outlasting;
    for (const Index index : std::span(assigned.begin(), own))
        outlasting += tap_variable(index, loop.tokens.begin, dependencies);
    const bool starts_with_outlasting = first_outlasting == iteration + 1 && next_site() > first_outlasting;
    visit_body(body, opening + outlasting);
    imply(iteration, starts_with_outlasting ? none : iteration + 1);
    edits_.wrap(loop.tokens, "", outlasting);
    loop_ = outer;
}

void SiteWalker::visit_do_loop(const Statement& loop) {
    const Index body = loop.children[0];
    const Index start = start_statement(SiteKind::loop, heading(loop, body));
    const Index outer = std::exchange(loop_, start);
    const Index iteration = start_statement(SiteKind::iteration, heading(loop, body));
    visit_body(body, taps_.mark(iteration));
    imply(iteration, iteration + 1);

    const Index keyword = shader_.statements[body].tokens.end;
    const Index clause = start_statement(SiteKind::clause, {keyword, loop.tokens.end});
    tap_condition(loop, keyword);
    // The condition's tokens include its brackets, so it needs new ones around its taps.
    edits_.wrap(shader_.expressions[loop.expression].tokens, "(" + taps_.mark(clause, ','), ")");
    loop_ = outer;
}

/// Lets the sink end a long loop once it has what it wants. A short loop is left for the compiler to unroll.
void SiteWalker::end_loop_on_request(Index index) {
    if (sink_.loop_condition.empty())
        return;
    if (!loop_bounds_)
        loop_bounds_.emplace(shader_);
    if (loop_bounds_->is_short(index))
        return;
    // A `break` is the last resort, since ANGLE's Direct3D back end gives 0 for derivatives in such a loop.
    const Statement& loop = shader_.statements[index];
    if (loop.expression != none)
        edits_.wrap(shader_.expressions[loop.expression].tokens, "((", ") && " + sink_.loop_condition + ")");
    else
        edits_.wrap(shader_.statements[loop.children.back()].tokens,
                    fmt::format("{{ if (!({})) break; ", sink_.loop_condition), " }");
}

void SiteWalker::visit_switch(const Statement& statement) {
    const Statement& cases = shader_.statements[statement.children[0]];
    const Index mark = start_statement(SiteKind::statement, heading(statement, statement.children[0]));
    const Expression& selector = shader_.expressions[statement.expression];
    visit_calls(statement.expression);
    const Index value = next_site();
    tap_through({.kind = SiteKind::condition,
                 .name = "switch",
                 .type = selector.type,
                 .is_listed = true,
                 .dependencies = dependencies_of(std::span(&statement.expression, 1))},
                statement.tokens.begin, selector);
    imply(mark, value);
    cover(cases.tokens, mark, true);
    for (const Index child : cases.children)
        visit(child);
}

void SiteWalker::visit_return(const Statement& statement) {
    const Index keyword = statement.tokens.begin;
    const Index mark = start_statement(SiteKind::statement, statement.tokens);
    if (function_ == shader_.main)
        return;
    const Type& type = shader_.functions[function_].signature.result;
    const std::vector<Index> value = expressions_of(statement);
    for (const Index expression : value)
        visit_calls(expression);
    const Index last = next_site();
    if (!value.empty() && is_numeric(type)) {
        tap_through({.kind = SiteKind::result,
                     .name = "return",
                     .type = type,
                     .is_listed = true,
                     .dependencies = dependencies_of(value)},
                    keyword, shader_.expressions[value[0]]);
    } else {
        const std::string exit =
            taps_.mark(add({.kind = SiteKind::exit, .dependencies = dependencies_of(value)}, keyword));
        // The function ends only after the functions that its value calls.
        if (last > mark + 1 && !exit.empty() && innermost(type).base > BaseType::void_) {
            edits_.replace(keyword, fmt::format("{{ {} =", declarator_text(type, "glv_result")));
            edits_.wrap(statement.tokens, "", exit + " return glv_result; }");
        } else {
            edits_.wrap(statement.tokens, exit, "");
        }
    }
    imply(mark, last);
}

void SiteWalker::visit_discard(Index index) {
    const Statement& statement = shader_.statements[index];
    const Index mark = start_statement(SiteKind::statement, statement.tokens);
    const Index discard = add({.kind = SiteKind::discard, .node = index}, statement.tokens.begin);
    imply(mark, discard);
    const std::string test =
        sink_.discard_condition.empty() ? "" : fmt::format(" if ({}) ", sink_.discard_condition);
    edits_.wrap(statement.tokens, "{" + taps_.mark(discard) + test, " }");
}

} // namespace glibview::glsl
