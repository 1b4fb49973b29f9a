#pragma once

#include "glsl/flow/flow.hpp"

// The passes that analyse_flow() runs over the graph, in this order.
namespace glibview::glsl::flow {

/// Fills in each value's `components`, `is_initialised` and `dependencies`. Returns false if the loops feed
/// one another so deeply that the answers have not settled.
bool find_components(DataFlow& flow);

/// Fills in each value's `read_components` and `live_components`.
void find_liveness(DataFlow& flow);

} // namespace glibview::glsl::flow
