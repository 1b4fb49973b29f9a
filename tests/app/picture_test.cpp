#include "app_fixture.hpp"

namespace glibview::app {
namespace {

TEST_F(App, KeysAndThePointerMoveTheViewAlike) {
    open();
    for (int press = 0; press < 9; ++press)
        run(Action::turn_right);
    EXPECT_NEAR(models.view.transform.degrees.y, 45, 0.01);
    run(Action::undo);
    EXPECT_FALSE(models.view.is_moved);

    for (const Command& part :
         std::vector<Command>{command::MovePointer{{20, 20}}, command::PressPointer(),
                              command::MovePointer{{28, 20}}, command::ReleasePointer()})
        send(part);
    EXPECT_NEAR(models.view.transform.degrees.y, 45, 0.01);
    run(Action::reset_view);
    run(Action::zoom_in);
    send(command::Scroll{{0, -1}});
    EXPECT_NEAR(models.view.transform.scale.value, 1, 1e-6);
}

TEST_F(App, TypedAnglesStayAsTheyWereTyped) {
    open();
    send(command::SetRotation{{0, 120, 0}});
    EXPECT_EQ(models.view.transform.degrees, glm::dvec3(0, 120, 0));
}

TEST_F(App, AnObjectIsPickedByKey) {
    open();
    run(Action::object);
    EXPECT_FALSE(models.view.transform.is_editable);
    run(Action::pick);
    EXPECT_EQ(models.picture.drag_caption, "Dragging moves QuadXY, from line 6");
    EXPECT_FALSE(models.inspector);
}

TEST_F(App, APixelIsPinnedByKeyOrByAClickButNotByADrag) {
    open();
    run(Action::pick);
    EXPECT_EQ(models.inspector->pinned->facts->color, "(1, 0, 0, 1)");
    run(Action::pin_up);
    EXPECT_EQ(models.overlay.pin, glm::ivec2(20, 21));
    for (const float end : {30.5F, 2.5F}) {
        send(command::MovePointer{{2.5, 3.5}});
        send(command::PressPointer());
        send(command::MovePointer{{end, 3.5}});
        send(command::ReleasePointer());
        EXPECT_EQ(models.overlay.pin, end > 3 ? glm::ivec2(20, 21) : glm::ivec2(2, 3));
    }
    EXPECT_EQ(models.inspector->advice, "Nothing is drawn here: this is the background.");
    EXPECT_TRUE(models.overlay.hover->facts->is_background);
}

TEST_F(App, AListedValuePaintsTheSceneAndFollowsASlider) {
    write_shader(
        "vec3 color = vec3(1., 0., 0.); vec3 other = vec3(0., 1., uMix);\nif (uMix > 2.)\ncolor.b = 1.;");
    open();
    run(Action::pick);
    const auto other = [&] { return models.listing->files.at(0).lines.at(2).values.at(1); };
    EXPECT_EQ(other().prefix + other().rows.at(0), "other = (0, 1, 0)");
    EXPECT_TRUE(models.listing->files[0].lines.at(4).is_skipped);
    EXPECT_EQ(application.view_models().listing, models.listing) << "it is not made again";
    send(other().command);
    EXPECT_EQ(color_at(), green);
    EXPECT_EQ(models.inspector->watches.shown, "other:3");
    send(command::SetSlider{mix, 0.5});
    EXPECT_EQ(other().rows.at(0), "(0, 1, 0.5)");
    send(other().command);
    EXPECT_EQ(color_at(), red);
}

TEST_F(App, CountsAndThumbnailsAreMadeOnlyWhileTheyAreInSight) {
    write_scene("uMix 0", "Texture2D 5 builtin:picture");
    open();
    EXPECT_TRUE(models.pipeline.rows.empty());
    EXPECT_EQ(models.textures.textures.at(0).thumbnail, nullptr);
    send(command::ShowPipeline{true});
    send(command::ShowThumbnails{{{models.textures.textures[0].texture, {8, 4}}}});
    EXPECT_EQ(models.pipeline.columns.back(), "Visible");
    EXPECT_EQ(models.pipeline.rows.at(0).cells.back().text, "400");
    EXPECT_EQ(models.textures.textures[0].thumbnail->size, glm::ivec3(8, 4, 1));
}

TEST_F(App, AThumbnailShowsWhatTheFrameLeftAndNotWhatAProbeDid) {
    open({.scene = test::project_file("scenes/ink.glib")});
    run(Action::pick);
    send(command::ShowThumbnails{{{models.textures.textures.at(0).texture, {16, 16}}}});
    const std::vector<std::uint8_t>& bytes = models.textures.textures[0].thumbnail->data;
    EXPECT_GT(std::set(bytes.begin(), bytes.end()).size(), 20U) << "the teapot's normals are many colours";
}

TEST_F(App, AnErrorIsListedOverTheLastGoodPicture) {
    open();
    write_shader("vec3 color = vec3(uMux);");
    send(command::MoveSlider{mix, 1});
    EXPECT_EQ(models.scene.state, SceneState::error);
    EXPECT_TRUE(models.scene.shows_problems);
    EXPECT_EQ(color_at(), green);
    const Problem problem = models.problems->items.at(0);
    EXPECT_EQ(problem.excerpt->marked, "uMux");
    EXPECT_EQ(problem.fixes.at(0).edits.at(0).text, "uMix");
    send(command::EditPlace{problem.where.file, problem.where.line});
    EXPECT_THAT(host.edited, testing::ElementsAre("a.frag:3"));
}

TEST_F(App, TheLastGoodPictureFollowsASliderWhileAnEditsLoopIsEndless) {
    open();
    write_shader("vec3 color = vec3(0.); while (color.b < 1.) color.b *= 2. + uMix;");
    settle();
    ASSERT_EQ(models.problems->items.at(0).code, "endless-loop");
    send(command::MoveSlider{mix, 1});
    EXPECT_EQ(color_at(), green);
    EXPECT_EQ(models.scene.state, SceneState::error);
}

TEST_F(App, TheOtherSlidersWorkWhileOneMakesALoopEndless) {
    write_scene("uMix <0 0 1> uStep <0 1 1>");
    write_shader("vec3 color = vec3(0., uMix, 0.); while (color.r < 1. - uMix || color.b > uStep - .1) "
                 "color.r += uStep;",
                 "uniform float uStep;");
    open();
    const SliderId step = control(1).slider->id;
    send(command::MoveSlider{step, 0});
    send(command::MoveSlider{mix, 1});
    EXPECT_EQ(models.problems->items.at(0).code, "endless-loop");
    EXPECT_EQ(color_at(), green);
    send(command::MoveSlider{step, 1});
    EXPECT_EQ(models.scene.state, SceneState::drawn);
}

TEST_F(App, AnEmptyPictureHasAReasonThatCanBeFollowed) {
    write_scene("uMix 0", "Translate 30 0 0");
    open();
    ASSERT_TRUE(models.notices.reason.value().can_frame);
    send(command::FollowReason());
    EXPECT_EQ(color_at(), red);
    EXPECT_FALSE(models.notices.reason);
}

TEST_F(App, AHardcopyAsksBeforeItReplacesAFile) {
    folder.write("mine.png", "mine");
    open();
    run(Action::hardcopy);
    send(command::EditHardcopy{"mine", models.dialogs.hardcopy->options});
    send(command::SaveHardcopy());
    EXPECT_EQ(models.dialogs.hardcopy->save_label, "Replace");
    EXPECT_EQ(folder.read("mine.png"), "mine");
    send(command::SaveHardcopy{true});
    while (models.dialogs.hardcopy && models.dialogs.hardcopy->is_drawing)
        settle();
    EXPECT_EQ(toast(), "Saved mine.png, 40 × 40");
}

TEST(Actions, NoTwoShareAKeyAndNoneTakesAWidgetsKeys) {
    std::set<std::string> labels;
    for (const ActionModel& action : available_actions({})) {
        for (const Shortcut& shortcut : action.shortcuts) {
            EXPECT_TRUE(labels.insert(shortcut.label).second) << shortcut.label;
            const bool is_widgets =
                shortcut.key == " " || (shortcut.key.size() > 1 && shortcut.key[0] != 'F');
            EXPECT_EQ(shortcut.reach == Focus::scene, is_widgets) << shortcut.label;
        }
    }
    EXPECT_TRUE(labels.contains("Ctrl+Shift+Z"));
}

TEST(Actions, AnExportedPageCannotSaveAndAnEmbedCanOnlyLook) {
    EXPECT_EQ(find_action(available_actions({Chrome::viewer}), Action::save), nullptr);
    const std::vector<ActionModel> embedded = available_actions({Chrome::none});
    EXPECT_EQ(find_action(embedded, Action::inspect), nullptr);
    EXPECT_NE(find_action(embedded, Action::turn_left), nullptr);
}

} // namespace
} // namespace glibview::app
