#include "tuning_fixture.hpp"

namespace glibview::test::carrying_over {
namespace {

class CarryOver : public testing::Test, protected TunedScene {};

TEST_F(CarryOver, AValueSurvivesUntilTheFileSaysSomethingElse) {
    const std::string first = "Program P u <0 .5 1>";
    const std::vector<std::pair<std::vector<std::string>, bool>> rows{
        {{first, "# moved\nProgram  P  u <0. 0.50 1.> v 3"}, true},
        {{first, "Program P u <0 .6 1>"}, false},
        {{first, "Program P u <0 .6 1>", first}, false},
        {{first, "Program P u <0 .5 2>"}, true},
        {{first, "Program P u <0 .5 .7>"}, false},
        {{first, first + "\nKeytimes u 0 0 1 1"}, false},
        {{first, "", "Program P", first}, true},
        {{first, "Program P u <0", "Program P u <0 .", first}, true},
        {{first, "Program P u 3\nSphere", first}, true},
        {{first, "", "Program P u <0 .6 1>"}, false},
        {{"Program P u .25", "Program P u .2", "Program P u .25"}, true},
        {{"Program P u .25", "Box\nProgram P u .2", "Box\nProgram P u .25"}, true},
        {{"Program P", "Program P"}, true},
        {{"Program P", first}, false},
    };
    for (const auto& [versions, survives] : rows) {
        tuning = tuning::UserOverrides();
        for (const std::string& version : versions) {
            edit_commands(version);
            if (&version == versions.data())
                tune(first_u, 0.9);
        }
        EXPECT_EQ(tuning.values().size(), survives ? 1 : 0) << testing::PrintToString(versions);
    }
}

TEST_F(CarryOver, AValueWaitsWhileItsUniformHasAnotherSize) {
    edit_commands("Program P\nBox");
    tune(first_u, 0.9);
    declare("vec3");
    reload();
    EXPECT_TRUE(tuning.values().empty());
    declare("float");
    reload();
    EXPECT_EQ(shown(first_u), 0.9);
}

TEST_F(CarryOver, AValueFollowsItsProgram) {
    const std::string program = "Program P u <0 .5 1>\n";
    const std::vector<std::pair<std::string, scene::Values>> rows{
        {"Program Q u <0 .5 1>\nBox", {{{"Q", 1, "u"}, {0.9}}}},
        {program + program + "Box", {{second_u, {0.9}}}},
        {program + "Sphere\n" + program + "Box", {{second_u, {0.9}}}},
        {program + "Box\n" + program + "Sphere", {{first_u, {0.9}}}},
        {"PushMatrix\nTranslate 1 0 0\n" + program + "Box\nPopMatrix\n" + program + "Box",
         {{second_u, {0.9}}}},
        {"Program Q u <0 .5 1>\nBox\n" + program + "Box", {{first_u, {0.9}}}},
        // Nothing tells the copy from the original.
        {program + "Box\n" + program + "Box", {{first_u, {0.9}}, {second_u, {0.9}}}},
    };
    for (const auto& [edited, values] : rows) {
        tuning = tuning::UserOverrides();
        edit_commands(program + "Box");
        tune(first_u, 0.9);
        edit_commands(edited);
        EXPECT_EQ(tuning.values(), values) << edited;
    }
}

TEST_F(CarryOver, TuningGoesOnAfterASaveThatNoLoadHasShown) {
    edit_commands("Program P u <0 .5 1> v <0 .5 1>\nBox");
    tune(first_u, 0.6);
    tune({"P", 1, "v"}, 0.1);
    ASSERT_TRUE(tuning.save_to_file());
    tune(first_u, 0.7);
    ASSERT_TRUE(tuning.save_to_file());
    tune(first_u, 0.8);
    reload();
    EXPECT_EQ(folder.read("a.glib"), "Fragment a.frag\nProgram P u <0 0.7 1> v <0 0.1 1>\nBox");
    EXPECT_EQ(tuning.values(), (scene::Values{{first_u, {0.8}}}));
}

TEST_F(CarryOver, ASavedValueDoesNotReturnWithTheEarlierFile) {
    edit_commands("Program P u <0 .5 1>\nBox");
    tune(first_u, 0.6);
    ASSERT_TRUE(tuning.save_to_file());
    reload();
    edit_commands("Program P u <0 .5 1>\nBox");
    EXPECT_EQ(shown(first_u), 0.5);
}

TEST_F(CarryOver, ATransformationStaysWithItsShape) {
    const std::string first = "Sphere 1\nBox\nSphere 1\nTeapot";
    const std::vector<std::pair<std::vector<std::string>, std::optional<std::size_t>>> rows{
        {{"Sphere 1\nBox\nSphere 5\nTeapot"}, 2},
        {{"Sphere 1\nSphere 1"}, 1},
        {{"Sphere 1\nBox\nTeapot\nSphere 1"}, 3},
        {{"", "", "Box\nSphere 1\nBox\nSphere 1\nTeapot"}, 3},
        {{"Sphere 1\nBox", first}, 2},
        {{"Sphere 1\nBox\nTeapot"}, std::nullopt},
        {{""}, std::nullopt},
    };
    for (const auto& [versions, place] : rows) {
        tuning = tuning::UserOverrides();
        edit(first);
        tuning.set_drag_target(tuning::DragTarget::object);
        tuning.view = {.objects = {{2, {.scale = 2}}}, .selected = 2};
        for (const std::string& version : versions)
            edit(version);
        std::map<std::size_t, scene::Transform> objects;
        if (place)
            objects[*place] = {.scale = 2};
        EXPECT_EQ(tuning.view.selected, place) << versions.back();
        EXPECT_EQ(tuning.view.objects, objects) << versions.back();
    }
}

} // namespace
} // namespace glibview::test::carrying_over
