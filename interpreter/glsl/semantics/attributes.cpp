#include "glsl/semantics/attributes.hpp"

#include "glsl/syntax/keywords.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Follows values through the assignments of one stage. `passed` names the inputs that hold them, and then
/// the outputs. Returns whether they reach anything else: a condition, a call or a result.
bool takes_effect(const Shader& shader, std::set<std::string_view>& passed) {
    std::vector<std::vector<Index>> feeds(shader.variables.size());
    for (const VariableUse& use : shader.uses) {
        if (use.is_reachable && use.reads)
            feeds[use.variable].push_back(use.assigned_variable);
    }
    std::vector<Index> pending;
    for (Index i = 0; i < shader.variables.size(); ++i) {
        if (shader.variables[i].storage == Storage::input && passed.contains(shader.variables[i].name))
            pending.push_back(i);
    }
    passed.clear();
    while (!pending.empty()) {
        const Index index = pending.back();
        pending.pop_back();
        if (index == none || shader.variables[index].direction != ParameterDirection::in)
            return true;
        const Variable& variable = shader.variables[index];
        if (variable.storage == Storage::output) {
            const bool passes_by_name = !variable.built_in || (variable.name == "gl_TexCoord");
            if (shader.stage == scene::Stage::fragment || !passes_by_name || variable.block != none)
                return true;
            passed.insert(variable.name);
            if (variable.built_in)
                passed.insert({"gl_TexCoordIn", "gl_in"});
        }
        const std::vector<Index> fed = std::exchange(feeds[index], {});
        pending.insert(pending.end(), fed.begin(), fed.end());
    }
    return false;
}

using AttributeAliases = std::array<std::string_view, scene::attribute_count>;

constexpr AttributeAliases course_attribute_names{"gl_Vertex aVertex aPosition", "gl_Normal aNormal",
                                                  "gl_Color aColor", "gl_MultiTexCoord0 aTexCoord0 aTexCoord",
                                                  "Tangent aTangent"};
/// The names that LearnOpenGL and three.js use.
constexpr AttributeAliases usual_attribute_names{"aPos position", "normal", "color", "aTexCoords uv",
                                                 "tangent"};
/// Names that only suggest an attribute, with their words joined and no prefix.
constexpr AttributeAliases likely_attribute_names{
    "pos position vert vertex point coord", "n nor norm normal normals", "col color colors colour",
    "st tc tex texcoord texcoords texturecoord texturecoords uv uvs", "tan tangent"};

std::optional<scene::Attribute> attribute_named(std::string_view name, const AttributeAliases& names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (is_one_of(name, names[i]))
            return static_cast<scene::Attribute>(i);
    }
    return std::nullopt;
}

std::optional<scene::Attribute> attribute_by_name(const Shader& vertex, const Variable& variable,
                                                  bool guesses) {
    if (variable.storage != Storage::input)
        return std::nullopt;
    if (const auto named = attribute_named(variable.name, course_attribute_names); named || variable.built_in)
        return named;
    if (vertex.layout_value(variable, "location") == 0)
        return scene::Attribute::position;
    // An input that the shader writes was meant to be an output.
    if (variable.is_written() || variable.type.base != BaseType::float_ || !is_vector(variable.type))
        return std::nullopt;
    if (const auto named = attribute_named(variable.name, usual_attribute_names); named || !guesses)
        return named;
    const std::vector<std::string> words = words_of_name(variable.name, "a attr attrib i in v");
    std::string plain;
    for (const std::string& word : words)
        plain += words.size() > 1 && is_one_of(word, "vertex vert modelspace in attr attrib") ? "" : word;
    return attribute_named(plain.empty() ? "vertex" : plain, likely_attribute_names);
}

} // namespace

std::optional<scene::Attribute> attribute_feeding(const Shader& vertex, const Variable& variable) {
    return attribute_by_name(vertex, variable, vertex.guesses_names);
}

bool has_guessed_attributes(const Shader& vertex) {
    return std::ranges::any_of(vertex.variables, [&](const Variable& variable) {
        return variable.is_read() &&
               attribute_by_name(vertex, variable, true) != attribute_by_name(vertex, variable, false);
    });
}

std::optional<Location> find_first_read(const Shader& vertex, scene::Attribute attribute) {
    Index first = none;
    for (const Variable& variable : vertex.variables) {
        if (attribute_feeding(vertex, variable) == attribute)
            first = std::min(first, variable.first_read);
    }
    return first == none ? std::nullopt : std::optional(vertex.where(first));
}

std::optional<Location> find_effective_read(const ShaderProgram& program, scene::Attribute attribute) {
    const Shader& vertex = *program.shaders[scene::Stage::vertex];
    std::set<std::string_view> passed;
    for (const Variable& variable : vertex.variables) {
        if (attribute_feeding(vertex, variable) == attribute)
            passed.insert(variable.name);
    }
    for (const Shader* shader = &vertex; shader && !passed.empty(); shader = shader->consumer) {
        if (takes_effect(*shader, passed))
            return find_first_read(vertex, attribute);
    }
    return std::nullopt;
}

} // namespace glibview::glsl
