#include "geometry/shapes/shapes.hpp"

#include "mesh_values.hpp"

#include <rapidcheck.h>

#include <cmath>

namespace glibview::test {
namespace {

using namespace scene::shape;
using testing::ElementsAre;

std::vector<Generated> every_shape(int a, int b, bool wire) {
    return {Sphere{1, a, b, wire},
            Torus{1, 0.3F, a, b, wire},
            Cylinder{1, 1, 2, a, b, wire},
            Cylinder{1, 0, 2, a, b, wire},
            Box{1, 2, 3, wire},
            CubeRoom{},
            Quad{Plane::xy, -1, 1, a, b},
            Quad{Plane::xz, 1, 1, a, b},
            Quad{Plane::yz, -1, 1, a, b},
            QuadBox{a},
            Disk{0, 1, a, b},
            Disk{-1, 1, a, b},
            Circle{1, a},
            Teapot{wire},
            Soccerball{1},
            AxisArrow{a},
            PointCloud{a, b, 2, wire}};
}

glm::vec3 at_st(const geometry::Mesh& mesh, scene::Attribute attribute, glm::vec2 st) {
    for (std::size_t i = 0; i < mesh.vertex_count(); ++i) {
        if (glm::distance(glm::vec2(value_at(mesh, scene::Attribute::tex_coord, i)), st) < 1e-4F)
            return value_at(mesh, attribute, i);
    }
    return glm::vec3(NAN);
}

bool is_well_formed(const geometry::Mesh& mesh) {
    const auto is_whole = [&](const geometry::VertexArray& array) {
        return array.values.size() == mesh.vertex_count() * array.components &&
               std::ranges::all_of(array.values, [](float value) { return std::isfinite(value); });
    };
    return !mesh.bounds.empty() && std::ranges::all_of(mesh.arrays, is_whole) &&
           std::ranges::all_of(mesh.indices,
                               [&](std::uint32_t index) { return index < mesh.vertex_count(); });
}

TEST(Shapes, AnyCountsGiveAWellFormedMeshWithinItsEstimate) {
    EXPECT_TRUE(rc::check([](bool wire) {
        const auto count = rc::gen::element(1, 2, 3, 4, 11);
        const Generated shape = *rc::gen::elementOf(every_shape(*count, *count, wire));
        const geometry::Mesh mesh = geometry::make_mesh(shape, scene::Dialect::current);
        RC_ASSERT(is_well_formed(mesh));
        RC_ASSERT(mesh.vertex_count() <= geometry::vertex_estimate(shape));
    }));
}

TEST(Shapes, CountsOfOneAreSafe) {
    for (const bool wire : {false, true}) {
        for (const Generated& shape : every_shape(1, 1, wire))
            EXPECT_TRUE(is_well_formed(geometry::make_mesh(shape, scene::Dialect::glman2015)))
                << shape.index();
    }
}

TEST(Shapes, TheLargestCountsDoNotOverflowTheEstimate) {
    EXPECT_EQ(geometry::vertex_estimate(PointCloud{100'000, 100'000, 100'000, false}),
              1'000'000'000'000'000U);
    EXPECT_GT(geometry::vertex_estimate(Sphere{1, 100'000, 100'000, false}), 10'000'000'000U);
}

TEST(Shapes, TrianglesWindAboutTheirNormalsAsGlmansDo) {
    constexpr float anticlockwise = 1;
    constexpr float clockwise = -1;
    const std::vector<std::pair<Generated, float>> cases = {
        {Sphere{1, 12, 9, false}, anticlockwise},     {Box{1, 2, 3, false}, anticlockwise},
        {Quad{Plane::xz, 1, 1, 2, 3}, anticlockwise}, {Quad{Plane::xz, -1, 1, 2, 3}, anticlockwise},
        {Disk{1, 1, 12, 3}, anticlockwise},           {Disk{-1, 1, 12, 3}, clockwise},
        {Quad{Plane::xy, 1, 1, 2, 3}, clockwise},     {Quad{Plane::xy, -1, 1, 2, 3}, clockwise},
        {Quad{Plane::yz, 1, 1, 2, 3}, clockwise},     {QuadBox{2}, clockwise},
        {Torus{1, 0.3F, 12, 9, false}, clockwise},    {Teapot{false}, clockwise},
    };
    for (const auto& [shape, turn] : cases) {
        const geometry::Mesh mesh = geometry::make_mesh(shape, scene::Dialect::glman2015);
        const auto p = drawn(mesh, scene::Attribute::position);
        const auto n = drawn(mesh, scene::Attribute::normal);
        for (std::size_t i = 0; i < p.size(); i += 3) {
            const glm::vec3 area = glm::cross(p[i + 1] - p[i], p[i + 2] - p[i]);
            ASSERT_GE(turn * glm::dot(area, n[i] + n[i + 1] + n[i + 2]), -1e-6F)
                << shape.index() << " at " << i;
        }
    }
}

TEST(Shapes, TheProvokingVertexIsTheFarCornerOfAQuadsCell) {
    const auto st = drawn(geometry::make_mesh(Quad{Plane::xy, 0, 1, 1, 1}, scene::Dialect::current),
                          scene::Attribute::tex_coord);
    EXPECT_THAT((std::array{st[2], st[5]}), testing::Each(IsNear(1, 1, 0)));
}

TEST(Shapes, TextureCoordinatesLieWhereGlmanPutsThem) {
    struct Case {
        Generated shape;
        scene::Dialect dialect;
        glm::vec2 st;
        glm::vec3 position;
    };
    const Sphere sphere{2, 5, 5, false};
    const Torus torus{2, 1, 4, 4, false};
    const std::vector<Case> cases = {
        {sphere, scene::Dialect::glman2015, {0, 0.5}, {-2, 0, 0}},
        {sphere, scene::Dialect::glman2015, {0.25, 0.5}, {0, 0, 2}},
        {sphere, scene::Dialect::glman2015, {0.25, 0}, {0, -2, 0}},
        {sphere, scene::Dialect::current, {0.5, 0.5}, {0, 0, 2}},
        {sphere, scene::Dialect::current, {0.75, 0.5}, {2, 0, 0}},
        {Sphere{2, 4, 4, true}, scene::Dialect::current, {0.25, 1}, {0, 0, 2}},
        {torus, scene::Dialect::glman2015, {0.25, 0}, {2, 0, 1}},
        {torus, scene::Dialect::glman2015, {0, 0.25}, {0, -3, 0}},
        {torus, scene::Dialect::current, {0.25, 0}, {0, 0, 3}},
        {torus, scene::Dialect::current, {0, 0.25}, {2, -1, 0}},
        {Cylinder{1, 1, 4, 5, 3, false}, scene::Dialect::current, {0.25, 0.5}, {0, 2, 1}},
        {Cylinder{1, 0, 4, 5, 3, false}, scene::Dialect::current, {0, 0.5}, {-0.5, 2, 0}},
        {Cylinder{1, 0, 4, 4, 2, true}, scene::Dialect::current, {0, 1}, {0, 0, 4}},
        {Quad{Plane::xy, 0, 2, 1, 1}, scene::Dialect::current, {1, 0}, {2, -2, 0}},
        {Quad{Plane::xy, -1, 2, 1, 1}, scene::Dialect::current, {1, 0}, {-2, -2, -1}},
        {Quad{Plane::yz, 1, 2, 1, 1}, scene::Dialect::current, {1, 0}, {1, -2, -2}},
        {Quad{Plane::yz, -1, 2, 1, 1}, scene::Dialect::current, {1, 0}, {-1, -2, 2}},
        {Quad{Plane::xz, 1, 2, 1, 1}, scene::Dialect::current, {1, 0}, {2, 1, 2}},
        {Quad{Plane::xz, -1, 2, 1, 1}, scene::Dialect::current, {1, 0}, {2, -1, -2}},
        {QuadBox{3}, scene::Dialect::current, {1, 0}, {1, -1, -0.5}},
        {Disk{3, 4, 4, 3}, scene::Dialect::current, {0.25, 0.5}, {0, 1, 3}},
        {Circle{2, 4}, scene::Dialect::current, {0.25, 0}, {0, 2, 0}},
    };
    for (const Case& c : cases) {
        EXPECT_THAT(at_st(geometry::make_mesh(c.shape, c.dialect), scene::Attribute::position, c.st),
                    IsNear(c.position.x, c.position.y, c.position.z))
            << "case " << &c - cases.data();
    }
}

TEST(Shapes, ASphereIsDrawnNorthCapFirstThenFromTheSouth) {
    const geometry::Mesh mesh =
        geometry::make_mesh(Sphere{1, 5, 5, false}, scene::Dialect::current, geometry::Tangents::wanted);
    const auto st = drawn(mesh, scene::Attribute::tex_coord);
    ASSERT_EQ(st.size(), 4U * 4 * 6);
    EXPECT_THAT((std::array{st[0].y, st[24].y, st[48].y, st[72].y}), ElementsAre(1, 0, 0.25, 0.5));
    // Both halves of a band's first quad end on its north-west corner, which Flat takes.
    EXPECT_THAT((std::array{st[50], st[53]}), testing::Each(IsNear(0, 0.5, 0)));
    EXPECT_THAT(at_st(mesh, scene::Attribute::tangent, {0.25, 0.5}), IsNear(0, 1, 0));
}

TEST(Shapes, TheTeapotIsInNewellsUnits) {
    const geometry::Mesh mesh = geometry::make_mesh(Teapot{false}, scene::Dialect::current);
    EXPECT_EQ(mesh.indices.size(), 32U * 7 * 7 * 6);
    EXPECT_THAT(mesh.bounds.min, IsNear(-3, -2, 0));
    EXPECT_NEAR(mesh.bounds.max.x, 3.43, 0.01);
    EXPECT_FLOAT_EQ(mesh.bounds.max.z, 3.15F);
    EXPECT_THAT(mesh.local_transform * glm::vec4(2, 0, 3.5, 1), IsNear(1, 0, 1));
}

TEST(Shapes, TheSoccerBallHasPentagonsThenHexagons) {
    const geometry::Mesh mesh = geometry::make_mesh(Soccerball{2}, scene::Dialect::current);
    const auto positions = drawn(mesh, scene::Attribute::position);
    ASSERT_EQ(mesh.parts.size(), 32U);
    EXPECT_THAT(value_at(mesh, scene::Attribute::normal, 0), IsNear(0, -0.526, -0.851));
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        const geometry::MeshPart& face = mesh.parts[i];
        EXPECT_EQ(face.face_vertex_count, i < 12 ? 5 : 6);
        for (std::size_t k = face.first_index; k < face.first_index + face.index_count; k += 3) {
            EXPECT_NEAR(glm::length(positions[k + 1]), 1.626, 1e-3);
            EXPECT_NEAR(glm::distance(positions[k + 1], positions[k + 2]), 0.656, 1e-3);
        }
    }
}

TEST(Shapes, OnlyThe2015SoccerBallHasNormalsThatPointInwards) {
    const auto inward_faces = [](scene::Dialect dialect) {
        const geometry::Mesh mesh = geometry::make_mesh(Soccerball{1}, dialect);
        return std::ranges::count_if(mesh.parts, [&](const geometry::MeshPart& face) {
            const std::uint32_t vertex = mesh.indices[face.first_index];
            return glm::dot(value_at(mesh, scene::Attribute::position, vertex),
                            value_at(mesh, scene::Attribute::normal, vertex)) < 0;
        });
    };
    EXPECT_EQ(inward_faces(scene::Dialect::current), 0);
    EXPECT_EQ(inward_faces(scene::Dialect::glman2015), 18);
}

TEST(Shapes, JitterMovesAPointByAtMostHalfACell) {
    const auto lattice = drawn(geometry::make_mesh(PointCloud{3, 3, 3, false}, scene::Dialect::current),
                               scene::Attribute::position);
    const auto moved = drawn(geometry::make_mesh(PointCloud{3, 3, 3, true}, scene::Dialect::current),
                             scene::Attribute::position);
    EXPECT_THAT(lattice[1], IsNear(-1, -1, 0));
    for (std::size_t i = 0; i < lattice.size(); ++i) {
        EXPECT_NE(moved[i], lattice[i]);
        EXPECT_TRUE(glm::all(glm::lessThanEqual(glm::abs(moved[i] - lattice[i]), glm::vec3(0.5))));
    }
}

TEST(Shapes, AWireBoxHasNoDiagonals) {
    const geometry::Mesh mesh = geometry::make_mesh(Box{2, 2, 2, true}, scene::Dialect::current);
    const auto ends = drawn(mesh, scene::Attribute::position);
    EXPECT_EQ(mesh.primitive, scene::Primitive::lines);
    for (std::size_t i = 0; i < ends.size(); i += 2)
        EXPECT_EQ(glm::distance(ends[i], ends[i + 1]), 2);
}

geometry::Mesh mesh_of(scene::Primitive primitive, std::size_t vertices) {
    return geometry::make_mesh(VertexList{primitive, std::vector<Vertex>(vertices)});
}

TEST(VertexLists, BecomeTrianglesThatEndOnTheProvokingVertex) {
    EXPECT_THAT(mesh_of(scene::Primitive::quads, 7).indices, ElementsAre(0, 1, 3, 1, 2, 3));
    EXPECT_THAT(mesh_of(scene::Primitive::quad_strip, 7).indices,
                ElementsAre(2, 0, 3, 0, 1, 3, 4, 2, 5, 2, 3, 5));
    EXPECT_THAT(mesh_of(scene::Primitive::polygon, 5).indices, ElementsAre(1, 2, 0, 2, 3, 0, 3, 4, 0));
    EXPECT_EQ(mesh_of(scene::Primitive::polygon, 5).primitive, scene::Primitive::triangles);
}

TEST(VertexLists, AnIncompleteQuadIsNotDrawn) {
    EXPECT_EQ(mesh_of(scene::Primitive::quads, 3).vertex_count(), 0U);
}

TEST(VertexLists, KeepCorePrimitivesAndW) {
    const geometry::Mesh mesh =
        geometry::make_mesh(VertexList{scene::Primitive::patches, {{.position = {2, 4, 6, 2}}}});
    EXPECT_EQ(mesh.primitive, scene::Primitive::patches);
    EXPECT_THAT(mesh[scene::Attribute::position].values, ElementsAre(2, 4, 6, 2));
    EXPECT_THAT(mesh.bounds.max, IsNear(1, 2, 3));
}

} // namespace
} // namespace glibview::test
