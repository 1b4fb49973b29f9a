#pragma once

#include "glsl/front_end.hpp"

#include <map>

namespace glibview::load {

/// A name split at its subscript: "uWeights[2]" is "uWeights" and 2. Any other name has no element.
struct ElementName {
    std::string_view array;
    std::optional<int> element;
};

ElementName split_element(std::string_view name);

/// A program's uniforms, by the names that a scene gives them: the shader's, or OpenGL's.
class UniformIndex {
public:
    /// `shaders` may be null. Otherwise it must outlive this object.
    explicit UniformIndex(const glsl::ShaderProgram* shaders);

    /// Finds a uniform; for "uWeights[2]" that is the array. Null if no stage declares it.
    const glsl::Uniform* find(std::string_view name) const;

    /// A uniform's type; for "uWeights[2]" that is an element's. Unknown if no stage declares it.
    glsl::Type type_of(std::string_view name) const;

private:
    std::map<std::string_view, const glsl::Uniform*> by_name_;
};

} // namespace glibview::load
