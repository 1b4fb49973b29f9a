#include "glsl/lint/spaces/guesses.hpp"

#include "glsl/lint/fixes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl::spaces {
namespace {

using Kind = Expression::Kind;

/// What a rewrite may use without the shader having it. Each name comes with its declaration.
constexpr auto declarable = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"uModelMatrix", "uniform mat4 uModelMatrix;"},
    {"uViewMatrix", "uniform mat4 uViewMatrix;"},
    {"uModelViewMatrix", "uniform mat4 uModelViewMatrix;"},
    {"uProjectionMatrix", "uniform mat4 uProjectionMatrix;"},
    {"uModelViewProjectionMatrix", "uniform mat4 uModelViewProjectionMatrix;"},
    {"uNormalMatrix", "uniform mat3 uNormalMatrix;"},
    {"tangentFrame", "mat3 tangentFrame(vec3 n, vec3 p, vec2 st) { n = normalize(n); "
                     "vec3 t = cross(dFdy(p), n) * dFdx(st.s) + cross(n, dFdx(p)) * dFdy(st.s); "
                     "t = normalize(t); return mat3(t, cross(n, t), n); }"},
});

bool needs_brackets(const Shader& shader, const Expression& place, Rewrite::Form form) {
    if (place.parent == none || form == Rewrite::Form::primary)
        return false;
    const Expression& parent = shader.expressions[place.parent];
    const tok::Kind symbol = shader.kind(parent.token);
    const bool is_first = &shader.operand(parent, 0) == &place;
    if (parent.kind != Kind::binary)
        return is_first &&
               (parent.kind == Kind::member || parent.kind == Kind::index || parent.kind == Kind::unary);
    // Products of matrices may be grouped in any way, but a vector's product with a vector may not.
    const bool multiplies_matrix = symbol == tok::star && is_matrix(shader.operand(parent, 0).type);
    if (form == Rewrite::Form::product)
        return !is_first && !multiplies_matrix && (symbol == tok::star || symbol == tok::slash);
    return !is_first || (symbol != tok::plus && symbol != tok::minus);
}

std::string replacement_text(const SpaceContext& context, const Rewrite& rewrite) {
    const Shader& shader = context.shader(rewrite.at);
    const Expression& place = context.expression(rewrite.at);
    if (place.kind == Kind::assignment)
        return fmt::format("{} = {}", shader.where(shader.operand(place, 0).tokens).text(), rewrite.text);
    return needs_brackets(shader, place, rewrite.form) ? fmt::format("({})", rewrite.text) : rewrite.text;
}

} // namespace

bool is_rewritable(const SpaceContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (value.expression == none || value.op == Op::write || value.op == Op::insert ||
        context.program.source.is_supplied[value.stage])
        return false;
    const Shader& shader = context.shader(id);
    const Expression& expression = context.expression(id);
    return expression.use == none || !shader.uses[expression.use].writes;
}

std::vector<Fix> fix_for(const SpaceContext& context, const Rewrite& rewrite) {
    if (rewrite.text.empty() || !is_rewritable(context, rewrite.at))
        return {};
    const Shader& shader = context.shader(rewrite.at);
    const TokenRange tokens = context.expression(rewrite.at).tokens;
    const std::string text = replacement_text(context, rewrite);
    FixBuilder fix(shader, fmt::format("Write '{}'", text));
    fix.replace(tokens, text);
    for (const auto& [name, declaration] : declarable) {
        const bool is_known = std::ranges::count(shader.variables, name, &Variable::name) > 0 ||
                              std::ranges::count(shader.functions, name, &Function::name) > 0 ||
                              (context.program.source.gstap && !built_in_aliased_by(name).empty());
        const std::size_t at = text.find(name);
        if (!is_known && at != std::string::npos &&
            context.where(rewrite.at).text().find(name) == std::string::npos)
            fix.declare_above(tokens.begin, declaration);
    }
    return fix.build();
}

void GuessList::add(const Code& code, const Rewrite& rewrite, const std::string& problem, Severity severity) {
    std::vector<Fix> fixes = fix_for(context_, rewrite);
    if (fixes.empty())
        return;
    const std::vector<TextEdit>& edits = fixes[0].edits;
    std::string advice = fmt::format("write '{}'", edits[0].text);
    if (context_.graph[rewrite.at].op == Op::literal ||
        edits[0].where.text().find(edits[0].text) != std::string::npos)
        advice += " in place of " + context_.quoted(rewrite.at);
    for (const TextEdit& declaration : std::span(edits).subspan(1))
        advice += fmt::format(", and add '{}' above the function",
                              declaration.text.substr(0, declaration.text.find_last_of(";}") + 1));
    Diagnostic guess{problem + "; " + advice, edits[0].where, code, severity, related_, std::move(fixes)};
    std::erase_if(guess.related, [&](const RelatedPlace& place) {
        return place.where.file == guess.where.file && place.where.line() == guess.where.line();
    });
    guesses_.push_back(std::move(guess));
}

std::string xyz_text(const SpaceContext& context, ValueId vector) {
    const Value& value = context.graph[vector];
    if (value.width() == 3)
        return operand_text(context, vector);
    const bool is_extended = value.op == Op::shuffle && value.operands.size() == 2 &&
                             context.graph[value.operands[0]].width() == 3;
    return is_extended ? operand_text(context, value.operands[0]) : operand_text(context, vector) + ".xyz";
}

Rewrite rewrite_as_vec3(const SpaceContext& context, ValueId product, const std::string& xyz,
                        std::string_view w) {
    if (context.graph[product].width() == 3)
        return {product, xyz, Rewrite::Form::product};
    for (const ValueId user : context.users[product]) {
        if (context.graph[user].op == Op::shuffle && context.graph[user].width() == 3 &&
            flow::copied_from(context.graph, user) == product)
            return {user, xyz, Rewrite::Form::product};
    }
    return {product, fmt::format("vec4({}, {})", xyz, w)};
}

} // namespace glibview::glsl::spaces
