#pragma once

#include "glsl/front_end.hpp"
#include "scene/scene.hpp"

namespace glibview {

/// A mat4 that a shader gets by declaring it.
struct SceneMatrix {
    enum class Kind { model, view, camera };

    Kind kind = Kind::model;
    std::size_t camera = 0;
};

/// Nothing for a uniform of another name or type, or with an initialiser.
std::optional<SceneMatrix> scene_matrix(const Scene& scene, const glsl::Uniform& uniform);

/// The names that a uniform of this type could have, for suggestions.
std::vector<std::string> scene_matrix_names(const Scene& scene, const glsl::Type& type);

} // namespace glibview
