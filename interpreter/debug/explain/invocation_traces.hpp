#pragma once

#include "debug/explain/invisible_draw.hpp"

// Traces of single shader invocations, which can be queried for the values that they computed. The arguments
// of these functions must outlive the traces.
namespace glibview::debug {

glsl::InvocationTrace trace_invocation(const PostTransformMesh& shape, const PostTransformPart& part,
                                       std::size_t stage_index, render::InvocationId invocation_id);

/// Traces the nearest fragment at a pixel, even if it is discarded. `shape` may be null.
glsl::InvocationTrace trace_fragment(const DrawReplayContext& context, const PostTransformMesh* shape,
                                     glm::ivec2 pixel);

/// The index of a built-in variable in the shader, or glsl::none if the shader doesn't use it.
glsl::Index built_in_variable(const glsl::Shader& shader, std::string_view name);

} // namespace glibview::debug
