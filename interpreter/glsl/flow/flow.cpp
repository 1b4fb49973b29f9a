#include "glsl/flow/flow.hpp"

#include "glsl/flow/graph_builder.hpp"
#include "glsl/flow/passes.hpp"

#include <algorithm>

namespace glibview::glsl::flow {
namespace {

ComponentMask components_with(const Value& value, bool Component::*property) {
    ComponentMask mask = 0;
    for (int i = 0; i < value.width(); ++i)
        mask |= value.components[i].*property ? 1U << i : 0;
    return mask;
}

} // namespace

ComponentMask Value::always_set() const {
    return components_with(*this, &Component::is_always_set);
}

ComponentMask Value::ever_set() const {
    return components_with(*this, &Component::is_ever_set);
}

std::string_view DataFlow::function_of(const Value& value) const {
    return value.op == Op::call ? shader_of(value).expressions[value.expression].built_in->name : "";
}

DataFlow analyse_flow(const ShaderProgram& program) {
    DataFlow flow;
    for (const scene::Stage stage : scene::all_stages) {
        const Shader* shader = flow.shaders[stage] = program.shaders[stage].get();
        if (shader && (shader->main == none || !GraphBuilder(*shader, flow).build()))
            return {};
    }
    if (!find_components(flow))
        return {};
    find_liveness(flow);
    return flow;
}

std::optional<UnsetAlpha> find_unset_alpha(const DataFlow& flow, Index color) {
    const auto output = std::ranges::find_if(flow.outputs, [&](const Output& one) {
        return one.stage == scene::Stage::fragment && one.variable == color;
    });
    if (output == flow.outputs.end() || flow[output->value].width() != 4)
        return std::nullopt;
    const Component& alpha = flow[output->value].components[3];
    if (alpha.is_ever_set || alpha.skipped_by == none)
        return std::nullopt;
    const Shader& shader = flow.shader_of(flow[alpha.skipped_by]);
    const VariableUse& write = shader.uses[shader.expressions[flow[alpha.skipped_by].expression].use];
    // A built-in varying, such as gl_TexCoord[0], is rightly written in part.
    if (shader.variables[write.variable].built_in && shader.stage != scene::Stage::fragment)
        return std::nullopt;
    return UnsetAlpha{&shader, &shader.variables[write.variable], write.token};
}

} // namespace glibview::glsl::flow
