#include "tuning/navigation.hpp"

#include "scene/camera.hpp"

#include <gtest/gtest.h>

namespace glibview {
namespace {

/// One object, seen from the side through a view that is already turned and scaled in every way.
class Navigating : public testing::Test {
protected:
    Navigating() {
        scene.camera = {.perspective = false,
                        .ortho = glm::vec4(-3, 3, -3, 3),
                        .look_at = scene::LookAt{{9, 2, 1}, {0, 0, 0}, {0, 1, 0}}};
        scene.draws.emplace_back();
        view.global = {.rotation = glm::angleAxis(1.0F, glm::vec3(0, 0.6F, 0.8F)), .scale = 2};
        view.eye = {.rotation = glm::angleAxis(2.0F, glm::vec3(1, 0, 0)), .scale = 0.7F};
        view.selected = 0;
    }

    /// In sides of the view.
    glm::vec2 on_screen(glm::vec3 point) const {
        const glm::vec4 clip = scene::projection_matrix(scene.camera, view, {100, 100}) *
                               scene::viewing_matrix(scene.camera, view) *
                               scene::model_matrix(scene::EvaluatedScene(scene, 0, {}), 0, view) *
                               glm::vec4(point, 1);
        return glm::vec2(clip) / clip.w / 2.0F;
    }

    scene::Scene scene;
    scene::View view;
};

TEST_F(Navigating, APanFollowsThePointerWhicheverHandleMoves) {
    for (const tuning::DragTarget handle :
         {tuning::DragTarget::eye, tuning::DragTarget::global, tuning::DragTarget::object}) {
        const glm::vec2 before = on_screen({0, 0, 0});
        tuning::apply_gesture({.pan = {0.1F, -0.2F}}, {handle}, scene.camera, view);
        EXPECT_LT(glm::distance(on_screen({0, 0, 0}) - before, {0.1F, -0.2F}), 1e-4F)
            << static_cast<int>(handle);
    }
}

TEST_F(Navigating, ASidewaysDragTurnsAboutTheScenesUp) {
    for (const tuning::DragTarget handle :
         {tuning::DragTarget::eye, tuning::DragTarget::global, tuning::DragTarget::object}) {
        const glm::vec2 up = on_screen({0, 1, 0});
        const glm::vec2 side = on_screen({1, 0, 0});
        tuning::apply_gesture({.rotation_radians = {0.5F, 0}}, {handle}, scene.camera, view);
        EXPECT_LT(glm::distance(on_screen({0, 1, 0}), up), 1e-4F);
        EXPECT_GT(glm::distance(on_screen({1, 0, 0}), side), 1e-2F);
    }
}

TEST_F(Navigating, UnderARaisedCameraTheFloorStaysLevelAndFollowsThePointer) {
    scene.camera.look_at = {{0, 5, 5}, {0, 0, 0}, {0, 1, 0}};
    view = {};
    tuning::apply_gesture({.rotation_radians = {0.3F, 0.2F}}, {}, scene.camera, view);
    EXPECT_GT(on_screen({0, 0, 1}).x, 0.01F);
    tuning::apply_gesture({.rotation_radians = {1, -0.4F}}, {}, scene.camera, view);
    EXPECT_NEAR(on_screen({0, 1, 0}).x, 0, 1e-4F);
}

TEST_F(Navigating, TurningAndZoomingLeaveThePivotWhereItIs) {
    view.global = {};
    const glm::vec3 pivot(5, -1, 2);
    const glm::vec2 before = on_screen(pivot);
    tuning::apply_gesture({.rotation_radians = {0.5F, 0.3F}, .zoom = 3}, {tuning::DragTarget::eye, pivot},
                          scene.camera, view);
    EXPECT_LT(glm::distance(on_screen(pivot), before), 1e-4F);
    EXPECT_FLOAT_EQ(view.eye.scale, 2.1F);
}

} // namespace
} // namespace glibview
