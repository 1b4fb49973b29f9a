#include "glsl/lint/checks.hpp"
#include "glsl/lint/hints.hpp"
#include "glsl/syntax/keywords.hpp"

#include <algorithm>

// Warnings about code that is not legal in the shader's version of GLSL. glibview runs it anyway, as some
// Windows drivers do.
namespace glibview::glsl {
namespace {

void check_text(const LintContext& context) {
    const Shader& shader = context.shader;
    for (const Source& file : shader.files) {
        if (file->line_start(1) > 0)
            context.warn(
                "byte-order-mark"_code, Location{file, file->line_start(1), 0},
                "the file starts with a byte order mark, which many drivers refuse; save it as UTF-8 "
                "without one");
    }
    for (const Index token : shader.stray_consts)
        context.warn("nonstandard-glsl"_code, token, remove_fix(shader, one_token(token)),
                     "'const' can't be used in an expression; remove it");
    for (const Location& text : shader.stray_directive_text)
        context.warn("nonstandard-glsl"_code, text, Fixes{insertion_before(text, "// ")},
                     "#else and #endif take nothing after them, so this is ignored; put // before it");
    for (const Location& backslash : shader.continued_comments)
        context.warn("continued-comment"_code, backslash, Fixes{removal(backslash)},
                     "this '\\' makes the next line part of the comment; remove it");
}

void check_names(const LintContext& context) {
    const Shader& shader = context.shader;
    const auto check = [&](Index token) {
        if (const auto since = reserved_since(shader.text(token));
            since && *since <= shader.language_version())
            context.warn("reserved-name"_code, token, "'{}' is a reserved word of GLSL; choose another name",
                         shader.text(token));
    };
    for (const Variable& variable : shader.variables) {
        if (!variable.built_in && variable.token != none)
            check(variable.token);
    }
    for (const Function& function : shader.functions)
        std::ranges::for_each(function.name_tokens, check);
    for (const Index token : shader.shadowed_calls) {
        if (shader.version != 110) // In GLSL 1.10, variables and functions have separate namespaces.
            context.warn("reserved-name"_code, token,
                         "the variable '{}' hides the function of that name; rename the variable",
                         shader.text(token));
    }
}

void check_conversion(const LintContext& context, const Expression& value) {
    const Shader& shader = context.shader;
    if (value.conversion == Conversion::tolerated_splat && values_in_brackets(shader, value).empty())
        context.warn("loose-type"_code, value.tokens, conversion_hint(shader, value, value.expected),
                     "'{}' needs {} here, not a scalar", shader.text(shader.expressions[value.parent].token),
                     with_article(value.expected));
    if (value.conversion == Conversion::tolerated_truncation)
        context.warn("loose-type"_code, value.tokens, conversion_hint(shader, value, value.expected),
                     "this is {} where {} is needed", with_article(value.type), with_article(value.expected));
    if (const std::string_view text = shader.text(value.token);
        value.kind == Expression::Kind::literal && lacks_point(text)) {
        const std::string number = fmt::format("{}.", text.substr(0, text.size() - 1));
        context.warn("nonstandard-glsl"_code, value.token, replace_fix(shader, value.tokens, number),
                     "a float needs a point; write '{}'", number);
    }
}

/// Turns an initialiser list into a constructor, and does the same to the lists inside it.
void replace_braces(const Shader& shader, const Expression& list, FixBuilder& fix) {
    fix.replace(one_token(list.tokens.begin), to_string(list.type) + "(");
    for (const Index element : list.operands) {
        if (shader.expressions[element].kind == Expression::Kind::list)
            replace_braces(shader, shader.expressions[element], fix);
    }
    const Index close = list.tokens.end - 1;
    fix.replace({shader.kind(close - 1) == tok::comma ? close - 1 : close, close + 1}, ")");
}

void check_result_type(const LintContext& context, const Expression& value) {
    const Shader& shader = context.shader;
    const bool needs_point = value.kind == Expression::Kind::literal &&
                             value.type.base == BaseType::integer && value.expected.base == BaseType::float_;
    const std::string pattern =
        needs_point ? fmt::format("{}.", value.value.value_or(0)) : to_string(value.expected) + "({0})";
    context.warn("loose-type"_code, value.tokens,
                 needs_point ? replace_fix(shader, value.tokens, pattern)
                             : pattern_fix(shader, value.tokens, pattern, value.tokens),
                 "'{}' returns {}, but this is {}; write '{}'", shader.functions[value.caller].name,
                 with_article(value.expected), with_article(value.type),
                 fmt::format(fmt::runtime(pattern), "..."));
}

/// Warns of syntax that came with GLSL 4.20.
void check_newer_syntax(const LintContext& context, const Expression& value) {
    const Shader& shader = context.shader;
    if (value.kind == Expression::Kind::list && value.context == ValueContext::initialiser) {
        FixBuilder fix(shader, fmt::format("Write '{}(...)'", to_string(value.type)));
        replace_braces(shader, value, fix);
        context.warn("nonstandard-glsl"_code, value.tokens, fix.build(),
                     "braces initialise only from GLSL 4.20 on; write '{}(...)'", to_string(value.type));
    }
    if (value.context == ValueContext::result && value.conversion == Conversion::implicit)
        check_result_type(context, value);
    if (is_scalar_swizzle(shader, value)) {
        const std::string type = to_string(value.type);
        context.warn("nonstandard-glsl"_code, value.tokens,
                     is_vector(value.type) ? Hint(fmt::format("write '{}(...)'", type),
                                                  pattern_fix(shader, value.tokens, type + "({0})",
                                                              shader.operand(value, 0).tokens))
                                           : Hint(fmt::format("remove '.{}'", shader.text(value.token)),
                                                  remove_fix(shader, {value.token - 1, value.token + 1})),
                     "a scalar has components only from GLSL 4.20 on; ");
    }
    if (value.kind == Expression::Kind::length && value.value && is_numeric(shader.operand(value, 0).type))
        context.warn(
            "length-method"_code, value.tokens,
            is_vector(shader.operand(value, 0).type)
                ? pattern_fix(shader, value.tokens, "length({0})", shader.operand(value, 0).tokens)
                : Fixes(),
            "'.length()' counts components, so this is always {}; for a distance, write 'length(...)'",
            *value.value);
}

} // namespace

void check_nonconforming(const LintContext& context) {
    const Shader& shader = context.shader;
    const bool is_newer =
        shader.language_version() >= 420 || shader.enables("GL_ARB_shading_language_420pack");
    check_text(context);
    check_names(context);
    for (const Expression& value : shader.expressions) {
        check_conversion(context, value);
        if (!is_newer &&
            !(shader.is_es() && shader.language_version() >= 310 && value.kind == Expression::Kind::length))
            check_newer_syntax(context, value);
    }
    for (const Variable& variable : shader.variables) {
        if (is_runtime_const(shader, variable) && (variable.storage == Storage::global || !is_newer))
            context.warn("nonstandard-glsl"_code, variable.token,
                         qualifier_fix(shader, variable, tok::kw_const, ""),
                         "'{}' is const, but its value isn't known until the shader runs; remove 'const'",
                         variable.name);
    }
}

} // namespace glibview::glsl
