#include "tuning_fixture.hpp"

namespace glibview::test::undoing {
namespace {

class Undo : public testing::Test, protected TunedScene {
protected:
    Undo() { edit_commands("Program P u <0 .5 1>\nBox"); }
};

TEST_F(Undo, ADragIsOneStep) {
    for (const double number : {0.6, 0.7, 0.8})
        tuning.set(first_u, {number});
    tuning.end_gesture();
    tuning.view.eye.scale = 2;

    ASSERT_TRUE(tuning.undo());
    EXPECT_EQ(tuning.view.eye.scale, 1);
    EXPECT_EQ(shown(first_u), 0.8);
    ASSERT_TRUE(tuning.undo());
    EXPECT_TRUE(tuning.values().empty());
    EXPECT_FALSE(tuning.undo());

    ASSERT_TRUE(tuning.redo() && tuning.redo());
    EXPECT_EQ(shown(first_u), 0.8);
    EXPECT_EQ(tuning.view.eye.scale, 2);
    EXPECT_FALSE(tuning.redo());
}

TEST_F(Undo, ANewChangeEndsWhatCouldBeRedone) {
    tune(first_u, 0.6);
    tuning.undo();
    tune(first_u, 0.7);
    EXPECT_FALSE(tuning.redo());
}

TEST_F(Undo, ReachesBackPastAResetASaveAndANewName) {
    tune(first_u, 0.6);
    tuning.reset_all();
    tuning.undo();
    ASSERT_TRUE(tuning.save_to_file());
    reload();
    edit_commands("Program Q u <0 0.6 1>\nBox");
    ASSERT_TRUE(tuning.undo());
    EXPECT_EQ(shown({"Q", 1, "u"}), 0.5);
    ASSERT_TRUE(tuning.redo());
    EXPECT_TRUE(tuning.values().empty());
}

TEST_F(Undo, NeitherPickingNorASettingIsAStep) {
    tuning.set_from_option(first_u, {0.9});
    tuning.set_drag_target(tuning::DragTarget::object);
    tuning.view.selected = 0;
    EXPECT_FALSE(tuning.undo());
    EXPECT_EQ(shown(first_u), 0.9);
}

} // namespace
} // namespace glibview::test::undoing
