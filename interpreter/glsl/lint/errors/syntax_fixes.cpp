#include "glsl/lint/errors/syntax_fixes.hpp"

#include "base/text.hpp"
#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

namespace glibview::glsl {
namespace {

/// The tokens of an operand such as `-lights[1].color` or `(a + b)`. The range is empty if there is none.
TokenRange operand_at(const Shader& shader, Index first) {
    Index next = shader.kind(first) == tok::minus ? first + 1 : first;
    if (shader.tokens[next].is_word() || shader.kind(next) == tok::number)
        ++next;
    else if (shader.kind(next) != tok::left_paren)
        return {};
    while (true) {
        if (shader.kind(next) == tok::dot && shader.tokens[next + 1].is_word())
            next += 2;
        else if (shader.kind(next) != tok::left_paren && shader.kind(next) != tok::left_bracket)
            return {first, next};
        else if (const Index close = closing_bracket(shader, next); close != none)
            next = close + 1;
        else
            return {};
    }
}

/// The longest expression that ends just before `token` and has no operator outside brackets, or null.
const Expression* operand_before(const Shader& shader, Index token) {
    const Expression* longest = nullptr;
    for (const Expression& expression : shader.expressions) {
        if (expression.tokens.end == token && !needs_brackets(expression) &&
            expression.kind != Expression::Kind::unary && expression.kind != Expression::Kind::invalid)
            longest = &expression;
    }
    return longest;
}

/// Puts brackets round the condition of `if x > 0. {`. Without the '{', the condition's end is not known.
Fixes condition_brackets_fix(const Shader& shader, Index keyword) {
    Index end = keyword + 1;
    int depth = 0;
    for (; shader.kind(end) != tok::end && !tok::statement_ends.contains(shader.kind(end)); ++end)
        depth += static_cast<int>(shader.kind(end) == tok::left_paren) -
                 static_cast<int>(shader.kind(end) == tok::right_paren);
    if (depth < 0)
        return prepend_fix(shader, keyword + 1, "(");
    if (shader.kind(end) != tok::left_brace)
        return {};
    return pattern_fix(shader, {keyword + 1, end}, "({0})", {keyword + 1, end});
}

} // namespace

Fixes missing_symbol_fix(const Shader& shader, Index after, tok::Kind symbol) {
    if (symbol == tok::left_paren)
        return condition_brackets_fix(shader, after);
    return append_fix(shader, after, symbol == tok::left_brace ? " {" : std::string(tok::spellings[symbol]));
}

Fixes lone_else_fix(const Shader& shader, Index else_token) {
    Index keyword = else_token;
    while (keyword > 0 && shader.kind(keyword) != tok::kw_if)
        --keyword;
    const Index close = shader.kind(keyword) == tok::kw_if ? closing_bracket(shader, keyword + 1) : none;
    if (close >= else_token || shader.kind(close + 1) != tok::semicolon ||
        shader.kind(close + 2) != tok::left_brace || closing_bracket(shader, close + 2) != else_token - 1)
        return {};
    return FixBuilder(shader, "Remove the ';' after 'if (...)'").replace(one_token(close + 1), "").build();
}

Fixes cast_fix(const Shader& shader, Index operand) {
    const TokenRange value = operand_at(shader, operand);
    return pattern_fix(shader, {operand - 3, value.end}, std::string(shader.text(operand - 2)) + "({0})",
                       value);
}

Fixes double_star_fix(const Shader& shader, Index second_star) {
    const Expression* base = operand_before(shader, second_star - 1);
    const TokenRange exponent = operand_at(shader, second_star + 1);
    return base ? pattern_fix(shader, {base->tokens.begin, exponent.end}, "pow({0}, {1})", base->tokens,
                              exponent)
                : Fixes();
}

Fixes reference_fix(const Shader& shader, Index ampersand) {
    const bool is_parameter =
        ampersand >= 2 && tok::Set{tok::left_paren, tok::comma}.contains(shader.kind(ampersand - 2));
    if (!is_parameter || !shader.tokens[ampersand + 1].is_word())
        return {};
    return replace_fix(shader, {ampersand - 1, ampersand + 2},
                       fmt::format("inout {} {}", shader.text(ampersand - 1), shader.text(ampersand + 1)));
}

Fixes assigned_list_fix(const Shader& shader, Index brace) {
    const Expression* target = operand_before(shader, brace - 1);
    const Index close = closing_bracket(shader, brace);
    if (!target || target->type.base == BaseType::unknown || close == none)
        return {};
    return pattern_fix(shader, {brace, close + 1}, to_string(target->type) + "({0})", {brace + 1, close});
}

Fixes for_commas_fix(const Shader& shader, Index for_token) {
    const Index close = closing_bracket(shader, for_token + 1);
    if (close == none)
        return {};
    FixBuilder fix(shader, "Write ';' between the parts");
    int separators = 0;
    for (Index token = for_token + 2; token < close; ++token) {
        const tok::Kind kind = shader.kind(token);
        if (kind == tok::left_paren)
            token = std::min(closing_bracket(shader, token), close);
        else if (kind == tok::comma)
            fix.replace(one_token(token), ";");
        separators += kind == tok::comma || kind == tok::semicolon ? 1 : 0;
    }
    return separators == 2 ? fix.build() : Fixes();
}

Fixes direct_initialiser_fix(const Shader& shader, Index name) {
    const Index close = closing_bracket(shader, name + 1);
    if (close == none || close == name + 2 || shader.kind(close + 1) != tok::semicolon ||
        shader.text(name - 1) == "void")
        return {};
    return append_fix(shader, name, fmt::format(" = {}", shader.text(name - 1)));
}

Hint macro_definition_hint(const Shader& shader, Index token) {
    const auto macro = shader.macro_names.find(shader.where(token).text());
    if (macro == shader.macro_names.end() || macro->second.from_macro)
        return {};
    const Location name = shader.where(macro->second);
    Hint hint("", {}, {{name, "the macro is defined here"}});
    const std::string_view text = name.file->text();
    std::string_view body = text.substr(name.end().offset);
    body = body.substr(0, body.find_first_of("\r\n"));
    body = trimmed(body.substr(0, std::min(body.find("//"), body.find("/*"))));
    const auto offset = static_cast<std::size_t>(body.data() - text.data());
    if (shader.kind(token) == tok::semicolon && body.ends_with(';'))
        hint.fixes = {removal({name.file, offset + body.size() - 1, 1})};
    else if (shader.kind(token) == tok::equal && body.starts_with('='))
        hint.fixes = {removal({name.file, offset, 1})};
    return hint;
}

} // namespace glibview::glsl
