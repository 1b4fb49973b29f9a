#include "geometry/mesh_builder.hpp"
#include "geometry/shapes/generators.hpp"

#include <algorithm>
#include <random>

namespace glibview::geometry {
namespace {

/// A face of the cube ±1: its normal, and the directions of s and t.
struct CubeFace {
    glm::vec3 normal, s_axis, t_axis;

    glm::vec3 across(float s, float t) const { return (2 * s - 1) * s_axis + (2 * t - 1) * t_axis; }
    bool is_mirrored() const { return glm::dot(glm::cross(s_axis, t_axis), normal) < 0; }
};

const std::array<CubeFace, 6> box_faces{{
    {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
    {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
}};

CubeFace cube_map_face(scene::shape::Plane plane, float side) {
    if (plane == scene::shape::Plane::xy)
        return {{0, 0, side}, {side, 0, 0}, {0, 1, 0}};
    if (plane == scene::shape::Plane::yz)
        return {{side, 0, 0}, {0, 0, -side}, {0, 1, 0}};
    return {{0, side, 0}, {1, 0, 0}, {0, 0, -side}};
}

/// Maps a point of glman's quad strips to the texture coordinates of a quad.
glm::vec2 strip_to_st(scene::shape::Plane plane, float along, float across) {
    if (plane == scene::shape::Plane::xy)
        return {along, across};
    return plane == scene::shape::Plane::xz ? glm::vec2(along, 1 - across) : glm::vec2(1 - across, along);
}

constexpr float arrow_half_width = 0.4F;

/// A section of the arrow. `start` and `end` each hold an x, and the half height there.
struct ArrowPart {
    glm::vec2 start, end;
};

void add_arrow_part(MeshBuilder& mesh, const ArrowPart& part, int slices, bool with_sides) {
    const glm::vec2 run = part.end - part.start;
    const glm::vec3 slope_normal = normalize_or_z({-run.y, run.x, 0});
    for (const float side : {1.0F, -1.0F}) {
        const glm::vec3 turned{1, side, side}; // Half a turn about X gives the opposite face.
        mesh.fill(mesh.add_grid(slices, 1, [&](float s, float t) {
            const glm::vec3 position{glm::mix(part.start, part.end, s), (1 - 2 * t) * arrow_half_width};
            return SurfacePoint{turned * position, turned * slope_normal};
        }));
        if (!with_sides)
            continue;
        mesh.fill(mesh.add_grid(slices, 1, [&](float s, float t) {
            const glm::vec2 edge = glm::mix(part.start, part.end, s);
            return SurfacePoint{turned * glm::vec3(edge.x, (2 * t - 1) * edge.y, arrow_half_width),
                                {0, 0, side}};
        }));
    }
}

} // namespace

Mesh generate(const scene::shape::Box& box) {
    const glm::vec3 half_size = 0.5F * glm::vec3(box.width, box.height, box.depth);
    MeshBuilder mesh({.wire = box.wire});
    for (const CubeFace& face : box_faces) {
        const auto point = [&](float s, float t) {
            return SurfacePoint{half_size * (face.normal + face.across(s, t)), face.normal, {s, t, 0}};
        };
        const VertexGrid corners = mesh.add_grid(1, 1, point);
        const int first_step = face.is_mirrored() ? 0 : 1;
        mesh.quad(corners.at(0, 0), corners.at(first_step, 1 - first_step), corners.at(1, 1),
                  corners.at(1 - first_step, first_step));
    }
    return mesh.finish();
}

Mesh generate(const scene::shape::CubeRoom& /*room*/) {
    Mesh mesh = generate(scene::shape::Box{2, 2, 2, false});
    mesh[scene::Attribute::normal] = mesh[scene::Attribute::position];
    return mesh;
}

Mesh generate(const scene::shape::Quad& quad) {
    const CubeFace face = cube_map_face(quad.plane, quad.offset < 0 ? -1.0F : 1.0F);
    const glm::vec3 centre = std::abs(quad.offset) * face.normal;
    MeshBuilder mesh({});
    mesh.fill_strips(mesh.add_grid(quad.columns, quad.rows, [&](float along, float across) {
        const glm::vec2 st = strip_to_st(quad.plane, along, across);
        return SurfacePoint{centre + quad.half_side * face.across(st.s, st.t), face.normal, {st, 0}};
    }));
    return mesh.finish();
}

Mesh generate(const scene::shape::QuadBox& box) {
    MeshBuilder mesh({});
    for (int plane = 1; plane <= box.planes; ++plane) {
        const float p = static_cast<float>(plane) / static_cast<float>(box.planes + 1);
        mesh.fill_strips(mesh.add_grid(box.planes + 2, box.planes + 2, [&](float s, float t) {
            const glm::vec3 stp{s, t, p};
            return SurfacePoint{2.0F * stp - 1.0F, {0, 0, 1}, stp};
        }));
    }
    return mesh.finish();
}

Mesh generate(const scene::shape::AxisArrow& arrow) {
    const glm::vec2 tail{-1, arrow_half_width};
    const glm::vec2 neck{0.8F, arrow_half_width};
    const glm::vec2 barb{0.8F, 0.8F};
    const int head_slices = std::max(arrow.slices / 10, 1);
    MeshBuilder mesh({.tex_coords = false});
    add_arrow_part(mesh, {{tail.x, 0}, tail}, 1, false);
    add_arrow_part(mesh, {tail, neck}, std::max(arrow.slices - head_slices, 1), true);
    add_arrow_part(mesh, {neck, barb}, 1, false);
    add_arrow_part(mesh, {barb, {1, 0}}, head_slices, true);
    return mesh.finish();
}

Mesh generate(const scene::shape::PointCloud& cloud) {
    const glm::ivec3 points{cloud.x_points, cloud.y_points, cloud.z_points};
    const glm::vec3 cells = glm::max(points - 1, 1);
    std::minstd_rand random; // The standard fixes its sequence, so every machine draws the same cloud.
    const auto jitter = [&] {
        return cloud.jitter
                   ? static_cast<float>(random()) / static_cast<float>(std::minstd_rand::max()) - 0.5F
                   : 0.0F;
    };
    Mesh mesh{.primitive = scene::Primitive::points};
    for (int x = 0; x < points.x; ++x) {
        for (int y = 0; y < points.y; ++y) {
            for (int z = 0; z < points.z; ++z) {
                const glm::vec3 stp = (glm::vec3(x, y, z) + glm::vec3{jitter(), jitter(), jitter()}) / cells;
                append(mesh, scene::Attribute::position, 2.0F * stp - 1.0F);
                append(mesh, scene::Attribute::tex_coord, glm::clamp(stp, 0.0F, 1.0F));
            }
        }
    }
    return mesh;
}

} // namespace glibview::geometry
