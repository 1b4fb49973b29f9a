#pragma once

#include "scene/bounds.hpp"
#include "scene/pose.hpp"
#include "scene/view.hpp"

namespace glibview {

/// Whether left equals right, or bottom top.
bool is_degenerate_ortho(glm::vec4 sides);

/// Its up direction, or another if that is zero or along the line of sight.
glm::vec3 usable_up(const LookAt& look);

/// Why a camera can't have these near and far planes, if it can't.
std::optional<std::string> clipping_fault(glm::vec2 planes, bool is_perspective);

/// A camera that had no LookAt, moved along +Z to see all of `bounds`.
Camera stepped_back(Camera camera, const Bounds& bounds);

/// World to eye, as the file has it.
glm::mat4 look_at_matrix(const Camera& camera);

/// World to eye, with the user's Eye transformation.
glm::mat4 viewing_matrix(const Camera& camera, const View& view);

/// How far ahead of the eye the near and far planes are.
glm::vec2 clipping_planes(const Camera& camera, const View& view);

/// Eye to clip, with the user's Global transformation. The file's framing fills the centred square of a
/// viewport of `size`.
glm::mat4 projection_matrix(const Camera& camera, const View& view, glm::ivec2 size);

/// Object to world, with the user's transformation of that draw.
glm::mat4 model_matrix(const Pose& pose, std::size_t draw, const View& view);

/// How far the world's origin moves, in eye units, to cross the centred square. For panning.
float span_at_origin(const Camera& camera, const View& view);

/// `view.eye`, moved and scaled so that `bounds` (in the world) fills the view.
Transform framing(const Camera& camera, const View& view, const Bounds& bounds);

} // namespace glibview
