#include "base/text.hpp"
#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/errors/syntax_fixes.hpp"
#include "glsl/syntax/keywords.hpp"
#include "glsl/syntax/operators.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

bool is_on_new_line(const Shader& shader, Index token) {
    return shader.where(token).line() != shader.where(token - 1).line();
}

bool is_keyword(const Token& word) {
    return tok::keywords_of_all_versions.contains(word.kind) ||
           is_one_of(word.text, "void bool int float vec2 vec3 vec4 mat2 mat3 mat4");
}

ErrorExplanation missing_symbol(const Shader& shader, Index after, tok::Kind symbol) {
    return {after, fmt::format("expected '{}' after '{}'", tok::spellings[symbol], shader.text(after)),
            missing_symbol_fix(shader, after, symbol)};
}

/// The explanation for a word that GLSL spells in another way.
ErrorExplanation respelled(const Shader& shader, Index token, std::string_view spelling) {
    return {token, fmt::format("GLSL writes '{}' as '{}'", shader.text(token), spelling),
            replace_fix(shader, one_token(token), std::string(spelling))};
}

ErrorExplanation lone_else(const Shader& shader, Index token) {
    return {token,
            "this 'else' has no 'if'; look for a ';' after 'if (...)', or for two statements that "
            "need '{ }'",
            lone_else_fix(shader, token)};
}

/// Whether the body of the function that is named at `token` has a `return` with a value.
bool returns_value(const Shader& shader, Index token) {
    for (int depth = 0; token + 1 < shader.tokens.size(); ++token) {
        if (shader.kind(token) == tok::kw_return)
            return shader.kind(token + 1) != tok::semicolon;
        depth += shader.kind(token) == tok::left_brace ? 1 : 0;
        if (shader.kind(token) == tok::right_brace && --depth == 0)
            break;
    }
    return false;
}

ErrorExplanation explain_unknown_type(const Shader& shader, const Declaration& declaration) {
    const Index token = declaration.type_tokens.begin;
    const std::string_view name = shader.text(token);
    if (shader.kind(token) == tok::kw_else)
        return lone_else(shader, token);
    if (declaration.storage == Storage::parameter &&
        tok::Set{tok::comma, tok::right_paren}.contains(shader.kind(token + 1)))
        return {token, fmt::format("the parameter '{0}' has no type; write one, as in 'float {0}'", name),
                prepend_fix(shader, token, "float ")};
    if (declaration.storage == Storage::global && declaration.qualifiers.empty() &&
        (!shader.tokens[token + 1].is_word() || is_keyword(shader.tokens[token]))) {
        if (shader.kind(token + 1) != tok::left_paren || is_keyword(shader.tokens[token]))
            return {token, "only declarations are allowed outside a function; move this into main()"};
        const std::string type = returns_value(shader, token) ? "float " : "void ";
        return {token, fmt::format("a function needs a result type, as in '{}{}(...)'", type, name),
                prepend_fix(shader, token, type)};
    }
    if (tok::Set{tok::equal, tok::semicolon, tok::comma}.contains(shader.kind(token + 1)) &&
        !declaration.qualifiers.empty())
        return {token, fmt::format("'{0}' has no type; write one, as in 'float {0}'", name),
                prepend_fix(shader, token, "float ")};
    if (declaration.storage == Storage::local && declaration.qualifiers.empty() &&
        is_on_new_line(shader, token + 1))
        return missing_symbol(shader, token, tok::semicolon);

    std::vector<std::string> known{"float",     "int",       "bool",        "void",      "vec2",
                                   "vec3",      "vec4",      "mat2",        "mat3",      "mat4",
                                   "sampler2D", "sampler3D", "samplerCube", "uniform",   "const",
                                   "in",        "out",       "varying",     "attribute", "return"};
    for (const auto& mention : shader.structure_mentions)
        known.emplace_back(mention.second.name());
    const Hint foreign = foreign_name_hint(shader, token);
    return {token, fmt::format("'{}' is not a type", name),
            foreign.text.empty() ? spelling_hint(shader, token, name_candidates(known)) : foreign};
}

std::optional<ErrorExplanation> find_unknown_type(const Shader& shader) {
    // An extension may bring types of its own.
    if (!std::ranges::all_of(shader.extensions, is_provided_extension, &Extension::name))
        return std::nullopt;
    for (const Declaration& declaration : shader.declarations) {
        if (declaration.type_name != none && declaration.type.base == BaseType::unknown &&
            shader.find_qualifier(declaration, tok::kw_subroutine) == none)
            return explain_unknown_type(shader, declaration);
    }
    return std::nullopt;
}

