#pragma once

#include "geometry/mesh.hpp"
#include "scene/dialect.hpp"
#include "scene/shape.hpp"

/// Each shape has one function here, which make_mesh calls. A count that is too small for its shape is
/// raised.
namespace glibview {

// round_shapes.cpp
Mesh generate(const shape::Sphere& sphere, Dialect dialect, Tangents tangents);
Mesh generate(const shape::Torus& torus, Dialect dialect);
Mesh generate(const shape::Cylinder& cylinder);
Mesh generate(const shape::Disk& disk);
Mesh generate(const shape::Circle& circle);

// square_shapes.cpp
Mesh generate(const shape::Box& box);
Mesh generate(const shape::CubeRoom& room);
Mesh generate(const shape::Quad& quad);
Mesh generate(const shape::QuadBox& box);
Mesh generate(const shape::AxisArrow& arrow);
Mesh generate(const shape::PointCloud& cloud);

Mesh generate(const shape::Teapot& teapot);
Mesh generate(const shape::Soccerball& ball, Dialect dialect, Tangents tangents);

} // namespace glibview
