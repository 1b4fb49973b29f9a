#pragma once

#include "geometry/mesh.hpp"

namespace glibview {

/// Whether the mesh has normals and texture coordinates, and is made of separate triangles. Patches count
/// as triangles, which a model's are.
bool can_derive_tangents(const Mesh& mesh);

/// Gives each vertex of such a mesh a unit tangent, at right angles to its normal and pointing where s
/// grows. Where s grows nowhere, it is some direction along the surface. As in glTF, w is -1 where the
/// texture is mirrored, and otherwise 1.
void derive_tangents(Mesh& mesh);

} // namespace glibview
