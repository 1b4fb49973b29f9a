#pragma once

#include "scene/scene.hpp"

namespace glibview::scene {

/// A scene's ExpressionGraph evaluated for one frame.
/// It gives that frame's transforms, colours, cameras and uniforms.
class EvaluatedScene {
public:
    /// `scene` must outlive this object. The cost is linear in the size of the graph.
    EvaluatedScene(const Scene& scene, double seconds, const Values& values);

    /// The error for this frame's first invalid number, such as a NaN. The other numbers are usable even so.
    const Status& status() const { return status_; }

    const Scene& scene() const { return *scene_; }
    std::span<const float> numbers() const { return numbers_; }

    glm::mat4 model(const Draw& draw) const;
    glm::mat4 texture_matrix(const Draw& draw) const;
    std::optional<glm::vec4> color(const Draw& draw) const;
    float line_width(const Draw& draw) const;
    float point_size(const Draw& draw) const;

    /// One of Scene::cameras, or by default the scene's own camera.
    const Camera& camera(std::optional<std::size_t> named = {}) const;
    glm::vec4 background() const;
    /// The colour at `results` if that is set, and otherwise `written`.
    glm::vec4 color(FirstOutput results, glm::vec4 written) const;

    /// The value that the file gives a uniform or a Variable, ignoring any that the user has set for it.
    Value value(const Parameter& parameter, ExprNodeIndex uniform_offset = 0) const;

private:
    void evaluate_nodes(const Values& values);
    void evaluate_transforms();
    Camera evaluate_camera(Camera camera);
    glm::vec3 vector_at(ExprNodeIndex first) const;
    void fail(Code code, ExprNodeIndex term, std::string_view message);
    void fail(Failure failure);

    const Scene* scene_;
    double seconds_;
    std::vector<float> numbers_;
    std::vector<glm::mat4> matrices_;
    std::vector<Camera> cameras_; ///< The scene's own camera is last.
    Status status_;
};

/// The value that the file gives one parameter in a frame, for a caller that has no EvaluatedScene.
Value value_in_frame(const Scene& scene, const Parameter& parameter, double seconds, const Values& values);

/// Multiplies `matrix` by one transform, whose arguments are the first of `numbers`.
glm::mat4 transformed(const glm::mat4& matrix, TransformKind kind, std::span<const float> numbers);

bool is_finite(const glm::mat4& matrix);

} // namespace glibview::scene
