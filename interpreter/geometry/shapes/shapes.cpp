#include "geometry/shapes/shapes.hpp"

#include "base/overloaded.hpp"
#include "geometry/shapes/generators.hpp"

#include <algorithm>

namespace glibview::geometry {
namespace {

std::uint64_t product(std::initializer_list<int> counts) {
    std::uint64_t total = 1;
    for (const int count : counts)
        total *= static_cast<std::uint64_t>(count);
    return total;
}

} // namespace

std::uint64_t vertex_estimate(const scene::shape::Generated& shape) {
    using namespace scene::shape;
    const auto grid = [](int columns, int rows) {
        return product({std::max(columns, 2) + 1, std::max(rows, 2) + 1});
    };
    return std::visit(
        Overloaded{
            [&](const Sphere& sphere) { return grid(sphere.slices, sphere.stacks); },
            [&](const Torus& torus) { return grid(torus.sides, torus.rings); },
            [&](const Cylinder& cylinder) { return grid(cylinder.slices, cylinder.stacks + 2); },
            [&](const Box&) {
                return product({6, 4});
            },
            [&](const CubeRoom&) {
                return product({6, 4});
            },
            [&](const Quad& quad) { return grid(quad.columns, quad.rows); },
            [&](const QuadBox& box) {
                return product({box.planes, box.planes + 3, box.planes + 3});
            },
            [&](const Disk& disk) { return grid(disk.slices, disk.radial_points); },
            [&](const Circle& circle) { return product({circle.segments}); },
            [&](const Teapot& teapot) {
                return teapot.wire ? product({32, 11, 11}) : product({32, 8, 8});
            },
            [&](const Soccerball&) {
                return product({32, 7});
            },
            [&](const AxisArrow& arrow) {
                return product({8, arrow.slices + 5});
            },
            [&](const PointCloud& cloud) {
                return product({cloud.x_points, cloud.y_points, cloud.z_points});
            },
        },
        shape);
}

Mesh make_mesh(const scene::shape::Generated& shape, scene::Dialect dialect, Tangents tangents) {
    return std::visit(
        Overloaded{
            [&](const scene::shape::Sphere& sphere) { return generate(sphere, dialect, tangents); },
            [&](const scene::shape::Torus& torus) { return generate(torus, dialect); },
            [&](const scene::shape::Soccerball& ball) { return generate(ball, dialect, tangents); },
            [](const auto& other) { return generate(other); },
        },
        shape);
}

} // namespace glibview::geometry
