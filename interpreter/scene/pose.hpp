#pragma once

#include "scene/scene.hpp"

namespace glibview {

/// A scene's numbers in one frame: its transforms, colours, cameras and uniforms.
class Pose {
public:
    /// `scene` must outlive it. The work is linear in the scene's Motion.
    Pose(const Scene& scene, double seconds, const Values& values);

    /// The first number that this frame can't have, such as a NaN. The rest is usable even so.
    const Status& status() const { return status_; }

    const Scene& scene() const { return *scene_; }
    std::span<const float> numbers() const { return numbers_; }

    glm::mat4 model(const Draw& draw) const;
    glm::mat4 texture_matrix(const Draw& draw) const;
    std::optional<glm::vec4> color(const Draw& draw) const;
    float line_width(const Draw& draw) const;
    float point_size(const Draw& draw) const;

    /// One of Scene::cameras, or else the scene's own.
    const Camera& camera(std::optional<std::size_t> named = {}) const;
    glm::vec4 background() const;
    /// `written`, unless it can change.
    glm::vec4 color(Results results, glm::vec4 written) const;

    /// What the file gives a uniform or a Variable, whatever the user has set it to.
    Value value(const Parameter& parameter, TermIndex shift = 0) const;

private:
    void work_out_terms(const Values& values);
    void work_out_links();
    Camera posed(Camera camera);
    glm::vec3 vector_at(TermIndex first) const;
    void fail(Code code, TermIndex term, std::string_view message);
    void fail(Failure failure);

    const Scene* scene_;
    double seconds_;
    std::vector<float> numbers_;
    std::vector<glm::mat4> matrices_;
    std::vector<Camera> cameras_; ///< The scene's own is last.
    Status status_;
};

/// The same for one parameter, with no Pose at hand.
Value value_in_frame(const Scene& scene, const Parameter& parameter, double seconds, const Values& values);

/// `matrix`, and then one transform, whose `numbers` start with its own.
glm::mat4 transformed(const glm::mat4& matrix, TransformKind kind, std::span<const float> numbers);

bool is_finite(const glm::mat4& matrix);

} // namespace glibview
