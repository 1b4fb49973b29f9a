#include "support/program.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(New, WritesASceneThatRunsAtOnce) {
    const ScratchFolder folder;
    for (const std::string name : {"first", "week 2/3d-é.v2"}) {
        const system::ProcessResult made = run_glibview({"new", name}, folder.path());
        ASSERT_EQ(made.exit_code, 0) << made.errors;
        const Path scene = folder / (name + ".glib");
        const Pixels orange = render(scene, {"--strict", "--size=32x32", "--set=uWidth=0"});
        const Pixels blue = render(scene, {"--size=32x32", "--set=uWidth=1"});
        EXPECT_GT(orange.at(16, 16).r, orange.at(16, 16).b + 80);
        EXPECT_GT(blue.at(16, 16).b, blue.at(16, 16).r + 40);
    }
}

TEST(New, TakesTheScenesFileNameToo) {
    const ScratchFolder folder;
    EXPECT_EQ(run_glibview({"new", "a.glib"}, folder.path()).output,
              "Wrote a.glib, a.vert and a.frag. To see the scene:\n\n    glibview a.glib\n");
    EXPECT_THAT(folder.read("a.glib"), testing::HasSubstr("Fragment a.frag\n"));
}

TEST(New, WritesNothingIfAnyOfItsFilesExists) {
    const ScratchFolder folder;
    folder.write("a.frag", "mine");
    const system::ProcessResult result = run_glibview({"new", "a"}, folder.path());
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, testing::HasSubstr("'a.frag' already exists"));
    EXPECT_EQ(folder.read("a.frag"), "mine");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(New, RefusesANameThatAGlibCannotHold) {
    const ScratchFolder folder;
    for (const char* name : {"two words", "a#b", "a<b", "..", "folder/", ".glib"})
        EXPECT_EQ(run_glibview({"new", name}, folder.path()).exit_code, 2) << name;
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

} // namespace
} // namespace glibview::test
