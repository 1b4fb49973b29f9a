#pragma once

#include "scene/parameter.hpp"

#include <glm/glm.hpp>

#include <functional>
#include <optional>

namespace glibview {

/// What OpenGL 1 would be holding during a draw.
struct FixedState {
    glm::mat4 projection{1};
    glm::mat4 model_view{1};
    glm::mat4 texture{1};
    glm::vec4 light_position{0, 0, 0, 1}; ///< In eye coordinates.
    std::optional<glm::vec4> color;
    float point_size = 1;
    float raster_point_size = 1; ///< What is drawn, for ES; 0 if the shader decides.
    glm::mat4 model{1};          ///< With `view`, the factors of `model_view`.
    glm::mat4 view{1};
};

using FixedValue = std::function<Value(const FixedState&)>;

/// How to find a compatibility uniform, such as "gl_NormalMatrix" or "gl_LightSource[0].diffuse". Of an
/// array it gives `elements`. Empty for one that is always zero, or is not OpenGL's.
FixedValue fixed_value(std::string_view name, int elements);

} // namespace glibview
