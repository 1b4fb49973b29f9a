#pragma once

#include "base/source.hpp"
#include "scene/primitive.hpp"

#include <glm/glm.hpp>

#include <compare>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace glibview::scene {

/// A file's name as the scene spells it.
struct FileName {
    std::string name;
    Location where;
};

/// The arguments of each shape command; docs/reference/glib.md gives their meaning. Numbers are finite, and
/// counts are from 1 to limits::shape_count. They compare, so that equal shapes can share a mesh.
namespace shape {

struct Sphere {
    float radius;
    int slices, stacks;
    bool wire;
    auto operator<=>(const Sphere&) const = default;
};

struct Torus {
    float ring_radius, tube_radius;
    int sides, rings;
    bool wire;
    auto operator<=>(const Torus&) const = default;
};

/// A cylinder, or a cone if the top radius is 0.
struct Cylinder {
    float base_radius, top_radius, height;
    int slices, stacks;
    bool wire;
    auto operator<=>(const Cylinder&) const = default;
};

struct Box {
    float width, height, depth;
    bool wire;
    auto operator<=>(const Box&) const = default;
};

struct CubeRoom {
    auto operator<=>(const CubeRoom&) const = default;
};

enum class Plane { xy, xz, yz };

struct Quad {
    Plane plane;
    float offset, half_side;
    int columns, rows;
    auto operator<=>(const Quad&) const = default;
};

struct QuadBox {
    int planes;
    auto operator<=>(const QuadBox&) const = default;
};

struct Disk {
    float z, diameter;
    int slices, radial_points;
    auto operator<=>(const Disk&) const = default;
};

struct Circle {
    float radius;
    int segments;
    auto operator<=>(const Circle&) const = default;
};

struct Teapot {
    bool wire;
    auto operator<=>(const Teapot&) const = default;
};

struct Soccerball {
    float size;
    auto operator<=>(const Soccerball&) const = default;
};

struct AxisArrow {
    int slices;
    auto operator<=>(const AxisArrow&) const = default;
};

struct PointCloud {
    int x_points, y_points, z_points;
    bool jitter;
    auto operator<=>(const PointCloud&) const = default;
};

using Generated = std::variant<Sphere, Torus, Cylinder, Box, CubeRoom, Quad, QuadBox, Disk, Circle, Teapot,
                               Soccerball, AxisArrow, PointCloud>;

struct Vertex {
    glm::vec4 position{0, 0, 0, 1};
    glm::vec3 normal{0, 0, 1};
    glm::vec4 color{1};
    glm::vec4 tex_coord{0, 0, 0, 1};
};

/// The vertices between glBegin and glEnd, or those of a Triangles or a LinesAdjacency.
struct VertexList {
    Primitive primitive = Primitive::points;
    std::vector<Vertex> vertices;
};

enum class ModelTopology { triangles, wire, adjacency, patches };

/// How a model's file becomes a mesh.
struct ModelOptions {
    ModelTopology form = ModelTopology::triangles;
    bool materials = false; ///< True if the model's colours and texture maps are used.
    bool fitted = false;    ///< True if the model is centred, and scaled until its longest side is 2.
    auto operator<=>(const ModelOptions&) const = default;
};

/// A model in a file of any format.
struct ModelFile {
    FileName file;
    ModelOptions options;
};

} // namespace shape

using Shape = std::variant<shape::Generated, shape::VertexList, shape::ModelFile>;

inline bool has_materials(const Shape& shape) {
    const auto* model = std::get_if<shape::ModelFile>(&shape);
    return model != nullptr && model->options.materials;
}

} // namespace glibview::scene
