#pragma once

#include "geometry/mesh.hpp"
#include "scene/dialect.hpp"
#include "scene/shape.hpp"

#include <string>

namespace glibview::geometry {

/// A close upper bound on the vertices that make_mesh would make. It is computed without making them.
std::uint64_t vertex_estimate(const scene::shape::Generated& shape);

/// Only the sphere and the soccer ball have tangents.
Mesh make_mesh(const scene::shape::Generated& shape, scene::Dialect dialect,
               Tangents tangents = Tangents::unwanted);

/// Quads, quad strips and polygons become triangles. Vertices that complete no primitive are not drawn.
Mesh make_mesh(const scene::shape::VertexList& list);

/// A coarse sphere of radius 1 as an OBJ file, for the forms that only models have: patches and adjacency.
std::string sphere_obj_text();

} // namespace glibview::geometry
