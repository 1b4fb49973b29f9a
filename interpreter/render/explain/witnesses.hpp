#pragma once

#include "render/explain/loss.hpp"

// Runs of a suspect's shaders that can be asked about their history. Their arguments must outlive them.
namespace glibview {

glsl::Witness witness_of(const FollowedShape& shape, const FollowedPart& part, std::size_t run, Job job);

/// The nearest fragment at a pixel, even if it is discarded. `shape` may be null.
glsl::Witness witness_at(const Suspect& suspect, const FollowedShape* shape, glm::ivec2 pixel);

/// Its index, or glsl::none.
glsl::Index built_in_variable(const glsl::Shader& shader, std::string_view name);

} // namespace glibview
