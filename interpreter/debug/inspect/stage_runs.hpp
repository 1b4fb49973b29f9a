#pragma once

#include "debug/recording.hpp"

// Follows a fragment back through the invocations of the stages before it.
namespace glibview::debug {

/// Lists the values of those invocations of `stage` that made a primitive of the last stage.
Result<std::vector<InvocationListing>> list_invocations(const PostTransformMesh& shape,
                                                        const PrimitiveRef& drawn, scene::Stage stage,
                                                        bool wants_traces);

/// Adds the traces of all the invocations that made a primitive, in every stage that the user wrote. Returns
/// the primitive's corners.
Result<std::vector<glsl::UpstreamVertex>>
trace_upstream(const PostTransformMesh& shape, const PrimitiveRef& made, glsl::PipelineTrace& pipeline);

} // namespace glibview::debug
