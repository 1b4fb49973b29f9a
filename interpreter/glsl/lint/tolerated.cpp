#include "glsl/lint/checks.hpp"
#include "glsl/lint/phrases.hpp"
#include "glsl/syntax/vocabulary.hpp"

#include <algorithm>

// What is not GLSL of the shader's version, and runs all the same, as it does on some Windows drivers.
namespace glibview::glsl {
namespace {

void check_text(const Review& review) {
    const Shader& shader = review.shader;
    for (const Source& file : shader.files) {
        if (file->line_start(1) > 0)
            review.warn("byte-order-mark"_code, Location{file, file->line_start(1), 0},
                        "the file starts with a byte order mark, which many drivers refuse; save it as UTF-8 "
                        "without one");
    }
    for (const Index token : shader.stray_consts)
        review.warn("nonstandard-glsl"_code, token, "'const' can't stand in an expression; remove it");
    for (const Location& text : shader.stray_directive_text)
        review.warn("nonstandard-glsl"_code, text,
                    "#else and #endif take nothing after them, so this is ignored; put // before it");
    for (const Location& backslash : shader.continued_comments)
        review.warn("continued-comment"_code, backslash,
                    "this '\\' makes the next line part of the comment; remove it");
}

void check_names(const Review& review) {
    const Shader& shader = review.shader;
    const auto check = [&](Index token) {
        if (const auto since = reserved_since(shader.text(token));
            since && *since <= shader.language_version())
            review.warn("reserved-name"_code, token, "'{}' is a reserved word of GLSL; choose another name",
                        shader.text(token));
    };
    for (const Variable& variable : shader.variables) {
        if (!variable.built_in && variable.token != none)
            check(variable.token);
    }
    for (const Function& function : shader.functions)
        std::ranges::for_each(function.name_tokens, check);
    for (const Index token : shader.hidden_calls) {
        if (shader.version != 110) // There, variables and functions have names apart.
            review.warn("reserved-name"_code, token,
                        "the variable '{}' hides the function of that name; rename the variable",
                        shader.text(token));
    }
}

void check_conversion(const Review& review, const Expression& value) {
    const Shader& shader = review.shader;
    if (value.conversion == Conversion::tolerated_splat)
        review.warn("loose-type"_code, value.tokens, "'{}' needs {} here, not a scalar{}",
                    shader.text(shader.expressions[value.parent].token), with_article(value.expected),
                    conversion_advice(shader, value, value.expected));
    if (value.conversion == Conversion::tolerated_truncation)
        review.warn("loose-type"_code, value.tokens, "this is {} where {} is needed{}",
                    with_article(value.type), with_article(value.expected),
                    conversion_advice(shader, value, value.expected));
    if (const std::string_view text = shader.text(value.token);
        value.kind == Expression::Kind::literal && lacks_point(text))
        review.warn("nonstandard-glsl"_code, value.token, "a float needs a point; write '{}.'",
                    text.substr(0, text.size() - 1));
}

/// What came with GLSL 4.20.
void check_newer_syntax(const Review& review, const Expression& value) {
    const Shader& shader = review.shader;
    if (value.kind == Expression::Kind::list && value.place == Place::initialiser)
        review.warn("nonstandard-glsl"_code, value.tokens,
                    "braces initialise only from GLSL 4.20 on; write '{}(...)'", to_string(value.type));
    if (value.place == Place::result && value.conversion == Conversion::implicit) {
        const bool is_digits =
            value.kind == Expression::Kind::literal && value.type.base == BaseType::integer;
        review.warn(
            "loose-type"_code, value.tokens, "'{}' returns {}, but this is {}; write '{}'",
            shader.functions[value.caller].name, with_article(value.expected), with_article(value.type),
            is_digits && value.expected.base == BaseType::float_ ? fmt::format("{}.", value.value.value_or(0))
                                                                 : to_string(value.expected) + "(...)");
    }
    if (is_scalar_swizzle(shader, value))
        review.warn("nonstandard-glsl"_code, value.tokens,
                    "a scalar has components only from GLSL 4.20 on; {}",
                    is_vector(value.type) ? fmt::format("write '{}(...)'", to_string(value.type))
                                          : fmt::format("remove '.{}'", shader.text(value.token)));
    if (value.kind == Expression::Kind::length && value.value && is_numeric(shader.operand(value, 0).type))
        review.warn(
            "length-method"_code, value.tokens,
            "'.length()' counts components, so this is always {}; for a distance, write 'length(...)'",
            *value.value);
}

} // namespace

void check_tolerated(const Review& review) {
    const Shader& shader = review.shader;
    const bool is_newer =
        shader.language_version() >= 420 || shader.enables("GL_ARB_shading_language_420pack");
    check_text(review);
    check_names(review);
    for (const Expression& value : shader.expressions) {
        check_conversion(review, value);
        if (!is_newer &&
            !(shader.is_es() && shader.language_version() >= 310 && value.kind == Expression::Kind::length))
            check_newer_syntax(review, value);
    }
    for (const Variable& variable : shader.variables) {
        if (is_runtime_const(shader, variable) && (variable.storage == Storage::global || !is_newer))
            review.warn("nonstandard-glsl"_code, variable.token,
                        "'{}' is const, but its value isn't known until the shader runs; remove 'const'",
                        variable.name);
    }
}

} // namespace glibview::glsl
