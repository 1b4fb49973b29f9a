#include "app_fixture.hpp"

namespace glibview::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(App, ASliderChangesThePictureAndTheTitle) {
    open();
    EXPECT_EQ(models.scene.state, SceneState::drawn);
    EXPECT_EQ(color_at(), red);
    EXPECT_FALSE(models.scene.can_save);
    send(command::MoveSlider{mix, 7});
    EXPECT_EQ(color_at(), green);
    EXPECT_EQ(control().slider->fraction, 1);
    EXPECT_EQ(control().slider->mark, 0);
    EXPECT_EQ(models.scene.title, "a.glib* - glibview");
    send(command::ResetValue{mix_key});
    EXPECT_EQ(color_at(), red);
    EXPECT_FALSE(control().is_set);
}

TEST_F(App, EachKindOfUniformGetsItsOwnControl) {
    write_scene("uMix <.001 .1 10> uOn <true> uTint {1 0 0} uShift [.5 .125]");
    write_shader("vec3 color = uOn ? uTint.rgb : vec3(uShift, uMany[int(uMix)]);",
                 "uniform bool uOn; uniform vec4 uTint; uniform vec2 uShift; uniform float uMany[40];");
    open();
    EXPECT_EQ(control(0).description, "float uMix\n0.001 to 10, logarithmic");
    EXPECT_NEAR(control(0).slider->fraction, 0.5, 1e-6);
    EXPECT_EQ(control(1).kind, ControlKind::checkboxes);
    EXPECT_EQ(control(2).kind, ControlKind::color);
    EXPECT_THAT(control(2).value, ElementsAre(1, 0, 0, 1));
    EXPECT_EQ(control(3).fields->decimals, std::nullopt);
    EXPECT_EQ(control(4).fields->folded_label, "40 numbers");
    EXPECT_EQ(control(4).heading, "Not set in the .glib");
}

TEST_F(App, AValueIsWhatItsTypeCanHold) {
    write_shader("vec3 color = uColor.rgb * float(uCount);", "uniform int uCount; uniform vec4 uColor;");
    write_scene("uCount <9000 5 0>");
    open();
    const SliderId count = control().slider->id;
    send(command::StepSlider{count, -1});
    EXPECT_THAT(control().value, ElementsAre(6));
    for (const auto& [typed, held] : {std::pair(2.9, 2.), {NAN, 2.}, {1e300, 2.}, {1e20, 2147483647.}}) {
        send(command::SetSlider{count, typed});
        EXPECT_THAT(control().value, ElementsAre(held));
    }
    send(command::SetColor{control(2).key, {0.12345, 0, 0, 0}});
    EXPECT_THAT(control(2).value, ElementsAre(0.123, 0, 0, 1));
}

TEST_F(App, ACommandAboutWhatIsNotThereDoesNothing) {
    for (const bool is_open : {false, true}) {
        if (is_open)
            open();
        for (const Command& stray : std::vector<Command>{
                 command::MoveSlider{{SliderKind::uniform, {"Q", 1, "u"}}, 1},
                 command::SetNumber{mix_key, 5, 1}, command::SetColor{mix_key}, command::ResetValues{99},
                 command::ChoosePreset{"none"}, command::SaveHardcopy(), command::SavePreset(),
                 command::ReleasePointer(), command::FollowReason(), command::ShowThumbnails{{{7}}},
                 command::DropFiles(), command::OpenTypedPath{"a"}})
            send(stray);
    }
    EXPECT_EQ(models.scene.title, "a.glib - glibview");
    EXPECT_THAT(host.steps, testing::IsEmpty());
}

TEST_F(App, AKeyedSliderFollowsTheClockUntilItIsGrabbed) {
    write_scene("uMix <0 0 1>", "Timer 4\nKeytimes uMix 0 0  2 1");
    open();
    EXPECT_THAT(control().curve->lines.at(0).keys, ElementsAre(glm::dvec2(0, 0), glm::dvec2(0.5, 1)));
    send(command::MoveSlider{models.clock.slider.id, 0.5});
    EXPECT_EQ(models.clock.seconds_text, "2.00 s");
    EXPECT_EQ(color_at(), green);
    send(command::GrabSlider{mix});
    run(Action::rewind);
    EXPECT_EQ(color_at(), green);
}

