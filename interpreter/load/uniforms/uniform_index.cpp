#include "load/uniforms/uniform_index.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace glibview::load {

ElementName split_element(std::string_view name) {
    const std::size_t open = name.rfind('[');
    if (open == std::string_view::npos || !name.ends_with(']'))
        return {name};
    const auto index = parse_number(name.substr(open + 1, name.size() - open - 2));
    if (!index || *index < 0 || *index > limits::shape_count)
        return {name};
    return {name.substr(0, open), static_cast<int>(*index)};
}

UniformIndex::UniformIndex(const glsl::ShaderProgram* shaders) {
    if (shaders == nullptr)
        return;
    for (const glsl::Uniform& uniform : shaders->uniforms) {
        by_name_.emplace(uniform.name, &uniform);
        if (!uniform.linked_name.empty())
            by_name_.emplace(uniform.linked_name, &uniform);
    }
}

const glsl::Uniform* UniformIndex::find(std::string_view name) const {
    const auto [array, element] = split_element(name);
    const auto found = by_name_.find(array);
    if (found == by_name_.end())
        return nullptr;
    const int size = found->second->type.array_size;
    return !element || size < 0 || *element < size ? found->second : nullptr;
}

glsl::Type UniformIndex::type_of(std::string_view name) const {
    const glsl::Uniform* uniform = find(name);
    glsl::Type type = uniform != nullptr ? uniform->type : glsl::Type{};
    if (split_element(name).element)
        type.array_size = 0;
    return type;
}

} // namespace glibview::load
