#pragma once

#include "geometry/mesh.hpp"

namespace glibview::geometry {

/// Whether the mesh has normals and texture coordinates, and is made of separate triangles. Patches count
/// as triangles, which a model's are.
bool can_generate_tangents(const Mesh& mesh);

/// Gives each vertex a unit tangent, perpendicular to its normal and pointing where s increases. Where s is
/// constant, the tangent is any direction along the surface. As in glTF, w is -1 where the texture is
/// mirrored, and otherwise 1. can_generate_tangents() must be true. Triangles are weighted by their angles,
/// as in MikkTSpace. That library is not used, since its time is quadratic in degenerate triangles and in the
/// triangles at one vertex.
void generate_tangents(Mesh& mesh);

} // namespace glibview::geometry