TEST_F(App, AHoldOrAQuickSeriesIsOneStep) {
    open();
    send(command::Hold{true});
    send(command::MoveSlider{mix, 0.2});
    pause();
    send(command::MoveSlider{mix, 0.5});
    send(command::Hold{false});
    send(command::StepSlider{mix, 1});
    send(command::StepSlider{mix, 1});
    pause();
    EXPECT_EQ(host.steps.size(), 2U);
    EXPECT_THAT(control().value, ElementsAre(0.52));
    run(Action::undo);
    EXPECT_THAT(control().value, ElementsAre(0.5));
    run(Action::undo);
    run(Action::undo);
    EXPECT_EQ(toast(), "Nothing to undo");
}

TEST_F(App, AHostsStepOutlastsTheDocumentAndASave) {
    open();
    send(command::SetSlider{mix, 1});
    const tuning::Step step = host.steps.at(0);
    run(Action::save);
    EXPECT_THAT(folder.read("a.glib"), HasSubstr("uMix <0 1 1>"));
    open();
    write_scene("uMix <0 0 1>");
    send(command::Restore{step.after});
    EXPECT_EQ(color_at(), green) << "the value waits for the file that it belongs to";
    send(command::Restore{step.before});
    EXPECT_FALSE(control().is_set);
    EXPECT_EQ(host.steps.size(), 1U);
}

TEST_F(App, UnsavedValuesComeBackAndCanWinOverAPagesOwn) {
    open();
    send(command::SetSlider{mix, 1});
    open({.load = {.settings = {"uMix=0.5"}}, .prefers_unsaved = true});
    EXPECT_EQ(color_at(), green);
    EXPECT_THAT(toast(), HasSubstr("Restored 1 unsaved value from last time. Ctrl+Z"));
    host.steps.clear();
    open({.is_resumed = true});
    EXPECT_EQ(color_at(), green);
    EXPECT_EQ(toast(), "");
    EXPECT_THAT(host.steps, testing::IsEmpty());

    std::filesystem::remove_all(state.path());
    send(command::ReloadValues());
    EXPECT_EQ(color_at(), red);
}

TEST_F(App, APresetIsReplacedOnlyWhenThatIsAskedFor) {
    write_scene("uMix <0 0 1>", "#+ Preset go\n#+ PresetValue uMix = 1");
    open();
    const std::string before = folder.read("a.glib");
    run(Action::save_preset);
    send(command::EditPresetName{" go "});
    send(command::SavePreset());
    EXPECT_EQ(models.dialogs.preset->save_label, "Replace");
    EXPECT_EQ(folder.read("a.glib"), before);
    send(command::SavePreset{true});
    EXPECT_FALSE(models.dialogs.is_any_open());
    EXPECT_NE(folder.read("a.glib"), before);
    send(command::ChoosePreset{models.controls.presets.at(0)});
    EXPECT_EQ(color_at(), green);
}

TEST_F(App, ALoneShaderTakesAShapeAndIsSavedAsAScene) {
    std::filesystem::remove(folder / "a.glib");
    folder.write("a.vert", "void main() { gl_Position = ftransform(); }");
    folder.write("tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    open({.scene = folder / "a.frag"});
    send(choice(models.controls.shapes, "tri.obj"));
    EXPECT_EQ(models.scene.shape, "tri.obj");
    EXPECT_EQ(models.scene.save_label, "Save as scene");
    run(Action::save);
    EXPECT_EQ(models.scene.name, "a.glib");
    EXPECT_THAT(folder.read("a.glib"), HasSubstr("tri.obj"));
}

} // namespace
} // namespace glibview::app