std::optional<ErrorExplanation> find_keyword_as_name(const Shader& shader) {
    for (const Variable& variable : shader.variables) {
        if (variable.token == none || !is_keyword(shader.tokens[variable.token]))
            continue;
        const Index token = variable.token;
        const bool starts_declaration = shader.tokens[token + 1].is_word();
        if (starts_declaration && shader.kind(token - 1) == tok::comma)
            return ErrorExplanation{token - 1, "a declaration ends with ';', not ','",
                                    replace_fix(shader, one_token(token - 1), ";")};
        if (starts_declaration && is_on_new_line(shader, token))
            return missing_symbol(shader, token - 1, tok::semicolon);
        return ErrorExplanation{
            token, starts_declaration
                       ? fmt::format("unexpected '{}' after '{}'", variable.name, shader.text(token - 1))
                       : fmt::format("'{}' is a keyword of GLSL; choose another name", variable.name)};
    }
    return std::nullopt;
}

std::optional<ErrorExplanation> find_malformed_number(const Shader& shader) {
    for (Index token = 0; token < shader.tokens.size(); ++token) {
        const std::string_view text = shader.text(token);
        if (shader.tokens[token].kind != tok::number || integer_value(text))
            continue;
        const auto prefix = number_prefix(text);
        const std::string_view rest = text.substr(prefix ? prefix->length : 0);
        if (rest.empty() || is_one_of(rest, "f F lf LF u U"))
            continue;
        const bool is_product = rest.find('.') == std::string_view::npos && !rest.starts_with('x');
        Hint hint;
        if (is_product || rest == "x")
            hint = Hint("; to multiply, write '*'",
                        replace_fix(shader, one_token(token),
                                    fmt::format("{} * {}", text.substr(0, text.size() - rest.size()), rest)));
        return ErrorExplanation{token, fmt::format("'{}' is not a number", text), hint};
    }
    return std::nullopt;
}

/// Explains syntax that comes from another language, or from mathematics.
std::optional<ErrorExplanation> explain_foreign_syntax(const Shader& shader, Index token) {
    const tok::Kind kind = shader.kind(token);
    const tok::Kind before = shader.kind(token - 1);
    const bool follows_brackets =
        token >= 3 && before == tok::right_paren && shader.kind(token - 3) == tok::left_paren;
    if (follows_brackets && type_named(shader.text(token - 2)))
        return ErrorExplanation{{token - 3, token},
                                fmt::format("GLSL has no casts; write '{}(...)'", shader.text(token - 2)),
                                cast_fix(shader, token)};
    if (kind == tok::star && before == tok::star)
        return ErrorExplanation{
            {token - 1, token + 1}, "GLSL has no '**'; write 'pow(x, y)'", double_star_fix(shader, token)};
    if (const std::string_view text = shader.text(token);
        is_one_of(text, "and or") && !is_on_new_line(shader, token))
        return respelled(shader, token, text == "or" ? "||" : "&&");
    if ((kind == tok::ampersand || kind == tok::star) && type_named(shader.text(token - 1)))
        return ErrorExplanation{token,
                                "GLSL has no pointers or references; a parameter can be 'out' or 'inout'",
                                kind == tok::ampersand ? reference_fix(shader, token) : Fixes()};
    if (kind == tok::left_brace && before == tok::equal)
        return ErrorExplanation{token, "braces can't make a value here; write its type, as in 'vec3(...)'",
                                assigned_list_fix(shader, token)};
    if (kind == tok::left_paren && before == tok::number)
        return ErrorExplanation{token,
                                fmt::format("expected '*' between '{}' and '('", shader.text(token - 1)),
                                append_fix(shader, token - 1, " * ")};
    return std::nullopt;
}

std::optional<ErrorExplanation> explain_macro_error(const Shader& shader, Index token) {
    if (!shader.tokens[token].from_macro)
        return std::nullopt;
    const std::string_view macro = shader.where(token).text();
    if (shader.kind(token) == tok::semicolon || shader.kind(token) == tok::equal)
        return ErrorExplanation{
            token,
            fmt::format("the macro '{}' brings a '{}' with it; remove that from its #define", macro,
                        shader.text(token)),
            macro_definition_hint(shader, token)};
    if (type_named(shader.text(token - 1)) && !shader.tokens[token - 1].from_macro)
        return ErrorExplanation{
            token, fmt::format("'{}' is already a macro; remove its #define, or this declaration", macro),
            macro_definition_hint(shader, token)};
    return std::nullopt;
}

/// The token before the innermost '(' that is open at `token`, or none.
Index find_bracket_owner(const Shader& shader, Index token) {
    for (int depth = 1; token-- > 1;) {
        depth += static_cast<int>(shader.kind(token) == tok::right_paren) -
                 static_cast<int>(shader.kind(token) == tok::left_paren);
        if (depth == 0)
            return token - 1;
    }
    return none;
}

/// Explains an unexpected token after `owner(...)`, where the word before the brackets is the real mistake.
std::optional<ErrorExplanation> explain_word_before_brackets(const Shader& shader, Index owner, Index token) {
    const std::string_view name = shader.text(owner);
    if (is_one_of(name, "elif elseif elsif"))
        return respelled(shader, owner, "else if");
    if (shader.kind(owner) == tok::kw_else)
        return ErrorExplanation{owner, "'else' takes no condition; write 'else if'",
                                replace_fix(shader, one_token(owner), "else if")};
    if (const std::string keyword = lower_case(name);
        keyword != name && is_one_of(keyword, "if for while switch"))
        return respelled(shader, owner, keyword);
    const auto is_named_there = [&](const Function& function) {
        return function.name_tokens.back() == owner;
    };
    if (std::ranges::any_of(shader.functions, is_named_there) && find_unmatched_brace(shader))
        return missing_symbol(shader, token - 1, tok::left_brace);
    return std::nullopt;
}

