#pragma once

#include "scene/bounds.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/view.hpp"

namespace glibview::scene {

/// Whether an Ortho's left equals its right, or its bottom equals its top.
bool is_degenerate_ortho(glm::vec4 sides);

/// The LookAt's up direction, or a substitute if that is zero or along the line of sight.
glm::vec3 usable_up(const LookAt& look);

/// The error message for these near and far planes, or nothing if they are valid.
std::optional<std::string> clipping_error(glm::vec2 planes, bool is_perspective);

/// Moves a camera that has no LookAt along +Z, until it sees all of `bounds`.
Camera camera_moved_back(Camera camera, const Bounds& bounds);

/// The matrix from world to eye coordinates, as the file gives it.
glm::mat4 look_at_matrix(const Camera& camera);

/// The matrix from world to eye coordinates, with the user's Eye transformation.
glm::mat4 viewing_matrix(const Camera& camera, const View& view);

/// How far ahead of the eye the near and far planes are.
glm::vec2 clipping_planes(const Camera& camera, const View& view);

/// The matrix from eye to clip coordinates, with the user's Global transformation. The file's view fills the
/// centred square of a viewport of `size`.
glm::mat4 projection_matrix(const Camera& camera, const View& view, glm::ivec2 size);

/// The matrix from object to world coordinates, with the user's transformation of that draw.
glm::mat4 model_matrix(const EvaluatedScene& evaluated, std::size_t draw, const View& view);

/// How far the world's origin must move, in eye units, to cross the centred square. Panning uses this.
float span_at_origin(const Camera& camera, const View& view);

/// Returns `view.eye`, moved and scaled so that `bounds` (in world coordinates) fills the view.
Transform fit_view_to_bounds(const Camera& camera, const View& view, const Bounds& bounds);

} // namespace glibview::scene
