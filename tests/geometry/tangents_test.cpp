#include "geometry/tangents.hpp"

#include "geometry/models/model_builder.hpp"
#include "mesh_values.hpp"

namespace glibview::test {
namespace {

/// The unit square in XY, whose corners all have one normal.
geometry::Mesh
square_with_tangents(std::vector<glm::vec2> st, glm::vec3 normal = {0, 0, 1},
                     scene::shape::ModelTopology form = scene::shape::ModelTopology::triangles) {
    geometry::ModelBuilder builder({form});
    builder.lists = {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, std::move(st), {normal}};
    builder.add_face(std::array<geometry::FaceCorner, 4>{{{0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {3, 3, 0}}});
    geometry::Mesh mesh = builder.finish();
    EXPECT_TRUE(geometry::can_generate_tangents(mesh));
    geometry::generate_tangents(mesh);
    return mesh;
}

void expect_tangents(const geometry::Mesh& mesh, glm::vec3 wanted, float handedness = 1) {
    const auto tangents = drawn(mesh, scene::Attribute::tangent);
    ASSERT_GE(tangents.size(), 6U);
    EXPECT_THAT(tangents, testing::Each(IsNear(wanted.x, wanted.y, wanted.z)));
    EXPECT_EQ(mesh[scene::Attribute::tangent].values.at(3), handedness);
}

TEST(GeneratedTangents, PointWhereSIncreasesInEveryFormOfModel) {
    using enum scene::shape::ModelTopology;
    for (const scene::shape::ModelTopology form : {triangles, adjacency, patches})
        expect_tangents(square_with_tangents({{0, 0}, {3, 0}, {3, 1}, {0, 1}}, {0, 0, 1}, form), {1, 0, 0});
}

TEST(GeneratedTangents, FollowATextureThatIsRotatedOrMirrored) {
    expect_tangents(square_with_tangents({{0, 1}, {0, 0}, {1, 0}, {1, 1}}), {0, 1, 0});
    expect_tangents(square_with_tangents({{1, 0}, {0, 0}, {0, 1}, {1, 1}}), {-1, 0, 0}, -1);
}

TEST(GeneratedTangents, ArePerpendicularToTheNormal) {
    expect_tangents(square_with_tangents({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {3, 0, 4}), {.8, 0, -.6});
}

TEST(GeneratedTangents, LieAlongTheSurfaceWhereTheTextureHasNoArea) {
    expect_tangents(square_with_tangents({{0, 0}, {0, 0}, {0, 0}, {0, 0}}, {1, 0, 0}), {0, 1, 0});
}

} // namespace
} // namespace glibview::test
