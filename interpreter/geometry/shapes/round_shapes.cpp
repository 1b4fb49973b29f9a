#include "geometry/mesh_builder.hpp"
#include "geometry/shapes/generators.hpp"

#include <algorithm>

namespace glibview::geometry {
namespace {

/// glman counts the points along a solid shape, both ends included.
int segments_between(int points, int min_segments) {
    return std::max(points - 1, min_segments);
}

/// The orientation of a surface of revolution.
struct RevolutionFrame {
    glm::vec3 axis;
    glm::vec3 seam; ///< The direction of s = 0; s runs anticlockwise about the axis.

    glm::vec3 outward(float s) const {
        const glm::vec2 turn = unit_circle_point(s);
        return turn.x * seam + turn.y * glm::cross(axis, seam);
    }
};

const RevolutionFrame glman_frame{{0, 1, 0}, {-1, 0, 0}};
const RevolutionFrame current_sphere_frame{{0, 1, 0}, {0, 0, -1}};
const RevolutionFrame glu_frame{{0, 0, 1}, {0, 1, 0}};

SurfacePoint sphere_point(const RevolutionFrame& frame, float radius, float s, float t) {
    const glm::vec2 from_south = unit_circle_point(t / 2);
    const glm::vec3 outward = frame.outward(s);
    const glm::vec3 normal = from_south.y * outward - from_south.x * frame.axis;
    return {radius * normal, normal, {s, t, 0}, from_south.x * outward + from_south.y * frame.axis};
}

void add_cap(MeshBuilder& mesh, const VertexGrid& side, bool top, float height) {
    const int row = top ? side.rows : 0;
    for (int column = 0; column < side.columns; ++column) {
        const float s = static_cast<float>(column) / static_cast<float>(side.columns);
        const std::uint32_t centre =
            mesh.add({{0, top ? height : 0, 0}, {0, top ? 1 : -1, 0}, {s, top ? 1 : 0, 0}});
        mesh.triangle(side.at(top ? column : column + 1, row), side.at(top ? column + 1 : column, row),
                      centre);
    }
}

} // namespace

Mesh generate(const scene::shape::Sphere& sphere, scene::Dialect dialect, Tangents tangents) {
    const RevolutionFrame& solid_frame =
        dialect == scene::Dialect::current ? current_sphere_frame : glman_frame;
    const RevolutionFrame& frame = sphere.wire ? glu_frame : solid_frame;
    const int extra_point = sphere.wire ? 1 : 0;
    MeshBuilder mesh({.wire = sphere.wire, .tangents = tangents == Tangents::wanted});
    const VertexGrid grid = mesh.add_grid(
        segments_between(sphere.slices + extra_point, 2), segments_between(sphere.stacks + extra_point, 2),
        [&](float s, float t) { return sphere_point(frame, sphere.radius, s, t); });

    // The order shows through a translucent sphere: north cap, south cap, then northwards.
    for (int column = 0; column < grid.columns; ++column)
        mesh.quad(grid.at(column, grid.rows), grid.at(column, grid.rows - 1),
                  grid.at(column + 1, grid.rows - 1), grid.at(column + 1, grid.rows));
    for (int row = 0; row < grid.rows - 1; ++row)
        mesh.fill_row(grid, row);
    return mesh.finish();
}

Mesh generate(const scene::shape::Torus& torus, scene::Dialect dialect) {
    const bool circles_y = dialect == scene::Dialect::current;
    const RevolutionFrame frame =
        circles_y ? RevolutionFrame{{0, -1, 0}, {1, 0, 0}} : RevolutionFrame{{0, 0, -1}, {1, 0, 0}};
    const auto point = [&](float s, float t) {
        const glm::vec3 outward = frame.outward(circles_y ? s : t);
        const glm::vec2 tube = unit_circle_point(circles_y ? t : -s);
        const glm::vec3 normal = tube.x * outward + tube.y * frame.axis;
        return SurfacePoint{torus.ring_radius * outward + torus.tube_radius * normal, normal, {s, t, 0}};
    };
    MeshBuilder mesh({.wire = torus.wire});
    if (circles_y)
        mesh.fill(mesh.add_grid(torus.rings, torus.sides, point));
    else
        mesh.fill_strips(mesh.add_grid(torus.sides, torus.rings, point));
    return mesh.finish();
}

Mesh generate(const scene::shape::Cylinder& cylinder) {
    const RevolutionFrame& frame = cylinder.wire ? glu_frame : glman_frame;
    const auto point = [&](float s, float t) {
        const glm::vec3 outward = frame.outward(s);
        const float radius = glm::mix(cylinder.base_radius, cylinder.top_radius, t);
        const float narrowing = cylinder.base_radius - cylinder.top_radius;
        return SurfacePoint{radius * outward + t * cylinder.height * frame.axis,
                            normalize_or_z(cylinder.height * outward + narrowing * frame.axis),
                            {s, t, 0}};
    };
    const int extra_point = cylinder.wire ? 1 : 0;
    MeshBuilder mesh({.wire = cylinder.wire});
    const VertexGrid side = mesh.add_grid(segments_between(cylinder.slices + extra_point, 2),
                                          segments_between(cylinder.stacks + extra_point, 1), point);
    mesh.fill_triangle_strips(side);
    if (!cylinder.wire && cylinder.base_radius != 0)
        add_cap(mesh, side, false, cylinder.height);
    if (!cylinder.wire && cylinder.top_radius != 0)
        add_cap(mesh, side, true, cylinder.height);
    return mesh.finish();
}

Mesh generate(const scene::shape::Disk& disk) {
    const bool faces_back = disk.z < 0;
    const auto point = [&](float s, float t) {
        return SurfacePoint{
            {t * disk.diameter / 2 * unit_circle_point(s), disk.z}, {0, 0, faces_back ? -1 : 1}, {s, t, 0}};
    };
    MeshBuilder mesh({});
    mesh.fill_strips(mesh.add_grid(disk.slices, segments_between(disk.radial_points, 1), point));
    return mesh.finish();
}

Mesh generate(const scene::shape::Circle& circle) {
    Mesh mesh{.primitive = scene::Primitive::line_loop};
    for (int i = 0; i < circle.segments; ++i) {
        const float s = static_cast<float>(i) / static_cast<float>(circle.segments);
        append(mesh, scene::Attribute::position, glm::vec3(circle.radius * unit_circle_point(s), 0));
        append(mesh, scene::Attribute::tex_coord, glm::vec2(s, 0));
    }
    return mesh;
}

} // namespace glibview::geometry
