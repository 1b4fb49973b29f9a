#pragma once

#include "debug/explain/invisible_draw.hpp"

// Traces of the expressions in single shader invocations, in which to follow a bad value back. The arguments
// of these functions must outlive the traces.
namespace glibview::debug {

glsl::InvocationTrace trace_invocation(const PostTransformMesh& shape, const PostTransformPart& part,
                                       std::size_t stage_index, render::InvocationId invocation_id);

/// Traces the fragment that wins each pixel. Only the first trace is long enough to be searched; the others
/// are for comparing last values. `shape` may be null.
std::vector<glsl::InvocationTrace> trace_fragments(const DrawReplayContext& context,
                                                   const PostTransformMesh* shape,
                                                   std::span<const glm::ivec2> pixels,
                                                   bool includes_discarded);

/// Runs a search for an origin. If that stops at a call that was not recorded, this records more, and runs it
/// again. So `search` must make its traces anew each time.
std::optional<glsl::ValueOrigin>
search_deeply(const DrawReplayContext& context,
              const std::function<std::optional<glsl::ValueOrigin>()>& search);

/// The index of a built-in variable in the shader, or glsl::none if the shader doesn't use it.
glsl::Index built_in_variable(const glsl::Shader& shader, std::string_view name);

} // namespace glibview::debug
