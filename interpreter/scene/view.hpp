#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <map>
#include <optional>

namespace glibview::scene {

/// A scale, then a rotation, then a translation.
struct Transform {
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 translation{0};
    float scale = 1;

    glm::mat4 matrix() const;
    bool operator==(const Transform&) const = default;
};

/// How the user is looking at a scene.
struct View {
    /// The Global transformation is part of the projection matrix, so eye coordinates don't change. It acts
    /// along the eye's axes, about the world's origin.
    Transform global;
    /// The Eye transformation is part of the model-view matrix. It acts along the eye's axes, about the
    /// world's origin.
    Transform eye;
    Transform texture;
    /// The transformations of single objects, by index in Scene::draws. Each acts along the world's axes,
    /// about the object's own origin.
    std::map<std::size_t, Transform> objects;
    std::optional<std::size_t> selected; ///< The selected draw, which is marked with its bounding box.

    std::optional<bool> perspective;           ///< If set, this overrides the file's projection.
    std::optional<float> background_intensity; ///< A grey from 0 to 1, in place of the file's background.
    bool axes = false;
    bool wireframe = false;

    glm::vec4 background_for(glm::vec4 written) const {
        return background_intensity ? glm::vec4(glm::vec3(*background_intensity), 1) : written;
    }
    bool operator==(const View&) const = default;
};

} // namespace glibview::scene
