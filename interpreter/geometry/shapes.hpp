#pragma once

#include "geometry/mesh.hpp"
#include "scene/dialect.hpp"
#include "scene/shape.hpp"

namespace glibview {

/// At least as many vertices as make_mesh would make, and close to it, without making them.
std::uint64_t vertex_estimate(const shape::Generated& shape);

/// Only the sphere and the soccer ball have tangents.
Mesh make_mesh(const shape::Generated& shape, Dialect dialect, Tangents tangents = Tangents::unwanted);

/// Quads, quad strips and polygons become triangles. Vertices that complete no primitive are not drawn.
Mesh make_mesh(const shape::VertexList& list);

} // namespace glibview
