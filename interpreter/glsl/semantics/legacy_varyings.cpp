#include "glsl/semantics/legacy_varyings.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

int tex_coord_count(const Shader& shader, Storage storage) {
    constexpr Type all{BaseType::float_, 4, 1, 8};
    const Variable* declared = shader.find_built_in("gl_TexCoord");
    const bool is_sized = declared && declared->storage == storage && declared->type.array_size > 0;
    const auto is_array = [&](const Expression& array) {
        const Variable* variable = array.use == none ? nullptr : &shader.variables[shader.variable_of(array)];
        const bool is_of_vertex = variable && variable->name == "gl_TexCoordIn" && array.type == all;
        return variable && variable->storage == storage &&
               (is_of_vertex || shader.text(array.token) == "gl_TexCoord");
    };
    return elements_needed(shader, is_array,
                           is_sized ? std::min(declared->type.array_size, all.array_size) : all.array_size);
}

} // namespace

LegacyVaryings legacy_varyings(const Shader& shader, Storage storage) {
    LegacyVaryings varyings;
    const auto add = [&](std::string_view name) {
        if (const BuiltIn* output = find_built_in(name, scene::Stage::vertex); output && output->is_legacy())
            varyings.emplace(output->name, output->type);
    };
    for (const auto& [name, index] : shader.built_ins) {
        const Variable& variable = shader.variables[index];
        const BuiltIn::Kind kind = variable.built_in->kind;
        if (variable.storage == storage && kind >= BuiltIn::Kind::varying &&
            kind <= BuiltIn::Kind::geometry_input)
            add(output_feeding(*variable.built_in));
    }
    const bool has_arrays = shader.find_built_in("gl_in") || shader.find_built_in("gl_out");
    for (const Expression& member :
         std::span(shader.expressions).first(has_arrays ? shader.expressions.size() : 0)) {
        if (is_legacy_member(shader, member, storage))
            add(shader.text(member.token));
    }
    if (const auto found = varyings.find("gl_TexCoord"); found != varyings.end())
        found->second.array_size = tex_coord_count(shader, storage);
    return varyings;
}

std::string output_feeding(const BuiltIn& input) {
    if (input.kind == BuiltIn::Kind::geometry_input)
        return input.name.substr(0, input.name.size() - 2);
    const bool has_sides = input.kind == BuiltIn::Kind::fragment_input && input.name.ends_with("Color");
    return has_sides ? "gl_Front" + input.name.substr(3) : input.name;
}

bool is_legacy_member(const Shader& shader, const Expression& member, Storage storage) {
    if (member.kind != Expression::Kind::member || member.use == none ||
        shader.operand(member, 0).type.name() != "gl_PerVertex")
        return false;
    const BuiltIn* built_in = find_built_in(shader.text(member.token), scene::Stage::vertex);
    return built_in && built_in->is_legacy() && member.type.base != BaseType::unknown &&
           shader.variables[shader.variable_of(member)].storage == storage;
}

int elements_needed(const Shader& shader, const std::function<bool(const Expression&)>& is_array, int most) {
    int count = 1;
    for (const Expression& array : shader.expressions) {
        if (!is_array(array))
            continue;
        const Expression* element = array.parent == none ? nullptr : &shader.expressions[array.parent];
        const auto index = element && element->kind == Expression::Kind::index
                               ? shader.operand(*element, 1).value
                               : std::nullopt;
        count = std::max(count, std::clamp(index.value_or(most), 0, most - 1) + 1);
    }
    return count;
}

} // namespace glibview::glsl
