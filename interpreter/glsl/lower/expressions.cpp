#include "glsl/lower/passes.hpp"
#include "glsl/semantics/nonconforming.hpp"

// Expressions that 4.10 lacks, or would read differently.
namespace glibview::glsl {
namespace {

void convert(const LoweringContext& context, const Expression& value, const Type& type) {
    context.edits.wrap(value.tokens, to_string(type) + "((", "))");
}

/// Whether 4.10 wouldn't make an implicit conversion, or might make another.
bool must_be_explicit(const Shader& shader, const Expression& value) {
    if (value.context != ValueContext::argument)
        return value.context == ValueContext::result;
    // Before 4.00 an int doesn't convert to a uint, so f(1) means f(float) even where there is an f(uint).
    const Index function = shader.expressions[value.parent].function;
    return function != none && shader.functions[function].is_overloaded && shader.language_version() < 400;
}

/// In 1.20 abs(i) is a float, so abs(i) / 2 has a fraction. Where an int is needed, lax drivers give one.
bool is_float_in_120(const Shader& shader, const Expression& call) {
    const auto is_such_a_call = [](const Expression& one) {
        return one.built_in && is_one_of(one.built_in->name, "abs sign min max clamp");
    };
    if (!is_such_a_call(call) || call.type.base != BaseType::integer || shader.enables("GL_EXT_gpu_shader4"))
        return false;
    const Expression* value = &call;
    for (; value->parent != none; value = &shader.expressions[value->parent]) {
        const Expression& whole = shader.expressions[value->parent];
        const bool is_arithmetic =
            whole.kind != Expression::Kind::assignment && tok::arithmetic.contains(shader.kind(whole.token));
        if (whole.type.base != BaseType::integer ||
            !(is_arithmetic || whole.kind == Expression::Kind::group || is_such_a_call(whole)))
            break;
    }
    const Expression* whole = value->parent == none ? nullptr : &shader.expressions[value->parent];
    return value->expected.base == BaseType::float_ ||
           (whole && (whole->type.base == BaseType::boolean ||
                      (whole->kind == Expression::Kind::constructor && is_numeric(whole->type))));
}

void construct_list(const LoweringContext& context, const Expression& list) {
    context.edits.replace(list.tokens.begin, type_text(list.type) + "(");
    context.edits.replace(list.tokens.end - 1, ")");
    if (context.shader.kind(list.tokens.end - 2) == tok::comma)
        context.edits.replace(list.tokens.end - 2, "");
}

void count_components(const LoweringContext& context, const Expression& length, int count) {
    const Expression& owner = context.shader.operand(length, 0);
    if (!owner.is_runtime || owner.use != none) {
        context.edits.rewrite(length.tokens, std::to_string(count));
    } else { // The operand may have side effects.
        context.edits.remove({owner.tokens.end, length.tokens.end});
        context.edits.wrap(length.tokens, "(", fmt::format(", {})", count));
    }
}

void lower_form(const LoweringContext& context, const Expression& value) {
    const Shader& shader = context.shader;
    const std::string_view text = shader.text(value.token);
    if (value.kind == Expression::Kind::literal && lacks_point(text)) {
        context.edits.replace(value.token, fmt::format("{}.", text.substr(0, text.size() - 1)));
    } else if (value.kind == Expression::Kind::list) {
        if (innermost(value.type).base != BaseType::unknown &&
            shader.kind(value.tokens.end - 1) == tok::right_brace)
            construct_list(context, value);
    } else if (is_scalar_swizzle(shader, value)) {
        context.edits.remove({value.token - 1, value.token + 1});
        if (is_vector(value.type))
            convert(context, value, value.type);
    } else if (value.kind == Expression::Kind::length && value.value &&
               is_numeric(shader.operand(value, 0).type)) {
        count_components(context, value, *value.value);
    } else if (shader.version == 120 && is_float_in_120(shader, value)) {
        convert(context, value, {BaseType::float_, value.type.rows});
    }
}

} // namespace

void lower_expressions(const LoweringContext& context) {
    for (const Expression& value : context.shader.expressions) {
        lower_form(context, value);
        if (value.conversion == Conversion::tolerated_splat ||
            value.conversion == Conversion::tolerated_truncation ||
            (value.conversion == Conversion::implicit && must_be_explicit(context.shader, value)))
            convert(context, value, value.expected);
    }
}

} // namespace glibview::glsl
