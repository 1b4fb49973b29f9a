// The half of the SiteWalker that finds the values of variables.

#include "glsl/instrument/site_walker.hpp"

#include "glsl/lower/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// True for a value such as `-1.` or `vec3(0, 1, 0)`, which the listing leaves out because the text shows it.
bool is_spelt_out(const Shader& shader, const Expression& value) {
    using enum Expression::Kind;
    const bool is_transparent =
        value.kind == literal || value.kind == unary || value.kind == constructor || value.kind == list;
    return is_transparent && !shader.tokens[value.token].from_macro &&
           std::ranges::all_of(value.operands, [&](Index operand) {
               return is_spelt_out(shader, shader.expressions[operand]);
           });
}

bool is_write_only(const Shader& shader, const Variable& variable) {
    return shader.has_qualifier(variable, tok::kw_writeonly) ||
           (variable.block != none &&
            shader.find_qualifier(shader.declarations[variable.block], tok::kw_writeonly) != none);
}

/// `taps[i]` in `taps[i] = x`, if that is part of an array or a structure, which may be too large to show.
const Expression* element_assigned(const Shader& shader, const Expression& write) {
    if (write.kind != Expression::Kind::assignment && write.kind != Expression::Kind::increment)
        return nullptr;
    const Expression& target = shader.operand(write, 0);
    const bool has_named_type =
        is_numeric(write.type) || (structure_of(write.type) && write.type.array_size == 0);
    if (target.use == none || target.kind == Expression::Kind::name || !has_named_type)
        return nullptr;
    return is_numeric(shader.variables[shader.variable_of(target)].type) ? nullptr : &target;
}

/// What `a[i]++` or `a[i]--` stores beyond its own value.
int postfix_step(const Shader& shader, const Expression& write) {
    if (write.kind != Expression::Kind::increment || write.token == write.tokens.begin)
        return 0;
    return shader.kind(write.token) == tok::plus_plus ? 1 : -1;
}

} // namespace

void SiteWalker::tap_through(Site site, Index token, const Expression& value, int step) {
    const Type type = site.type;
    if (is_numeric(type))
        taps_.wrap(add(std::move(site), token), type, value.tokens, step);
}

/// Adds a site for each scalar, vector and matrix in `whole`. `like` gives the rest of their fields.
std::string SiteWalker::tap_parts(const ValuePart& whole, const Site& like, Index token, char separator) {
    constexpr std::size_t most_listed = 16;
    std::string code;
    for (std::size_t count = 0; const ValuePart& part : numeric_parts(whole)) {
        Site site = like;
        site.name = part.name;
        site.type = part.type;
        site.part.path += part.name.substr(whole.name.size());
        site.is_listed = like.is_listed && count++ < most_listed;
        code += taps_.value(add(std::move(site), token), part.type, part.code, separator);
    }
    return code;
}

std::string SiteWalker::tap_variable(Index index, Index token, const Dependencies& dependencies,
                                     char separator) {
    const Variable& variable = shader_.variables[index];
    if (is_write_only(shader_, variable))
        return "";
    Type type = variable.type;
    if (variable.storage == Storage::input && type.array_size < 0)
        type.array_size = options_.input_vertices;
    const bool is_evident = function_ == none && variable.storage == Storage::global &&
                            is_spelt_out(shader_, shader_.expressions[variable.initialiser]);
    return tap_parts({std::string(variable.name), edits_.names[index], type},
                     {.kind = SiteKind::write,
                      .part = {index},
                      .is_listed = !is_evident,
                      .has_path = true,
                      .dependencies = dependencies},
                     token, separator);
}

/// Records the whole of some variables that a statement's own clauses assign.
std::string SiteWalker::tap_assigned(const Statement& statement, Indices variables, char separator) {
    std::string code;
    for (const Index index : variables) {
        const Variable& variable = shader_.variables[index];
        const bool is_declared =
            statement.declaration != none && variable.declaration == statement.declaration;
        if (is_declared)
            table_.variables[index].declared_at = statement_;
        const auto hides = [&](Index other) {
            return other > index && shader_.variables[other].name == variable.name;
        };
        // The rewriter declares only as much of gl_FragData as is used.
        const bool can_be_read =
            is_declared ? variable.initialiser != none : !variable.built_in || is_numeric(variable.type);
        if (!can_be_read || std::ranges::any_of(variables, hides))
            continue;
        code += is_declared ? tap_variable(index, variable.token,
                                           dependencies_of(std::span(&variable.initialiser, 1)), separator)
                            : tap_variable(index, statement.tokens.begin,
                                           dependencies_of(expressions_of(statement)), separator);
    }
    return code;
}

