#include "tuning/unsaved_values.hpp"

#include "tuning_fixture.hpp"

namespace glibview::test::unsaved {
namespace {

class Unsaved : public testing::Test, protected TunedScene {
protected:
    Unsaved() { edit_commands("Program P u <0 .5 1>\nBox"); }

    void keep() { ASSERT_TRUE(store.store(tuning.tuned())); }

    void reopen() {
        store = tuning::UnsavedValues(state.path(), folder / "." / "a.glib");
        tuning = tuning::UserOverrides(*store.restore());
        reload();
    }

    std::vector<Path> stored_files() const {
        return {std::filesystem::directory_iterator(state.path()), std::filesystem::directory_iterator()};
    }

    ScratchFolder state;
    tuning::UnsavedValues store{state.path(), folder / "a.glib"};
};

TEST_F(Unsaved, ValuesComeBackAndCanBeUndone) {
    tune(first_u, 0.9);
    keep();
    folder.write("a.glib", "Fragment a.frag\nProgram Renamed u <0 .5 1>\nBox");
    reopen();
    EXPECT_EQ(shown({"Renamed", 1, "u"}), 0.9);
    ASSERT_TRUE(tuning.undo());
    keep();
    EXPECT_THAT(stored_files(), testing::IsEmpty());
}

TEST_F(Unsaved, AFileThatWasEditedMeanwhileWins) {
    tune(first_u, 0.9);
    keep();
    folder.write("a.glib", "Fragment a.frag\nProgram P u <0 .6 1>\nBox");
    reopen();
    EXPECT_EQ(shown(first_u), 0.6);
}

TEST_F(Unsaved, ASettingIsNotKeptAndHidesNoValueForGood) {
    tune(first_u, 0.9);
    tuning.set_from_option(first_u, {0.1});
    tuning.set_from_option({"P", 1, "v"}, {0.2});
    keep();
    reopen();
    EXPECT_EQ(tuning.values(), (scene::Values{{first_u, {0.9}}}));
}

TEST_F(Unsaved, NothingIsLeftOnceTheyAreSaved) {
    tune(first_u, 0.9);
    keep();
    EXPECT_EQ(stored_files().size(), 1);
    ASSERT_TRUE(tuning.save_to_file());
    reload();
    keep();
    EXPECT_THAT(stored_files(), testing::IsEmpty());
}

/// The fixture's own window, and a second on the same scene.
class TwoWindows : public Unsaved {
protected:
    void open_second() {
        second = tuning::UserOverrides(*second_store.restore());
        second.update_scene(load::Loader(system::disk(), {}).load(folder / "a.glib"));
    }

    void set_in_second(const scene::ParameterKey& key, std::optional<double> number) {
        if (number)
            second.set(key, {*number});
        else
            second.reset(key);
        ASSERT_TRUE(second_store.store(second.tuned()));
    }

    const scene::ParameterKey first_v{"P", 1, "v"};
    tuning::UnsavedValues second_store{state.path(), folder / "a.glib"};
    tuning::UserOverrides second;
};

TEST_F(TwoWindows, EachKeepsTheOthersValues) {
    open_second();
    tune(first_u, 0.9);
    keep();
    set_in_second(first_v, 3);
    tune(first_u, 0.8);
    keep();
    set_in_second(first_v, 4);
    reopen();
    EXPECT_EQ(tuning.values(), (scene::Values{{first_u, {0.8}}, {first_v, {4}}}));
}

TEST_F(TwoWindows, ResettingAllInOneSparesTheOthers) {
    open_second();
    tune(first_u, 0.9);
    keep();
    set_in_second(first_v, 3);
    tuning.reset_all();
    keep();
    reopen();
    EXPECT_EQ(tuning.values(), (scene::Values{{first_v, {3}}}));
}

TEST_F(TwoWindows, SavingInOneSparesTheOthers) {
    open_second();
    set_in_second(first_v, 3);
    tune(first_u, 0.9);
    keep();
    ASSERT_TRUE(tuning.save_to_file());
    reload();
    keep();
    reopen();
    EXPECT_EQ(tuning.values(), (scene::Values{{first_v, {3}}}));
}

TEST_F(TwoWindows, TheLaterValueOfOneUniformWinsWhicheverClosesLast) {
    open_second();
    tune(first_u, 0.9);
    keep();
    set_in_second(first_u, 0.2);
    store.mark_stale();
    keep();
    reopen();
    EXPECT_EQ(shown(first_u), 0.2);
}

TEST_F(TwoWindows, AValueThatTheOtherReplacedAndResetIsKeptOnClosing) {
    open_second();
    tune(first_u, 0.9);
    keep();
    set_in_second(first_u, 0.2);
    set_in_second(first_u, std::nullopt);
    store.mark_stale();
    keep();
    reopen();
    EXPECT_EQ(shown(first_u), 0.9);
}

TEST_F(TwoWindows, ARestoredValueThatOneResetsStaysReset) {
    tune(first_u, 0.9);
    keep();
    reopen();
    open_second();
    tuning.reset_all();
    keep();
    set_in_second(first_v, 3);
    set_in_second(first_v, 4);
    reopen();
    EXPECT_EQ(tuning.values(), (scene::Values{{first_v, {4}}}));
}

TEST_F(TwoWindows, AWindowOnAnOlderVersionKeepsANewProgramsValues) {
    open_second();
    edit_commands("Program Q u <0 .1 1>\nSphere\nProgram P u <0 .5 1>\nBox");
    tune({"Q", 1, "u"}, 0.7);
    keep();
    set_in_second(first_u, 0.2);
    reopen();
    EXPECT_EQ(tuning.values(), (scene::Values{{first_u, {0.2}}, {{"Q", 1, "u"}, {0.7}}}));
}

TEST_F(Unsaved, ADamagedFileIsNamed) {
    tune(first_u, 0.9);
    keep();
    const Path file = stored_files().at(0);
    const std::string whole = contents_of(file);
    state.write(to_utf8(file.filename()), whole.substr(0, whole.size() / 2));
    EXPECT_THAT(store.restore().error(), testing::HasSubstr(to_utf8(file.filename())));
    EXPECT_EQ(tuning::parse_unsaved_values(R"({"version": 2})").error(), "a later glibview wrote it");
}

TEST_F(Unsaved, VersionOneStillOpens) {
    EXPECT_EQ(tuning::stable_hash("/course/oval.glib"), 0xA3BBEC1D60F82CDE); // The hash names a file.
    tuning = tuning::UserOverrides(
        *tuning::parse_unsaved_values(contents_of(project_file("tests/tuning/unsaved-1.json"))));
    edit_commands("Program P u <0 .5 1>\nSphere\nProgram P u <0 0.6 1>\nBox");
    EXPECT_EQ(tuning.values(), (scene::Values{{second_u, {0.7}}, {{"P", 2, "v"}, {3}}}));
}

} // namespace
} // namespace glibview::test::unsaved
