#include "load/scene_matrices.hpp"

#include <algorithm>

namespace glibview {

std::optional<SceneMatrix> scene_matrix(const Scene& scene, const glsl::Uniform& uniform) {
    const std::vector<std::string> names = scene_matrix_names(scene, uniform.type);
    const auto index = static_cast<std::size_t>(std::ranges::find(names, uniform.name) - names.begin());
    if (index == names.size() || uniform.has_initialiser)
        return std::nullopt;
    if (index < scene.cameras.size())
        return SceneMatrix{SceneMatrix::Kind::camera, index};
    return SceneMatrix{index == scene.cameras.size() ? SceneMatrix::Kind::model : SceneMatrix::Kind::view};
}

std::vector<std::string> scene_matrix_names(const Scene& scene, const glsl::Type& type) {
    std::vector<std::string> names;
    if (type != glsl::Type{glsl::BaseType::float_, 4, 4})
        return names;
    std::ranges::transform(scene.cameras, std::back_inserter(names), &NamedCamera::name);
    names.insert(names.end(), {"uModelMatrix", "uViewMatrix"});
    return names;
}

} // namespace glibview