void SiteWalker::tap_globals() {
    std::string code;
    for (Index i = 0; i < shader_.variables.size(); ++i) {
        const Variable& variable = shader_.variables[i];
        const bool is_given = (variable.storage == Storage::input || variable.storage == Storage::uniform) &&
                              (variable.block == none || variable.is_read());
        const bool is_computed = variable.storage == Storage::global && variable.initialiser != none;
        if (variable.built_in || !(is_given || is_computed))
            continue;
        code +=
            tap_variable(i, variable.token,
                         is_computed ? dependencies_of(std::span(&variable.initialiser, 1)) : Dependencies());
    }
    for (const PartReference& mention : built_ins_read(shader_, options_.input_vertices, edits_)) {
        const std::string& name = mention.part.name;
        const VariablePart part{mention.variable,
                                name.substr(std::min(name.find_first_of("[."), name.size()))};
        code += tap_parts(mention.part,
                          {.kind = SiteKind::write, .part = part, .is_listed = true, .has_path = true},
                          mention.token);
    }
    edits_.before_main.push_back(code);
}

/// Adds a site for each call of a user's function, in the order in which the functions start.
void SiteWalker::visit_calls(Index index, bool is_conditional) {
    const Expression& expression = shader_.expressions[index];
    const bool may_skip = expression.kind == Expression::Kind::ternary ||
                          (expression.kind == Expression::Kind::binary &&
                           tok::Set{tok::and_and, tok::or_or}.contains(shader_.kind(expression.token)));
    for (std::size_t i = 0; i < expression.operands.size(); ++i)
        visit_calls(expression.operands[i], is_conditional || (may_skip && i > 0));
    if (expression.function == none)
        return;
    Site call{.kind = SiteKind::call,
              .where = shader_.where(expression.tokens),
              .is_conditional = is_conditional && expression.type.base != BaseType::void_,
              .node = expression.function};
    for (const Index& argument : expression.operands)
        call.arguments.push_back(dependencies_of(std::span(&argument, 1)));
    const Index site = call_sites_[index] = add(std::move(call), expression.token);
    if (const std::string mark = table_.sites[site].is_conditional ? taps_.mark(site, ',') : "";
        !mark.empty())
        edits_.wrap(expression.tokens, "(" + mark, ")");
}

/// A declaration or an expression statement.
void SiteWalker::visit_simple(const Statement& statement) {
    const Index mark = start_statement(SiteKind::statement, statement.tokens);
    const std::vector<Index> expressions = expressions_of(statement);
    const Expression* whole =
        statement.expression == none ? nullptr : &shader_.expressions[statement.expression];
    if (whole != nullptr && whole->calls("EmitVertex")) {
        edits_.wrap(statement.tokens, tap_emitted(statement), "");
        imply(mark, mark + 1);
        return;
    }
    for (const Index expression : expressions)
        visit_calls(expression);
    std::vector<Index> wholes(statement.assigned.begin(), statement.assigned.end());
    std::string after;
    for (const Index expression : expressions)
        after += tap_elements(shader_.expressions[expression], wholes);
    if (const Expression* target =
            whole && !is_numeric(whole->type) ? element_assigned(shader_, *whole) : nullptr) {
        const Index variable = shader_.variable_of(*target);
        std::erase(wholes, variable);
        edits_.wrap(whole->tokens, fmt::format(" {{ {} glv_written = (", type_text(whole->type)), ")");
        after += tap_parts({shader_.text(target->tokens), "glv_written", whole->type},
                           {.kind = SiteKind::write,
                            .part = {variable},
                            .is_listed = true,
                            .dependencies = dependencies_of(expressions)},
                           statement.tokens.begin) +
                 " }";
    }
    const Index first_whole = next_site();
    edits_.wrap(statement.tokens, "", after + tap_assigned(statement, wholes));
    imply(mark, first_whole);
    // The listing has the whole of an array whose element is an `out` argument, but only that element was
    // written.
    const auto elements = std::span(table_.sites).subspan(mark, first_whole - mark);
    for (Site& site : std::span(table_.sites).subspan(first_whole))
        site.has_path = std::ranges::none_of(elements, [&](const Site& element) {
            return element.has_path && element.part.variable == site.part.variable;
        });
}

