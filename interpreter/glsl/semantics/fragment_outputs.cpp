#include "glsl/semantics/fragment_outputs.hpp"

#include "base/limits.hpp"
#include "glsl/semantics/linkage.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

void place_outputs(const Shader& shader, std::vector<Index> own, FragmentOutputs& outputs) {
    const auto placed_at = [&](Index output) {
        return shader.layout_value(shader.variables[output], "location");
    };
    // Outputs with an explicit location come first.
    // An output that is never written must not take the first target.
    std::ranges::stable_sort(own, {}, [&](Index output) {
        return placed_at(output) ? 0 : shader.variables[output].is_written() ? 1 : 2;
    });
    std::set<int> taken;
    int free = 0;
    for (const Index output : own) {
        const Variable& variable = shader.variables[output];
        while (taken.contains(free))
            ++free;
        const int location = std::clamp(placed_at(output).value_or(free), 0, limits::render_targets);
        for (int i = 0; i < std::clamp(variable.type.array_size, 1, limits::render_targets); ++i)
            taken.insert(location + i);
        outputs.placed.push_back({output, location});
        const bool is_shared = shader.layout_value(variable, "index") > 0 ||
                               find_layout(shader.declarations[variable.declaration], "component");
        if (location == 0 && variable.type.base == BaseType::float_ && !is_shared)
            outputs.first = output;
    }
}

} // namespace

FragmentOutputs fragment_outputs(const Shader& fragment) {
    FragmentOutputs outputs;
    const auto sent = variables_by_name(*fragment.producer, Storage::output);
    std::vector<Index> own;
    for (Index i = 0; i < fragment.variables.size(); ++i) {
        const Variable& variable = fragment.variables[i];
        if (is_user_variable(variable, Storage::output))
            (variable.is_read() && !variable.is_written() && sent.contains(variable.name)
                 ? outputs.meant_as_inputs
                 : own)
                .push_back(i);
    }
    for (const std::string_view name : {"gl_FragColor", "gl_FragData"}) {
        if (const Variable* built_in = fragment.find_built_in(name); built_in && built_in->is_written()) {
            outputs.built_in = built_in;
            outputs.first = fragment.built_ins.at(name);
        }
    }
    if (outputs.built_in)
        outputs.superfluous = std::move(own);
    else
        place_outputs(fragment, std::move(own), outputs);
    return outputs;
}

} // namespace glibview::glsl
