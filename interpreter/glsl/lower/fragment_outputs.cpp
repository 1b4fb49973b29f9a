#include "glsl/semantics/fragment_outputs.hpp"

#include "base/limits.hpp"
#include "glsl/flow/flow.hpp"
#include "glsl/lower/passes.hpp"
#include "glsl/semantics/legacy_varyings.hpp"

namespace glibview::glsl {
namespace {

std::string output_qualifier(const LoweringContext& context, int location, bool is_drawn = true) {
    return context.replaces_outputs || !is_drawn ? "" : fmt::format("layout(location = {}) out ", location);
}

void declare_built_in_outputs(const LoweringContext& context, const Variable* drawn) {
    const Shader& shader = context.shader;
    if (const Variable* data = shader.find_built_in("gl_FragData")) {
        const auto is_array = [&](const Expression& name) { return shader.text(name.token) == data->name; };
        const int count = shader.syntax_error ? limits::render_targets
                                              : elements_needed(shader, is_array, limits::render_targets);
        context.edits.prelude.push_back(
            fmt::format("{}vec4 glv_FragData[{}];", output_qualifier(context, 0, drawn == data), count));
    }
    const Variable* color = shader.find_built_in("gl_FragColor");
    if (color)
        context.edits.prelude.push_back(
            fmt::format("{}vec4 glv_FragColor;", output_qualifier(context, 0, drawn == color)));
    for (int target = 1; color && drawn == color && target < context.variant.render_targets; ++target) {
        context.edits.prelude.push_back(
            fmt::format("{}vec4 glv_FragColor{};", output_qualifier(context, target), target));
        context.edits.after_main.push_back(fmt::format("glv_FragColor{} = glv_FragColor;", target));
    }
}

/// Blending is always on, so an alpha that is missing or unset may hide everything.
void complete_alpha(const LoweringContext& context, Index index) {
    constexpr std::array<std::string_view, 3> padding{"0., 0., 1.", "0., 1.", "1."};
    const Type& type = context.shader.variables[index].type;
    TokenEdits& edits = context.edits;
    if (type.rows == 4) {
        edits.color = edits.names[index] + (type.array_size == 0 ? "" : "[0]");
        if (flow::find_unset_alpha(*context.program.data_flow, index)) {
            edits.before_main.push_back(fmt::format("{} = vec4(0., 0., 0., 1.);", edits.color));
            edits.after_main.insert(edits.after_main.begin(), fmt::format("{}.a = 1.;", edits.color));
        }
    } else if (type.array_size == 0) {
        edits.demote_to_global(index);
        edits.color = "glv_output";
        edits.prelude.push_back(fmt::format("{}vec4 glv_output;", output_qualifier(context, 0)));
        edits.after_main.push_back(
            fmt::format("glv_output = vec4({}, {});", edits.names[index], padding[type.rows - 1]));
    }
}

} // namespace

void lower_fragment_outputs(const LoweringContext& context) {
    if (context.shader.stage != scene::Stage::fragment)
        return;
    const FragmentOutputs outputs = fragment_outputs(context.shader);
    declare_built_in_outputs(context, outputs.built_in);
    for (const Index output : outputs.meant_as_inputs)
        context.edits.demote_to_zeroed_global(output);
    for (const Index output : outputs.superfluous)
        context.edits.demote_to_global(output);
    for (const auto& [output, location] : outputs.placed) {
        if (context.replaces_outputs)
            context.edits.demote_to_global(output);
        else if (!find_layout(context.shader.declarations[context.shader.variables[output].declaration],
                              "location"))
            context.edits.qualifiers(output).layout.emplace_back("location", std::to_string(location));
    }
    if (outputs.first != none)
        complete_alpha(context, outputs.first);
}

} // namespace glibview::glsl
