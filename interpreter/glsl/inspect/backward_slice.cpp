#include "glsl/inspect/backward_slice.hpp"

#include "glsl/semantics/legacy_varyings.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

bool selects_components(const Shader& shader, const Expression& access) {
    using enum Expression::Kind;
    return (access.kind == member || access.kind == index || access.kind == group) &&
           is_numeric(shader.operand(access, 0).type) && !is_matrix(shader.operand(access, 0).type);
}

/// Whether two accesses of one variable can mean the same numbers.
bool can_coincide(const Shader& shader, const Expression& a, const Expression& b) {
    if (a.kind != b.kind || a.kind == Expression::Kind::name)
        return true;
    if (a.kind == Expression::Kind::member && shader.text(a.token) != shader.text(b.token))
        return false;
    if (a.kind == Expression::Kind::index) {
        const std::optional<int> first = shader.operand(a, 1).value;
        const std::optional<int> second = shader.operand(b, 1).value;
        if (first && second && first != second)
            return false;
    }
    return can_coincide(shader, shader.operand(a, 0), shader.operand(b, 0));
}

/// The variable, and those that it is passed as or given, by `out` and `inout`.
std::vector<Index> aliases_of(const Shader& shader, Index variable) {
    std::vector<Index> aliases{variable};
    const auto has = [&](Index one) { return std::ranges::count(aliases, one) > 0; };
    for (std::size_t known = 0; std::exchange(known, aliases.size()) != aliases.size();) {
        for (const Expression& call : shader.expressions) {
            const Indices parameters =
                call.function == none ? Indices() : shader.functions[call.function].parameters;
            for (std::size_t i = 0; i < std::min(parameters.size(), call.operands.size()); ++i) {
                const Index argument = shader.variable_of(shader.operand(call, i));
                if (argument == none || shader.variables[parameters[i]].direction == ParameterDirection::in)
                    continue;
                if (has(argument) && !has(parameters[i]))
                    aliases.push_back(parameters[i]);
                else if (parameters[i] == variable && !has(argument))
                    aliases.push_back(argument);
            }
        }
    }
    return aliases;
}

/// The components of a write's value that go into the slice.
ComponentMask components_written(const Shader& shader, const TraceEvent& write, Index variable,
                                 const VariableSlice& slice) {
    const Expression& site = shader.expressions[write.site];
    const bool is_assignment =
        site.kind == Expression::Kind::assignment || site.kind == Expression::Kind::increment;
    if (!is_assignment || shader.variable_of(shader.operand(site, 0)) != variable)
        return slice.components;
    ComponentMask written = 0;
    for (int i = 0; i < site.type.rows; ++i) {
        const VariableSlice target = slice_of(shader, shader.operand(site, 0), 1U << i);
        if ((target.components & slice.components) != 0 &&
            (slice.access == nullptr || can_coincide(shader, *slice.access, *target.access)))
            written |= 1U << i;
    }
    return written;
}

Index index_in(const Shader& shader, const Variable* variable) {
    return variable ? static_cast<Index>(variable - shader.variables.data()) : none;
}

/// The instance of the output block that has the name of an input's block.
const Variable* block_feeding(const Shader& shader, const Variable& input) {
    const Shader& producer = *shader.producer;
    const std::string_view name = shader.text(shader.declarations[input.block].type_name);
    const auto found = std::ranges::find_if(producer.variables, [&](const Variable& output) {
        return output.storage == Storage::output && output.block != none &&
               producer.text(producer.declarations[output.block].type_name) == name &&
               (output.block == output.declaration || output.name == input.name);
    });
    return found == producer.variables.end() ? nullptr : &*found;
}

} // namespace

ComponentMask components_of(const Type& type) {
    return (1U << type.rows) - 1;
}

ComponentMask operand_components(const Shader& shader, const Expression& selection,
                                 ComponentMask components) {
    if (selection.kind == Expression::Kind::group)
        return components;
    if (selection.kind == Expression::Kind::index) {
        const std::optional<int> element = shader.operand(selection, 1).value;
        return element && *element >= 0 && *element < 4 ? 1U << *element
                                                        : components_of(shader.operand(selection, 0).type);
    }
    ComponentMask behind = 0;
    const std::string_view letters = shader.text(selection.token).substr(0, 4);
    for (std::size_t i = 0; i < letters.size(); ++i) {
        if ((components >> i & 1U) != 0)
            behind |= 1U << std::string_view("xyzwrgbastpq").find(letters[i]) % 4;
    }
    return behind;
}

VariableSlice slice_of(const Shader& shader, const Expression& access, ComponentMask components) {
    if (selects_components(shader, access))
        return slice_of(shader, shader.operand(access, 0), operand_components(shader, access, components));
    return {shader.variable_of(access), &access, components};
}

std::optional<SliceStep> find_write(const InvocationTrace& invocation, const VariableSlice& slice, int before,
                                    const std::function<bool(const SliceStep&)>& fits) {
    constexpr int max_writes_skipped = 32;
    const std::vector<Index> aliases = aliases_of(*invocation.shader, slice.variable);
    for (int passed = 0; passed < max_writes_skipped; ++passed) {
        std::optional<SliceStep> last;
        for (const Index alias : aliases) {
            const auto write = invocation.query(TraceQuery::write_to(alias), before);
            if (write && (!last || write->step_index > last->event.step_index))
                last = {*write, components_written(*invocation.shader, *write, alias, slice)};
        }
        if (!last || (last->components != 0 && fits(*last)))
            return last;
        before = last->event.step_index;
    }
    return std::nullopt;
}

std::optional<VariableSlice> upstream_slice(const Shader& shader, const VariableSlice& input) {
    const Variable& variable = shader.variables[input.variable];
    if (variable.storage != Storage::input || shader.producer == nullptr)
        return std::nullopt;
    const Shader& producer = *shader.producer;
    const Variable* output = variable.linked_variable;
    if (variable.name == "gl_in" && input.access) {
        const Expression* member = input.access;
        while (member->kind == Expression::Kind::index)
            member = &shader.operand(*member, 0);
        output = producer.find_built_in(
            producer.stage == scene::Stage::tess_control ? "gl_out" : shader.text(member->token));
    } else if (variable.built_in) {
        const BuiltIn::Kind kind = variable.built_in->kind;
        const bool is_renamed =
            kind == BuiltIn::Kind::fragment_input || kind == BuiltIn::Kind::geometry_input;
        output =
            producer.find_built_in(is_renamed ? output_feeding(*variable.built_in) : variable.built_in->name);
    } else if (output == nullptr && variable.block != none) {
        output = block_feeding(shader, variable);
    }
    if (output == nullptr || output->storage != Storage::output)
        return std::nullopt;
    return VariableSlice{index_in(producer, output), nullptr, input.components};
}

} // namespace glibview::glsl
