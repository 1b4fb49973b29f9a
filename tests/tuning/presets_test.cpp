#include "tuning/presets.hpp"

#include "tuning/tuning_fixture.hpp"

namespace glibview::test {
namespace {

class TunedPresets : public testing::Test, protected TunedScene {
protected:
    void keep(const std::string& name) {
        ASSERT_TRUE(tuning::save_preset(tuning, tuning::capture_preset(tuning, name)));
        reload();
    }

    std::string choose(std::string_view name) {
        Diagnostics diagnostics;
        tuning::choose_preset(tuning, *scene::find_preset(tuning.tuned().summary().scene, name), diagnostics);
        return to_string(diagnostics);
    }
};

TEST_F(TunedPresets, BringBackVariablesAndTheirNamesakesInOneStep) {
    edit_commands("Variable u <0 0 1>\nVariable lift <0 0 1>\nProgram P u <0 0 1> v $lift\nSphere\n");
    tune(scene::variable_key("u"), 0.25);
    tune(scene::variable_key("lift"), 0.5);
    tune(first_u, 0.75);
    keep("mine");
    EXPECT_THAT(folder.read("a.glib"),
                testing::EndsWith("#+   PresetValue .u = 0.25\n#+   PresetValue lift = 0.5\n"
                                  "#+   PresetValue P.u = 0.75\n"));
    const scene::Values kept = tuning.values();
    tune(scene::variable_key("u"), 1);
    tune({"P", 1, "v"}, 1);
    const scene::Values later = tuning.values();
    EXPECT_EQ(choose("mine"), "");
    EXPECT_EQ(tuning.values(), kept);
    tuning.undo();
    EXPECT_EQ(tuning.values(), later);
}

TEST_F(TunedPresets, StayAsTheyWereWhenOtherValuesAreSaved) {
    edit("\xEF\xBB\xBF"
         "Fragment a.frag\r\nProgram P u <0 .5 1> v 0\r\nSphere");
    keep("Zoë's $1 // #2");
    tune(first_u, 1);
    ASSERT_TRUE(tuning.save_to_file());
    reload();
    choose("Zoë's $1 // #2");
    EXPECT_EQ(shown(first_u), 0.5);
}

TEST_F(TunedPresets, KeepALoopsCountOnlyIfAnOptionGaveIt) {
    edit("Variable n 2\nFor i 1 $n\nSphere\nEndFor\n");
    EXPECT_THAT(tuning::capture_preset(tuning, "few").settings, testing::IsEmpty());
    tuning.update_scene(load::Loader(system::disk(), {.settings = {"n=5"}}).load(folder / "a.glib"));
    keep("many");
    EXPECT_THAT(folder.read("a.glib"), testing::EndsWith("PresetValue n = 5\n"));
    EXPECT_THAT(choose("many"), testing::HasSubstr("a mesh or a loop is made from 'n'"));
    EXPECT_THAT(tuning.values(), testing::IsEmpty());

    tuning.update_scene(load::Loader(system::disk(), {.preset = "many"}).load(folder / "a.glib"));
    EXPECT_EQ(tuning.tuned().summary().scene.draws.size(), 5);
    EXPECT_EQ(choose("many"), "");
}

} // namespace
} // namespace glibview::test
