#include "glsl/semantics/resolver.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

Storage storage_of(const BuiltIn& built_in) {
    using enum BuiltIn::Kind;
    switch (built_in.kind) {
    case core_constant:
    case constant: return Storage::global;
    case uniform: return Storage::uniform;
    case core_input:
    case attribute:
    case fragment_input:
    case geometry_input: return Storage::input;
    default: return Storage::output;
    }
}

} // namespace

std::unique_ptr<Shader> resolve(syntax::Tree tree, scene::Stage stage, bool gstap, Diagnostics& diagnostics) {
    auto shader = std::make_unique<Shader>(Shader{std::move(static_cast<syntax::Parsed&>(tree)), stage});
    if (!shader->is_past_limit)
        Resolver(*shader, tree, gstap, diagnostics).run();
    return shader;
}

void Resolver::run() {
    // References to the elements must stay valid.
    shader_.expressions.reserve(tree_.expressions.size());
    shader_.uses.reserve(
        std::ranges::count(tree_.expressions, Expression::Kind::name, &syntax::Expression::kind));
    shader_.statements.reserve(tree_.statements.size());
    for (const syntax::Statement& statement : tree_.statements)
        shader_.statements.push_back({statement});
    for (const syntax::Declaration& declaration : tree_.declarations)
        shader_.declarations.push_back({declaration});

    const Index end = size_of(shader_.tokens);
    for (const Index global : tree_.globals) {
        note_skipped_code(shader_.declarations[global].tokens.begin);
        resolve_declaration(global, Storage::global);
    }
    note_skipped_code(end);
    close_scope(0, end);
    mark_reachable(shader_, tree_.skipped);
}

void Resolver::close_scope(std::size_t size, Index end) {
    for (; visible_.size() > size; visible_.pop_back()) {
        std::vector<Symbol>& named = symbols_[visible_.back()];
        if (named.back().variable != none)
            shader_.variables[named.back().variable].scope.end = end;
        named.pop_back();
    }
}

void Resolver::make_visible(Index variable, Index token) {
    Variable& declared = shader_.variables[variable];
    const Symbol* earlier = find_symbol(declared.name);
    declared.shadowed_variable = earlier ? earlier->variable : none;
    declared.scope.begin = token;
    make_visible({declared.name, variable});
}

void Resolver::make_visible(const Symbol& symbol) {
    visible_.push_back(symbol.name);
    symbols_[symbol.name].push_back(symbol);
}

const Resolver::Symbol* Resolver::find_symbol(std::string_view name) const {
    const auto found = symbols_.find(name);
    return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.back();
}

Index Resolver::find_variable(Index token) {
    const std::string_view name = shader_.text(token);
    if (const Symbol* symbol = find_symbol(name))
        return symbol->variable;
    const BuiltIn* built_in = find_built_in(name == "gl_FragDepthEXT" ? "gl_FragDepth" : name, shader_.stage);
    if (!built_in && gstap_)
        built_in = find_built_in(built_in_aliased_by(name), shader_.stage);
    return built_in ? mention(*built_in, token) : none;
}

Index Resolver::mention(const BuiltIn& built_in, Index token) {
    const auto [entry, is_new] = shader_.built_ins.try_emplace(built_in.name, size_of(shader_.variables));
    if (is_new) {
        shader_.variables.push_back({.name = built_in.name,
                                     .type = built_in.type,
                                     .storage = storage_of(built_in),
                                     .built_in = &built_in,
                                     .token = token,
                                     .scope = {0, size_of(shader_.tokens)},
                                     .is_constant = storage_of(built_in) == Storage::global});
    }
    return entry->second;
}

Index Resolver::add_use(Index token, Index variable) {
    shader_.uses.push_back({.token = token, .variable = variable, .function = function_});
    return size_of(shader_.uses) - 1;
}

void Resolver::mark_feeding(Index first_use, Index variable) {
    for (VariableUse& use : std::span(shader_.uses).subspan(first_use))
        use.assigned_variable = variable;
}

/// Uses of variables are recorded in skipped code too. They are then rewritten, so the driver either reports
/// the true error, or runs syntax that only it knows.
void Resolver::note_skipped_code(Index end) {
    for (; next_skipped_ < tree_.skipped.size() && tree_.skipped[next_skipped_].end <= end; ++next_skipped_) {
        const TokenRange skipped = tree_.skipped[next_skipped_];
        for (Index token = skipped.begin; token < skipped.end; ++token) {
            const bool is_member = token > 0 && shader_.kind(token - 1) == tok::dot;
            if (const Index variable = is_member ? none : find_variable(token); variable != none)
                mark_perhaps_written(add_use(token, variable));
        }
    }
}

void Resolver::resolve_statement(Index index) {
    Statement& statement = shader_.statements[index];
    statement.function = function_;
    note_skipped_code(statement.tokens.begin);
    // The keyword decides, since a statement with a syntax error has no kind.
    const tok::Kind keyword = shader_.kind(statement.tokens.begin);
    const bool clauses_follow_child = keyword == tok::kw_for || keyword == tok::kw_do;
    const std::size_t scope = visible_.size();
    if (!clauses_follow_child)
        resolve_clauses(statement);
    for (const Index& child : statement.children) {
        const std::size_t inner = visible_.size();
        resolve_statement(child);
        if (keyword == tok::kw_if || keyword == tok::kw_do)
            close_scope(inner, shader_.statements[child].tokens.end);
        if (clauses_follow_child && &child == statement.children.data())
            resolve_clauses(statement);
    }
    note_skipped_code(statement.tokens.end);
    if (!statement.children.empty())
        close_scope(scope, statement.tokens.end);
}

void Resolver::resolve_clauses(Statement& statement) {
    using enum Statement::Kind;
    const Index first_use = size_of(shader_.uses);
    std::vector<Index> assigned;
    if (statement.declaration != none) {
        resolve_declaration(statement.declaration, Storage::local);
        if (const Declaration& own = shader_.declarations[statement.declaration];
            own.kind == Declaration::Kind::variables)
            assigned = own.variables;
    }
    for (const Index clause : {statement.expression, statement.step}) {
        if (clause != none)
            resolve_expression(clause);
    }
    if (statement.expression != none && statement.kind == return_)
        expect(statement.expression, shader_.functions[function_].signature.result, ValueContext::result);
    else if (statement.expression != none && (statement.kind == if_ || statement.is_loop()))
        expect(statement.expression, {BaseType::boolean}, ValueContext::condition);

    std::set<Index> seen(assigned.begin(), assigned.end());
    for (const VariableUse& use : std::span(shader_.uses).subspan(first_use)) {
        if (use.writes && seen.insert(use.variable).second)
            assigned.push_back(use.variable);
    }
    statement.assigned = shader_.store.keep(assigned);
    if (statement.kind == expression && assigned.size() == 1 &&
        shader_.expressions[statement.expression].kind == Expression::Kind::assignment)
        mark_feeding(first_use, assigned[0]);
}

} // namespace glibview::glsl
