#pragma once

#include <cgltf.h>
#include <glm/glm.hpp>

#include <vector>

namespace glibview {

/// The matrix from each of `data.nodes` to the world. cgltf rounds a node's numbers to floats, which moves
/// the parts of a model on a map by metres, so they are read again from the JSON. `data` must be validated.
std::vector<glm::dmat4> gltf_world_matrices(const cgltf_data& data);

} // namespace glibview
