// Errors for features that GLSL ES 3.00 lacks, and that lowering can't emulate.

#include "glsl/lint/checks.hpp"
#include "glsl/semantics/linkage.hpp"
#include "glsl/syntax/keywords.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

bool is_missing_function(const BuiltInFunction& function) {
    const std::string_view name = function.name;
    constexpr std::array families{"image",         "atomic",       "memoryBarrier",
                                  "textureGather", "textureQuery", "interpolateAt"};
    return std::ranges::any_of(families, [&](std::string_view family) { return name.starts_with(family); }) ||
           is_one_of(name,
                     "textureSamples frexp findLSB findMSB uaddCarry usubBorrow umulExtended imulExtended "
                     "packDouble2x32 unpackDouble2x32 EmitStreamVertex EndStreamPrimitive anyInvocation "
                     "allInvocations allInvocationsEqual");
}

bool is_missing_variable(const BuiltIn& built_in, scene::Stage stage) {
    const std::string_view name = built_in.name;
    if (built_in.kind == BuiltIn::Kind::core_constant)
        return !is_one_of(
                   name,
                   "gl_MaxVertexAttribs gl_MaxDrawBuffers gl_MaxTextureImageUnits "
                   "gl_MaxCombinedTextureImageUnits gl_MaxVertexTextureImageUnits gl_MaxVertexUniformVectors "
                   "gl_MaxFragmentUniformVectors gl_MinProgramTexelOffset gl_MaxProgramTexelOffset") &&
               (stage == scene::Stage::vertex || stage == scene::Stage::fragment ||
                !is_one_of(name, "gl_MaxPatchVertices gl_MaxTessGenLevel gl_MaxGeometryOutputVertices"));
    return built_in.since > base_version || name.starts_with("gl_Sample") || name == "gl_NumSamples" ||
           (stage == scene::Stage::fragment && is_one_of(name, "gl_PrimitiveID gl_ClipDistance"));
}

bool is_missing_opaque(const Type& type) {
    using enum OpaqueType::Shape;
    const OpaqueType* sampler = sampler_of(type);
    if (!sampler)
        return type.base == BaseType::opaque;
    return sampler->is_multisample || sampler->shape == rectangle || sampler->shape == buffer ||
           (sampler->is_array && sampler->shape != d2) || (sampler->is_shadow && sampler->shape == d1);
}

class WebGlCheck {
public:
    explicit WebGlCheck(const LintContext& context) : context_(context), shader_(context.shader) {}

    void run() {
        for (const Declaration& declaration : shader_.declarations)
            check_declaration(declaration);
        for (const Variable& variable : shader_.variables) {
            if (variable.built_in && is_missing_variable(*variable.built_in, shader_.stage))
                refuse_word(variable.token);
            else if (!variable.built_in && variable.token != none && variable.type.base == BaseType::array)
                refuse(variable.token, "arrays of arrays");
        }
        for (const Expression& value : shader_.expressions)
            check_expression(value);
    }

private:
    /// Each missing feature is reported once, since one remedy serves all of its uses.
    void refuse(Index token, const std::string& thing) {
        if (refused_.insert(thing).second)
            context_.diagnostics.error("browser-lacks"_code, shader_.where(token),
                                       "a browser can't draw this: WebGL 2 has no " + thing);
    }
    void refuse_word(Index token) { refuse(token, fmt::format("'{}'", shader_.text(token))); }
    void refuse_doubles(Index token) {
        refuse(token, "doubles; use float, vec2 and so on, if those are exact enough");
    }

    void check_declaration(const Declaration& declaration) {
        if (innermost(declaration.type).base == BaseType::double_)
            refuse_doubles(declaration.type_name);
        else if (is_missing_opaque(innermost(declaration.type)))
            refuse_word(declaration.type_name);
        for (const Index token : declaration.qualifiers) {
            if (tok::Set{tok::kw_buffer, tok::kw_subroutine, tok::kw_sample}.contains(shader_.kind(token)))
                refuse_word(token);
        }
        for (const syntax::LayoutItem& item : declaration.layout) {
            if (is_one_of(item.name, "origin_upper_left pixel_center_integer early_fragment_tests index "
                                     "component offset align"))
                refuse_word(item.tokens.begin);
        }
        const bool is_varying =
            declaration.storage == Storage::input || declaration.storage == Storage::output;
        for (const Index index : is_varying ? Indices(declaration.variables) : Indices()) {
            if (index == none || type_at_vertex(shader_, shader_.variables[index]).array_size == 0)
                continue;
            if (declaration.is_block)
                refuse(shader_.variables[index].token, "arrays of interface blocks");
            else if (shader_.has_qualifier(shader_.variables[index], tok::kw_noperspective))
                refuse(shader_.variables[index].token, "'noperspective' for an array");
        }
    }

    void check_expression(const Expression& value) {
        if (value.type.base == BaseType::double_)
            refuse_doubles(value.tokens.begin);
        else if (value.built_in && is_missing_function(*value.built_in))
            refuse_word(value.token);
        if (value.kind != Expression::Kind::index || !shader_.operand(value, 1).is_runtime ||
            value.use == none)
            return;
        const Variable& array = shader_.variables[shader_.variable_of(value)];
        if (sampler_of(value.type))
            refuse(shader_.operand(value, 1).tokens.begin,
                   "way to choose a sampler by an index that isn't constant");
        else if (shader_.stage == scene::Stage::fragment && array.storage == Storage::output &&
                 shader_.operand(value, 0).type.array_size != 0)
            refuse(shader_.operand(value, 1).tokens.begin,
                   "way to choose an output by an index that isn't constant");
    }

    const LintContext& context_;
    const Shader& shader_;
    std::set<std::string> refused_;
};

} // namespace

void check_webgl(const LintContext& context) {
    if (context.program.source.target == TargetApi::es)
        WebGlCheck(context).run();
}

} // namespace glibview::glsl
