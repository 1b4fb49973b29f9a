#include "glsl/trace/backward_slice.hpp"

#include "glsl/instrument/value_parts.hpp"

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
    const Expression& site = shader.expressions[write.expression];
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
            const auto write = invocation.write_to(alias, before);
            if (write && (!last || write->step_index > last->event.step_index))
                last = {*write, components_written(*invocation.shader, *write, alias, slice)};
        }
        if (!last || (last->components != 0 && fits(*last)))
            return last;
        before = last->event.step_index;
    }
    return std::nullopt;
}

std::vector<std::pair<InvocationTrace, VariableSlice>> upstream_slices(const InvocationTrace& invocation,
                                                                       const VariableSlice& input) {
    const Shader& shader = *invocation.shader;
    const Expression* member = input.access;
    while (member != nullptr && member->kind == Expression::Kind::index)
        member = &shader.operand(*member, 0);
    const Variable* output =
        output_that_feeds(shader, shader.variables[input.variable],
                          member != nullptr ? shader.text(member->token) : "gl_Position");
    std::vector<std::pair<InvocationTrace, VariableSlice>> slices;
    if (output == nullptr || !invocation.upstream_invocations)
        return slices;
    for (InvocationTrace& upstream : invocation.upstream_invocations()) {
        // The stage before was recorded from a copy of its own, which numbers its variables differently.
        const std::vector<Variable>& variables = upstream.shader->variables;
        const auto own = std::ranges::find_if(variables, [&](const Variable& variable) {
            return variable.storage == Storage::output && variable.name == output->name;
        });
        const VariableSlice slice{static_cast<Index>(own - variables.begin()), nullptr, input.components};
        if (own != variables.end())
            slices.emplace_back(std::move(upstream), slice);
    }
    return slices;
}

} // namespace glibview::glsl
