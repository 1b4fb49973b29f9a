#pragma once

#include "scene/parameter.hpp"

#include <glm/glm.hpp>

#include <functional>
#include <optional>

namespace glibview::render {

/// The state that OpenGL 1's fixed-function pipeline would hold during a draw. Legacy shaders read it through
/// gl_ uniforms.
struct FixedFunctionState {
    glm::mat4 projection{1};
    glm::mat4 model_view{1};
    glm::mat4 texture{1};
    glm::vec4 light_position{0, 0, 0, 1}; ///< In eye coordinates.
    std::optional<glm::vec4> color;
    float point_size = 1;
    float raster_point_size = 1; ///< In pixels, for ES; 0 if the shader decides.
    glm::mat4 model{1};          ///< `model_view` is `view` times this.
    glm::mat4 view{1};
};

using FixedFunctionValue = std::function<scene::Value(const FixedFunctionState&)>;

/// The function that computes a compatibility uniform, such as "gl_NormalMatrix" or
/// "gl_LightSource[0].diffuse". For an array, it gives `elements` elements. Empty for a uniform that is
/// always zero, or is not OpenGL's.
FixedFunctionValue fixed_function_value(std::string_view name, int elements);

} // namespace glibview::render
