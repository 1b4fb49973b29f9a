// The part of the SiteWalker that looks inside expressions. There are many times more operands than
// statements, so only those that the caller names get a site.

#include "glsl/instrument/site_walker.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Whether the operands of an expression can be wrapped in calls. Some built-in functions need constants or
/// plain variables.
bool has_free_operands(const Expression& whole) {
    using enum Expression::Kind;
    if (whole.kind == length || whole.kind == increment || !whole.is_runtime || whole.use != none)
        return false;
    if (!whole.built_in)
        return whole.kind != call || whole.function != none;
    return std::ranges::none_of(
        std::array{"Offset", "Gather", "interpolateAt", "atomic", "image", "Stream"},
        [&](std::string_view part) { return whole.built_in->name.find(part) != std::string_view::npos; });
}

} // namespace

void SiteWalker::tap_operands(const Statement& statement) {
    if (options_.operands.empty() || statement.kind == Statement::Kind::label)
        return;
    if (statement.declaration == none) {
        for (const Index expression : expressions_of(statement))
            tap_operand(expression);
        return;
    }
    for (const Index index : shader_.declarations[statement.declaration].variables) {
        if (index != none && !shader_.variables[index].is_constant &&
            shader_.variables[index].initialiser != none)
            tap_operand(shader_.variables[index].initialiser);
    }
}

void SiteWalker::tap_operand(Index index) {
    const Expression& whole = shader_.expressions[index];
    const std::size_t count = !has_free_operands(whole)               ? 0
                              : whole.kind == Expression::Kind::index ? 1
                                                                      : whole.operands.size();
    for (const Index operand : whole.operands.first(count)) {
        if (const Index use = shader_.expressions[operand].use; use == none || !shader_.uses[use].writes)
            tap_operand(operand);
    }
    if (is_numeric(whole.type) && whole.type.base != BaseType::double_ &&
        whole.kind != Expression::Kind::list && std::ranges::binary_search(options_.operands, index))
        taps_.wrap_operand(
            add({.kind = SiteKind::operand, .type = {BaseType::float_, 4}, .node = index}, whole.token),
            whole.tokens);
}

} // namespace glibview::glsl