/// Adds sites for the members and elements that an expression writes, at any depth. The listing shows such a
/// part in place of its variable, which is therefore removed from `wholes`. A debugger must also know which
/// element it was, so each index is kept, and the part is read again after the statement.
std::string SiteWalker::tap_elements(const Expression& expression, std::vector<Index>& wholes) {
    std::string after;
    for (const Index operand : expression.operands)
        after += tap_elements(shader_.expressions[operand], wholes);
    const Expression* assigned = element_assigned(shader_, expression);
    const auto dependencies = [&] {
        const auto self = static_cast<Index>(&expression - shader_.expressions.data());
        return dependencies_of(std::span(&self, 1));
    };
    for (const Index operand : expression.operands) {
        const Expression& target = shader_.expressions[operand];
        if (target.use == none || target.use == expression.use || !shader_.uses[target.use].writes)
            continue;
        const Index variable = shader_.variable_of(target);
        const std::vector<const Expression*> selectors = selectors_of(shader_, target);
        if (selectors.empty())
            continue;
        Site site{
            .kind = SiteKind::write, .part = {variable}, .has_path = true, .dependencies = dependencies()};
        ValuePart part{shader_.text(selectors.back()->tokens), edits_.names[variable],
                       selectors.back()->type};
        for (const Expression* selector : selectors) {
            const auto [path, code] = selector_text(shader_, *selector);
            site.part.path += path;
            if (!code.empty()) {
                part.code += code;
                continue;
            }
            const Expression& index = shader_.operand(*selector, 1);
            site.part.indices.push_back(add({SiteKind::index, "", {BaseType::integer}}, index.tokens.begin));
            part.code += fmt::format("[{}]", taps_.keep_index(site.part.indices.back(), index.tokens));
        }
        const bool is_listed = &target == assigned && is_numeric(target.type);
        const bool is_whole_part = is_listed && &target == selectors.back();
        if (is_listed) {
            Site listed = site;
            listed.name = shader_.text(target.tokens);
            listed.type = target.type;
            listed.is_listed = true;
            listed.has_path = is_whole_part;
            std::erase(wholes, variable);
            tap_through(std::move(listed), target.tokens.begin, expression,
                        postfix_step(shader_, expression));
        }
        if (!is_whole_part && shader_.variables[variable].storage != Storage::buffer)
            after += tap_parts(part, site, target.tokens.begin);
    }
    return after;
}

std::string SiteWalker::tap_emitted(const Statement& emit) {
    std::string code;
    for (const PartReference& output : outputs_written(shader_, edits_))
        code +=
            tap_parts(output.part,
                      {.kind = SiteKind::emitted, .is_listed = true, .dependencies = {{{output.variable}}}},
                      emit.tokens.begin);
    return code;
}

Dependencies SiteWalker::dependencies_of(Indices expressions) const {
    Dependencies found;
    for (const Index expression : expressions)
        add_dependencies(expression, found);
    found.is_copy = expressions.size() == 1 && shader_.expressions[expressions[0]].use != none &&
                    found.reads.size() == 1 && found.calls.empty();
    return found;
}

void SiteWalker::add_dependencies(Index index, Dependencies& found) const {
    const Expression& expression = shader_.expressions[index];
    if (const auto call = call_sites_.find(index); call != call_sites_.end()) {
        found.calls.push_back(call->second);
        return;
    }
    if (expression.use == none) {
        for (const Index operand : expression.operands)
            add_dependencies(operand, found);
        return;
    }
    // An `out` argument is listed too, since that tells a debugger which variable the function wrote.
    if (!shader_.uses[expression.use].reads && shader_.expressions[expression.parent].function == none)
        return;
    VariablePart part{shader_.variable_of(expression)};
    for (const Expression* selector : selectors_of(shader_, expression)) {
        const auto [path, code] = selector_text(shader_, *selector);
        if (code.empty()) {
            const Expression& position = shader_.operand(*selector, 1);
            if (position.kind != Expression::Kind::name || position.use == none)
                break;
            part.indices.push_back(shader_.variable_of(position));
        }
        part.path += path;
    }
    const auto is_same = [&](const VariablePart& other) {
        return other.variable == part.variable && other.path == part.path && other.indices == part.indices;
    };
    if (std::ranges::none_of(found.reads, is_same))
        found.reads.push_back(std::move(part));
}

} // namespace glibview::glsl
