#include "tuning_fixture.hpp"

namespace glibview::test::variables {
namespace {

class TunedVariables : public testing::Test, protected TunedScene {
protected:
    TunedVariables() { edit_commands(commands(".5", "2")); }

    static std::string commands(std::string_view level, std::string_view lift) {
        return fmt::format("#+ Variable u <0 {} 1>  # shared\r\nVariable lift <0 {} $(2 * PI)>\n"
                           "Translate 0 $lift 0\nProgram P v $(2 * u)\nBox",
                           level, lift);
    }

    const scene::ParameterKey level = scene::variable_key("u"), lift = scene::variable_key("lift");
};

TEST_F(TunedVariables, AreUndoneAndRedone) {
    tune(level, 0.25);
    tune(lift, 3);
    ASSERT_TRUE(tuning.undo());
    EXPECT_EQ(tuning.values(), (scene::Values{{level, {0.25}}}));
    ASSERT_TRUE(tuning.redo());
    EXPECT_EQ(shown(lift), 3);
}

TEST_F(TunedVariables, AreSavedWithNothingElseChanged) {
    tune(level, 0.25);
    tune(lift, 3);
    ASSERT_TRUE(tuning.save_to_file());
    EXPECT_EQ(folder.read("a.glib"), "Fragment a.frag\n" + commands("0.25", "3"));
    reload();
    EXPECT_TRUE(tuning.values().empty());
    ASSERT_TRUE(tuning.undo());
    EXPECT_EQ(shown(lift), 2);
}

TEST_F(TunedVariables, OutlastAnEditOfThePrograms) {
    tune(level, 0.25);
    edit_commands("Program First u <0 1 1> v 0\nBox\nVariable u <0 .5 1>\nProgram Renamed v 0\nBox");
    EXPECT_EQ(tuning.values(), (scene::Values{{level, {0.25}}}));
}

TEST_F(TunedVariables, GiveWayToANewValueInTheFile) {
    tune(level, 0.25);
    edit_commands(commands(".75", "2"));
    EXPECT_EQ(shown(level), 0.75);
}

} // namespace
} // namespace glibview::test::variables
