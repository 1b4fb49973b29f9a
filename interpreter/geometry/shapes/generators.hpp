#pragma once

#include "geometry/mesh.hpp"
#include "scene/dialect.hpp"
#include "scene/shape.hpp"

/// Each shape has one function here, which make_mesh calls.
/// A count that is too small for its shape is raised.
namespace glibview::geometry {

// round_shapes.cpp
Mesh generate(const scene::shape::Sphere& sphere, scene::Dialect dialect, Tangents tangents);
Mesh generate(const scene::shape::Torus& torus, scene::Dialect dialect);
Mesh generate(const scene::shape::Cylinder& cylinder);
Mesh generate(const scene::shape::Disk& disk);
Mesh generate(const scene::shape::Circle& circle);

// square_shapes.cpp
Mesh generate(const scene::shape::Box& box);
Mesh generate(const scene::shape::CubeRoom& room);
Mesh generate(const scene::shape::Quad& quad);
Mesh generate(const scene::shape::QuadBox& box);
Mesh generate(const scene::shape::AxisArrow& arrow);
Mesh generate(const scene::shape::PointCloud& cloud);

Mesh generate(const scene::shape::Teapot& teapot);
Mesh generate(const scene::shape::Soccerball& ball, scene::Dialect dialect, Tangents tangents);

} // namespace glibview::geometry
