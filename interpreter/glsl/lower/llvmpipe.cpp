#include "glsl/lower/llvmpipe.hpp"

#include "glsl/semantics/linkage.hpp"

namespace glibview::glsl {
namespace {

/// A macro, since no function can take a block: glv_pick(gl_in, i, .gl_Position) is gl_in[i].gl_Position.
std::string pick_macro(int vertex_count) {
    std::string choice;
    for (int i = 0; i + 1 < vertex_count; ++i)
        choice += fmt::format("glv_picked == {0} ? inputs[{0}] part : ", i);
    return fmt::format("#define glv_pick(inputs, index, part) (glv_picked = int(index), {}inputs[{}] part)",
                       choice, vertex_count - 1);
}

} // namespace

void index_geometry_inputs_by_constants(const LoweringContext& context) {
    const Shader& shader = context.shader;
    bool has_computed_index = false;
    for (const Expression& element : shader.expressions) {
        if (element.kind != Expression::Kind::index || element.use == none ||
            shader.operand(element, 1).value || shader.operand(element, 0).kind != Expression::Kind::name)
            continue;
        const VariableUse& use = shader.uses[element.use];
        const Variable& inputs = shader.variables[use.variable];
        // An input that is written, or that nothing feeds, is an ordinary array by now.
        if (inputs.storage != Storage::input || inputs.type.array_size == 0 || inputs.is_written() ||
            use.writes || inputs.is_unwritten_input || use.expression == none || shader.syntax_error)
            continue;
        const Expression& access = shader.expressions[use.expression];
        if (access.parent != none && shader.expressions[access.parent].kind == Expression::Kind::length)
            continue;
        context.edits.replace(shader.operand(element, 0).tokens.end, ", (");
        context.edits.replace(element.tokens.end - 1, "), ");
        context.edits.wrap(access.tokens, "glv_pick(", ")");
        has_computed_index = true;
    }
    if (!has_computed_index)
        return;
    context.edits.prelude.emplace_back("int glv_picked = 0;");
    context.edits.prelude.push_back(pick_macro(input_vertex_count(context.program, scene::Stage::geometry)));
}

void index_single_elements_by_zero(const LoweringContext& context) {
    const Shader& shader = context.shader;
    const bool takes_points = shader.stage == scene::Stage::geometry &&
                              input_vertex_count(context.program, scene::Stage::geometry) == 1;
    for (const Expression& element : shader.expressions) {
        if (element.kind != Expression::Kind::index || element.use == none ||
            shader.operand(element, 1).value || shader.operand(element, 0).kind != Expression::Kind::name)
            continue;
        // Inputs that are emulated become ordinary arrays, which are filled a component at a time.
        const Variable& array = shader.variables[shader.variable_of(element)];
        if (array.storage <= Storage::global
                ? array.type.array_size == 1
                : array.storage == Storage::input && takes_points && array.type.array_size != 0)
            context.edits.wrap(shader.operand(element, 1).tokens, "int(", ") * 0");
    }
}

void hide_texture_coordinates(const LoweringContext& context) {
    const Shader& shader = context.shader;
    bool has_lookup = false;
    for (const Expression& call : shader.expressions) {
        if (call.built_in == nullptr || call.operands.size() < 2 || !sampler_of(shader.operand(call, 0).type))
            continue;
        const Expression& place = shader.operand(call, 1);
        if (place.type.base != BaseType::float_ || place.expected.base != BaseType::float_ ||
            !(is_scalar(place.type) || is_vector(place.type)))
            continue;
        context.edits.wrap(place.tokens, "uintBitsToFloat(floatBitsToUint(", ") ^ glv_no_bits)");
        has_lookup = true;
    }
    if (has_lookup)
        context.edits.prelude.insert(context.edits.prelude.begin(), "uniform uint glv_no_bits;");
}

} // namespace glibview::glsl
