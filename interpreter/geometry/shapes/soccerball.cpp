// A soccer ball is an icosahedron with its corners cut off a third of the way along each edge.

#include "geometry/mesh_builder.hpp"
#include "geometry/shapes/generators.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace glibview::geometry {
namespace {

constexpr float phi = std::numbers::phi_v<float>;
constexpr std::size_t pentagon_count = 12;

struct BallFace {
    glm::vec3 direction;
    bool inside_out_in_2015; ///< glman's 2015 build winds this face clockwise, so its normal points inwards.
};

/// The faces are in the order of glman's FaceIndex. The pentagons come first, at the icosahedron's corners.
const std::array<BallFace, 32> ball_faces{{
    {{0, -1, -phi}, false},       {{-1, phi, 0}, true},         {{-phi, 0, -1}, true},
    {{0, -1, phi}, false},        {{0, 1, phi}, false},         {{1, phi, 0}, true},
    {{0, 1, -phi}, false},        {{phi, 0, -1}, false},        {{phi, 0, 1}, true},
    {{-1, -phi, 0}, false},       {{-phi, 0, 1}, true},         {{1, -phi, 0}, true},
    {{-1, -1, 1}, true},          {{-1, 1, -1}, true},          {{-1, 1, 1}, false},
    {{phi, -1 / phi, 0}, true},   {{1, -1, 1}, true},           {{1, 1, 1}, true},
    {{-phi, 1 / phi, 0}, true},   {{0, -phi, -1 / phi}, false}, {{0, -phi, 1 / phi}, true},
    {{1 / phi, 0, phi}, false},   {{-1, -1, -1}, false},        {{phi, 1 / phi, 0}, false},
    {{1, -1, -1}, true},          {{0, phi, -1 / phi}, false},  {{-1 / phi, 0, phi}, true},
    {{1 / phi, 0, -phi}, true},   {{0, phi, 1 / phi}, true},    {{-phi, -1 / phi, 0}, false},
    {{-1 / phi, 0, -phi}, false}, {{1, 1, -1}, true},
}};

std::vector<glm::vec3> ball_corners() {
    const auto pentagons = std::span(ball_faces).first(pentagon_count);
    std::vector<glm::vec3> corners;
    for (const BallFace& from : pentagons) {
        for (const BallFace& to : pentagons) {
            if (&from != &to && glm::dot(from.direction, to.direction) > 0)
                corners.push_back(glm::normalize(2.0F * from.direction + to.direction));
        }
    }
    return corners;
}

/// The `count` corners nearest to `normal`, anticlockwise about it.
std::vector<glm::vec3> ball_face(std::vector<glm::vec3> corners, glm::vec3 normal, int count) {
    // The key is rounded, so that the corners of one face tie and keep their order on every machine.
    std::ranges::stable_sort(corners, {},
                             [&](glm::vec3 corner) { return -std::lround(10 * glm::dot(corner, normal)); });
    corners.resize(static_cast<std::size_t>(count));
    const glm::vec3 up = glm::cross(normal, corners[0]);
    const glm::vec3 left = glm::cross(normal, up);
    std::ranges::sort(std::span(corners).subspan(1), {}, [&](glm::vec3 corner) {
        return std::atan2(-glm::dot(corner, up), glm::dot(corner, left));
    });
    return corners;
}

void add_ball_face(MeshBuilder& mesh, std::span<const glm::vec3> corners, glm::vec3 normal, float radius) {
    const glm::vec3 centre = glm::dot(corners[0], normal) * normal;
    const glm::vec3 tangent = glm::normalize(corners[0] - centre);
    const std::uint32_t hub = mesh.add({radius * centre, normal, {0.5, 0.5, 0}, tangent});
    const auto count = static_cast<std::uint32_t>(corners.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        const glm::vec2 st =
            0.5F + 0.5F * unit_circle_point(static_cast<float>(i) / static_cast<float>(count));
        mesh.add({radius * corners[i], normal, {st, 1}, tangent});
        mesh.triangle(hub, hub + 1 + i, hub + 1 + (i + 1) % count);
    }
}

} // namespace

Mesh generate(const scene::shape::Soccerball& ball, scene::Dialect dialect, Tangents tangents) {
    const std::vector<glm::vec3> corners = ball_corners();
    MeshBuilder builder({.tangents = tangents == Tangents::wanted});
    std::vector<MeshPart> faces;
    std::size_t indices = 0;
    for (const BallFace& face : ball_faces) {
        const int sides = faces.size() < pentagon_count ? 5 : 6;
        glm::vec3 normal = glm::normalize(face.direction);
        std::vector<glm::vec3> outline = ball_face(corners, normal, sides);
        if (dialect == scene::Dialect::glman2015 && face.inside_out_in_2015) {
            normal = -normal;
            std::ranges::reverse(outline);
        }
        add_ball_face(builder, outline, normal, 0.813F * ball.size);
        faces.push_back({indices, 3 * outline.size(), sides});
        indices += faces.back().index_count;
    }
    Mesh mesh = builder.finish();
    mesh.parts = std::move(faces);
    return mesh;
}

} // namespace glibview::geometry