std::optional<ErrorExplanation> explain_bracket_error(const Shader& shader, Index token, tok::Kind expected) {
    const tok::Kind kind = shader.kind(token);
    const Index closed =
        shader.kind(token - 1) == tok::right_paren ? find_bracket_owner(shader, token - 1) : none;
    if (auto problem = closed == none ? std::nullopt : explain_word_before_brackets(shader, closed, token))
        return problem;
    const Index owner = find_bracket_owner(shader, token);
    if (expected == tok::semicolon && owner != none && shader.kind(owner) == tok::kw_for)
        return ErrorExplanation{
            owner, "'for' has three parts with ';' between them, as in 'for (int i = 0; i < 3; i++)'",
            for_commas_fix(shader, owner)};
    if (expected == tok::semicolon && kind == tok::right_paren)
        return ErrorExplanation{token, "this ')' has no '('"};
    if (owner == none || (expected != tok::right_paren && !(kind == tok::left_brace && owner + 2 == token)))
        return std::nullopt;
    const bool is_heading = tok::Set{tok::kw_if, tok::kw_for, tok::kw_while}.contains(shader.kind(owner));
    if (tok::statement_ends.contains(kind) || (is_heading && is_on_new_line(shader, token)))
        return ErrorExplanation{
            owner + 1,
            fmt::format("a ')' is missing: this '(' is still open at the '{}'", shader.text(token)),
            append_fix(shader, token - 1, ")")};
    if (!tok::symbols.contains(kind))
        return ErrorExplanation{
            token, fmt::format("expected ',', ')' or an operator before '{}'", shader.text(token)),
            append_fix(shader, token - 1, ",")};
    return std::nullopt;
}

} // namespace

ErrorExplanation explain_parser_error(const Shader& shader, const syntax::SyntaxError& error) {
    const Index token = error.token;
    const tok::Kind expected = error.expected;
    const std::string_view text = shader.text(token);
    const tok::Kind kind = shader.kind(token);
    if (token == 0)
        return {token, fmt::format("a shader can't start with '{}'", text)};
    const std::string_view before = shader.text(token - 1);
    if (kind == tok::end) {
        return expected == tok::end
                   ? ErrorExplanation{token - 1, "the file ends in the middle of a statement"}
                   : missing_symbol(shader, token - 1, expected);
    }
    if (auto foreign = explain_foreign_syntax(shader, token))
        return *foreign;
    if (shader.kind(token - 1) == tok::kw_else)
        return lone_else(shader, token - 1);
    if (auto problem = explain_macro_error(shader, token))
        return *problem;
    const auto is_before = [&](const auto& mention) { return mention.second.name() == before; };
    if (token >= 2 && shader.kind(token - 2) == tok::right_brace &&
        std::ranges::any_of(shader.structure_mentions, is_before))
        return missing_symbol(shader, token - 2, tok::semicolon);
    if (auto problem = explain_bracket_error(shader, token, expected))
        return *problem;
    if (kind == tok::left_paren && token >= 2 && type_named(shader.text(token - 2)))
        return {token - 1,
                fmt::format("'{0}' can't be followed by '(' here; a function is defined outside "
                            "all others, and a variable is given its value with '='",
                            before),
                direct_initialiser_fix(shader, token - 1)};
    if (expected != tok::end &&
        (is_on_new_line(shader, token) || tok::statement_ends.contains(kind) || expected == tok::left_paren))
        return missing_symbol(shader, token - 1, expected);
    if (expected == tok::semicolon && !tok::symbols.contains(kind))
        return {token, fmt::format("expected ';' or an operator before '{}'", text),
                append_fix(shader, token - 1, ";")};
    if (is_on_new_line(shader, token) && !tok::statement_ends.contains(shader.kind(token - 1)) &&
        (shader.tokens[token].is_word() || kind == tok::right_brace))
        return {token - 1, fmt::format("this line is not finished; something is missing after '{}'", before)};
    return {token, fmt::format("unexpected '{}' after '{}'", text, before)};
}

std::optional<ErrorExplanation> explain_syntax_error(const Shader& shader) {
    std::optional<ErrorExplanation> first;
    const auto consider = [&](std::optional<ErrorExplanation> explanation) {
        if (explanation && (!first || explanation->tokens.begin < first->tokens.begin))
            first = std::move(explanation);
    };
    consider(find_unmatched_brace(shader));
    consider(find_unknown_type(shader));
    consider(find_keyword_as_name(shader));
    consider(find_malformed_number(shader));
    if (shader.syntax_error)
        consider(explain_parser_error(shader, *shader.syntax_error));
    return first;
}

} // namespace glibview::glsl
