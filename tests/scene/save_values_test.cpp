#include "scene/save_values.hpp"

#include "scene/build_scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace glibview {
namespace {

scene::Scene scene_to_save(std::string text) {
    Diagnostics diagnostics;
    return scene::build_scene(make_source("a.glib", std::move(text)), diagnostics);
}

TEST(SaveValues, NamesAProgramThatHasNoName) {
    const scene::Values values{{{"Program", 1, "u"}, {1}}, {{"Program", 1, "v"}, {2}}};
    EXPECT_EQ(scene::with_values(scene_to_save("Program\nBox"), values).text, "Program Program u 1 v 2\nBox");
}

TEST(SaveValues, ChangesOnlyTheBytesOfTheValue) {
    struct Row {
        std::string before;
        scene::Value value;
        std::string after;
    };
    const std::vector<Row> rows{
        {"Program P u <.001 .1 .5>", {0.25}, "Program P u <.001 0.25 .5>"},
        {"Program P u <.001 .1 .5>", {0.1}, "Program P u <.001 .1 .5>"},
        {"Program P u <0,0.05.,1>", {0.00001}, "Program P u <0,0.00001,1>"},
        {"Program P u <-1 1 1>", {-0.0}, "Program P u <-1 0 1>"},
        {"Program P u 7 v 7", {3e9}, "Program P u 3000000000 v 7"},
        {"Program P u <false>", {1}, "Program P u <true>"},
        {"Program P u <1>", {0}, "Program P u <0>"},
        {"Program P u {1. .5 0.}", {1, 0.25, 0, 1}, "Program P u {1. 0.25 0.}"},
        {"Program P u {1. .5 0. }", {1, 0.5, 0, 0.5}, "Program P u {1. .5 0. 0.5 }"},
        {"Program P u {1 1 1 .5}", {0, 1, 1}, "Program P u {0 1 1 .5}"},
        {"Program P u [1 2]", {1, 5, 3}, "Program P u [1 5 3]"},
        {"\xEF\xBB\xBFProgram P \\\r\n\tu <0 0 1> # \xE9\r\n",
         {1},
         "\xEF\xBB\xBFProgram P \\\r\n\tu <0 1 1> # \xE9\r\n"},
        {"Program P # none\n", {2}, "Program P u 2 # none\n"},
        {"Program P \\\n v <0 0 1> \\\n\nSphere", {1, 2}, "Program P \\\n v <0 0 1> u [1 2] \\\n\nSphere"},
    };
    for (const Row& row : rows) {
        const scene::EditedScene edited =
            scene::with_values(scene_to_save(row.before), {{{"P", 1, "u"}, row.value}});
        EXPECT_EQ(edited.text, row.after);
        EXPECT_EQ(edited.changed, row.before == row.after ? 0 : 1) << row.before;
    }
}

TEST(SaveValues, TellsProgramsOfOneNameApart) {
    const scene::Scene scene = scene_to_save("Program P u 1\nProgram Q u 1\nProgram P u 1\n");
    EXPECT_EQ(scene::with_values(scene, {{{"P", 2, "u"}, {20}}, {{"Q", 1, "u"}, {30}}}).text,
              "Program P u 1\nProgram Q u 30\nProgram P u 20\n");
}

TEST(SaveValues, LeavesOutWhatTheFileCouldNotKeep) {
    const std::string text = "Program P u <0 0 1>\nKeytimes u 0 0 1 1\n";
    const scene::EditedScene edited =
        scene::with_values(scene_to_save(text), {{{"P", 1, "u"}, {0.5}}, {{"Gone", 1, "v"}, {1}}});
    EXPECT_EQ(edited.text, text);
    EXPECT_THAT(edited.left_out, testing::UnorderedElementsAre("u", "v"));
}

TEST(SaveValues, WhatIsSavedIsReadBack) {
    EXPECT_TRUE(rc::check([](float number) {
        const scene::Scene scene = scene_to_save("Program P u <0 .5 1> v 3");
        const scene::Scene again = scene_to_save(scene::with_values(scene, {{{"P", 1, "u"}, {number}}}).text);
        RC_ASSERT(static_cast<float>(again.programs.back().parameters.front().value.front()) == number);
    }));
}

} // namespace
} // namespace glibview
