// The control points are Martin Newell's (University of Utah, 1975), with the bottom that GLUT's teapot has.

#include "geometry/mesh_builder.hpp"
#include "geometry/shapes/generators.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <span>

namespace glibview::geometry {
namespace {

using BezierCurve = std::array<glm::vec3, 4>;
using BezierPatch = std::array<BezierCurve, 4>; ///< s runs along each curve, and t from curve to curve.

/// The control points (radius, z) of a part that is revolved about Z.
using TeapotProfile = std::array<glm::vec2, 4>;

const std::array<TeapotProfile, 5> teapot_profiles{{
    {{{1.4, 2.4}, {1.3375, 2.53125}, {1.4375, 2.53125}, {1.5, 2.4}}}, // rim
    {{{1.5, 2.4}, {1.75, 1.875}, {2, 1.35}, {2, 0.9}}},               // upper body
    {{{2, 0.9}, {2, 0.45}, {1.5, 0.225}, {1.5, 0.15}}},               // lower body
    {{{0, 3.15}, {0.8, 3.15}, {0, 2.85}, {0.2, 2.7}}},                // knob
    {{{0.2, 2.7}, {0.4, 2.55}, {1.3, 2.55}, {1.3, 2.4}}},             // lid
}};
const TeapotProfile teapot_bottom{{{0, 0}, {1.425, 0}, {1.5, 0.075}, {1.5, 0.15}}};

/// Half a cross-section of a tube: it leaves the XZ plane at `from`, swings out in y, and returns at `to`.
struct TubeSection {
    glm::vec2 from, to;
    double swing;
};

/// Two patches, which share the middle section.
using TeapotTube = std::array<TubeSection, 7>;

const TeapotTube teapot_handle{{
    {{-1.6, 2.025}, {-1.5, 2.25}, 0.3},
    {{-2.3, 2.025}, {-2.5, 2.25}, 0.3},
    {{-2.7, 2.025}, {-3, 2.25}, 0.3},
    {{-2.7, 1.8}, {-3, 1.8}, 0.3},
    {{-2.7, 1.575}, {-3, 1.35}, 0.3},
    {{-2.5, 1.125}, {-2.65, 0.9375}, 0.3},
    {{-2, 0.9}, {-1.9, 0.6}, 0.3},
}};
const TeapotTube teapot_spout{{
    {{1.7, 1.425}, {1.7, 0.6}, 0.66},
    {{2.6, 1.425}, {3.1, 0.825}, 0.66},
    {{2.3, 2.1}, {2.4, 2.025}, 0.25},
    {{2.7, 2.4}, {3.3, 2.4}, 0.25},
    {{2.8, 2.475}, {3.525, 2.49375}, 0.25},
    {{2.9, 2.475}, {3.45, 2.5125}, 0.15},
    {{2.8, 2.4}, {3.2, 2.4}, 0.15},
}};

/// Revolves a profile through the quarter circle from +X to −Y.
BezierPatch revolved_patch(const TeapotProfile& profile) {
    constexpr float bulge = 0.56F;
    BezierPatch patch{};
    std::ranges::transform(profile, patch.begin(), [](glm::vec2 point) {
        const float r = point.x;
        const float z = point.y;
        return BezierCurve{{{r, 0, z}, {r, -bulge * r, z}, {bulge * r, -r, z}, {0, -r, z}}};
    });
    return patch;
}

BezierPatch tube_patch(std::span<const TubeSection> sections) {
    BezierPatch patch{};
    std::ranges::transform(sections, patch.begin(), [](const TubeSection& section) {
        const auto& [from, to, swing] = section;
        return BezierCurve{
            {{from.x, 0, from.y}, {from.x, -swing, from.y}, {to.x, -swing, to.y}, {to.x, 0, to.y}}};
    });
    return patch;
}

BezierPatch with_s_reversed(BezierPatch patch) {
    for (BezierCurve& curve : patch)
        std::ranges::reverse(curve);
    return patch;
}

/// A mirror image, with its outside still outside.
BezierPatch mirrored_patch(BezierPatch patch, int axis) {
    for (BezierCurve& curve : patch) {
        for (glm::vec3& point : curve)
            point[axis] = -point[axis];
    }
    return with_s_reversed(patch);
}

std::vector<BezierPatch> teapot_patches() {
    std::vector<BezierPatch> patches;
    const auto add_quarters = [&](const BezierPatch& patch) {
        patches.insert(patches.end(), {patch, mirrored_patch(patch, 1), mirrored_patch(patch, 0),
                                       mirrored_patch(mirrored_patch(patch, 0), 1)});
    };
    for (const TeapotProfile& profile : teapot_profiles)
        add_quarters(revolved_patch(profile));
    add_quarters(with_s_reversed(revolved_patch(teapot_bottom)));
    for (const std::span<const TubeSection> tube : {std::span(teapot_handle), std::span(teapot_spout)}) {
        for (const BezierPatch& patch : {tube_patch(tube.first(4)), tube_patch(tube.last(4))})
            patches.insert(patches.end(), {patch, mirrored_patch(patch, 1)});
    }
    return patches;
}

glm::vec4 bezier_weights(float t) {
    const float u = 1 - t;
    return {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
}

glm::vec4 bezier_slopes(float t) {
    const float u = 1 - t;
    return 3.0F * glm::vec4(-u * u, u * (u - 2 * t), t * (2 * u - t), t * t);
}

glm::vec3 weighted_sum(const BezierPatch& patch, glm::vec4 along_s, glm::vec4 along_t) {
    const auto blend = [](const BezierCurve& c, glm::vec4 weights) {
        return glm::mat4x3(c[0], c[1], c[2], c[3]) * weights;
    };
    BezierCurve across{};
    std::ranges::transform(patch, across.begin(), [&](const BezierCurve& c) { return blend(c, along_s); });
    return blend(across, along_t);
}

SurfacePoint patch_point(const BezierPatch& patch, float s, float t) {
    // The knob and the bottom start from a single point, where the normal is only a limit.
    const float near_t = patch[0][0] == patch[0][3] ? std::max(t, 0.01F) : t;
    const glm::vec3 normal = glm::cross(weighted_sum(patch, bezier_slopes(s), bezier_weights(near_t)),
                                        weighted_sum(patch, bezier_weights(s), bezier_slopes(near_t)));
    return {weighted_sum(patch, bezier_weights(s), bezier_weights(t)), normalize_or_z(normal), {s, t, 0}};
}

} // namespace

Mesh generate(const scene::shape::Teapot& teapot) {
    const int cells = teapot.wire ? 10 : 7;
    MeshBuilder builder({.wire = teapot.wire});
    for (const BezierPatch& patch : teapot_patches())
        builder.fill_triangle_strips(
            builder.add_grid(cells, cells, [&](float s, float t) { return patch_point(patch, s, t); }));
    Mesh mesh = builder.finish();
    mesh.local_transform = glm::translate(glm::scale(glm::mat4(1), glm::vec3(0.5F)), {0, 0, -1.5F});
    return mesh;
}

} // namespace glibview::geometry
