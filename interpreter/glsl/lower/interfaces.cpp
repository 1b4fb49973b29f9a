#include "glsl/lower/llvmpipe.hpp"
#include "glsl/lower/passes.hpp"
#include "glsl/semantics/linkage.hpp"
#include "glsl/semantics/nonconforming.hpp"

#include <algorithm>

// The declarations that the linker sees.
namespace glibview::glsl {
namespace {

/// The most output vertices that every driver has room for.
int most_vertices(const Shader& shader) {
    constexpr int total_components = 1024;
    constexpr int vertices = 256;
    int components = 4;
    for (const Variable& variable : shader.variables) {
        if (variable.storage != Storage::output || variable.name == "gl_Position")
            continue;
        const int each = structure_of(variable.type) ? 32 : variable.type.components();
        components = std::min(components + each * std::clamp(variable.type.array_size, 1, total_components),
                              total_components);
    }
    return std::min(vertices, total_components / components);
}

void add_spare_vertices(const LoweringContext& context, const Expression& most) {
    constexpr int spare = 2;
    constexpr int largest = 254; // With the spare vertices, this is all that a driver must allow.
    const Shader& shader = context.shader;
    if (!most.value || *most.value > largest || most.tokens.end != most.tokens.begin + 1)
        return;
    context.edits.replace(most.tokens.begin, std::to_string(*most.value + spare));
    context.edits.prelude.push_back(fmt::format("int glv_room = {};", *most.value));
    for (const Statement& statement : shader.statements) {
        if (statement.kind == Statement::Kind::expression &&
            shader.expressions[statement.expression].calls("EmitVertex"))
            context.edits.wrap(statement.tokens, "{ if (--glv_room >= 0) ", " }");
    }
}

/// The input is declared even where the shader does so itself, since arrays used before that have no size.
void declare_geometry_layout(const LoweringContext& context) {
    std::vector<std::string>& prelude = context.edits.prelude;
    prelude.insert(prelude.begin(), fmt::format("layout({}) in;",
                                                to_string(context.program.geometry_input_primitive.value())));
    if (!declared_primitive(context.shader, Storage::output))
        prelude.push_back(
            fmt::format("layout({}) out;", to_string(context.program.geometry_output_primitive.value())));
    const auto* most = context.shader.find_stage_layout(Storage::output, "max_vertices");
    if (most == nullptr)
        prelude.push_back(fmt::format("layout(max_vertices = {}) out;", most_vertices(context.shader)));
    else if (context.variant.avoids_geometry_bugs && most->expression != none)
        add_spare_vertices(context, context.shader.expressions[most->expression]);
}

/// The renderer finds uniforms by name, and binds samplers and blocks itself.
void remove_uniform_layouts(const LoweringContext& context, Index index) {
    const Declaration& declaration = context.shader.declarations[index];
    const auto strip = [&](Qualifiers& qualifiers) {
        qualifiers.remove_layout("location");
        if (is_bound_by_renderer(declaration))
            qualifiers.remove_layout("binding");
    };
    if (declaration.is_block)
        strip(context.edits.block_qualifiers(index));
    else
        std::ranges::for_each(declaration.variables,
                              [&](Index variable) { strip(context.edits.qualifiers(variable)); });
}

/// Before 4.20, `invariant` must stand on both sides of a link, and after, it may stand only on one.
/// `precise` asks the same of an output, and needs no match.
void rewrite_requalification(const LoweringContext& context, const Declaration& declaration) {
    const bool is_invariant = context.shader.find_qualifier(declaration, tok::kw_invariant) != none;
    std::string text;
    for (std::size_t i = 0; i < declaration.variables.size(); ++i) {
        const Index index = declaration.variables[i];
        const Variable* variable = index == none ? nullptr : &context.shader.variables[index];
        if (variable &&
            (variable->storage == Storage::input || (variable->built_in && variable->built_in->is_legacy())))
            continue;
        text += fmt::format(
            "{} {}; ", is_invariant && (!variable || variable->built_in) ? "invariant" : "precise",
            variable ? context.edits.names[index] : context.shader.text(declaration.declarators[i].name));
    }
    context.edits.remove(declaration.tokens);
    context.edits.replace(declaration.tokens.begin, std::move(text));
}

/// Qualifiers that are written anew come out in the order of 4.10.
void rewrite_varying(const LoweringContext& context, Index index) {
    const Shader& shader = context.shader;
    const Variable& variable = shader.variables[index];
    if (variable.is_unwritten_input) {
        // An unwritten input is a link error on some drivers, and garbage on others.
        context.edits.demote_to_zeroed_global(index, input_vertex_count(context.program, shader.stage));
        return;
    }
    if (shader.has_qualifier(variable, tok::kw_attribute) && shader.stage != scene::Stage::vertex)
        return;
    Qualifiers& qualifiers = context.edits.qualifiers(index);
    qualifiers.remove({tok::kw_attribute, tok::kw_varying, tok::kw_in, tok::kw_out, tok::kw_invariant});
    qualifiers.words.push_back(variable.storage == Storage::input ? tok::kw_in : tok::kw_out);
    if (variable.storage == Storage::input)
        return;
    const bool is_invariant = shader.has_qualifier(variable, tok::kw_invariant) ||
                              std::ranges::any_of(shader.pragmas, makes_all_invariant);
    if (is_invariant && !shader.has_qualifier(variable, tok::kw_precise))
        qualifiers.words.push_back(tok::kw_precise);
    // From GLSL 4.30, the input's interpolation decides. In earlier versions, the output's must match it.
    if (variable.linked_variable) {
        qualifiers.remove(tok::interpolations);
        qualifiers.remove({tok::kw_smooth});
        std::ranges::copy(interpolation_of(*shader.consumer, *variable.linked_variable),
                          std::back_inserter(qualifiers.words));
    }
}

} // namespace

void lower_interfaces(const LoweringContext& context) {
    const Shader& shader = context.shader;
    if (shader.stage == scene::Stage::geometry)
        declare_geometry_layout(context);
    if (shader.stage == scene::Stage::geometry && context.variant.avoids_geometry_bugs)
        index_geometry_inputs_by_constants(context);
    if (shader.feeds_fragments() && std::ranges::any_of(shader.pragmas, makes_all_invariant) &&
        std::ranges::count(shader.tokens, "gl_PerVertex", &Token::text) == 0)
        context.edits.prelude.emplace_back("invariant gl_Position;");
    for (Index i = 0; i < shader.declarations.size(); ++i) {
        const Declaration& declaration = shader.declarations[i];
        if (declaration.kind == Declaration::Kind::requalification && declaration.is_complete)
            rewrite_requalification(context, declaration);
        else if (declaration.kind == Declaration::Kind::variables &&
                 declaration.storage == Storage::uniform && !declaration.layout.empty())
            remove_uniform_layouts(context, i);
    }
    for (Index i = 0; i < shader.variables.size(); ++i) {
        if (is_user_variable(shader.variables[i], Storage::input) ||
            is_user_variable(shader.variables[i], Storage::output))
            rewrite_varying(context, i);
    }
}

void lower_written_inputs(const LoweringContext& context) {
    for (const auto& [index, token] : written_inputs(context.shader)) {
        const Variable& input = context.shader.variables[index];
        if (!can_be_copied(input))
            continue;
        Type type = input.type;
        if (type.array_size < 0)
            type.array_size = input_vertex_count(context.program, context.shader.stage);
        const std::string copy = mangled_name('c', input.name);
        const std::string original = std::exchange(context.edits.names[index], copy);
        if (!input.built_in)
            context.edits.replace(input.token, original);
        context.edits.prelude.push_back(fmt::format("{} {};", to_string(type), copy));
        // gl_TexCoord may be shorter than its copy.
        context.edits.before_main.push_back(
            type.array_size == 0
                ? fmt::format("{} = {};", copy, original)
                : fmt::format("for (int glv_i = 0; glv_i < {1}.length(); ++glv_i) {0}[glv_i] = {1}[glv_i];",
                              copy, original));
    }
}

} // namespace glibview::glsl
