#include "system/examples.hpp"

#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

namespace glibview::test {
namespace {

TEST(ExamplesFolder, IsFoundInAnInstalledPrefix) {
    const ScratchFolder prefix;
    const Path scene = prefix.write("share/glibview/examples/oval.glib", "");
    EXPECT_EQ(system::examples_folder_of(prefix.write("bin/glibview", "")), canonical(scene.parent_path()));
}

TEST(ExamplesFolder, IsFoundBesideTheProgram) {
    const ScratchFolder zip;
    const Path scene = zip.write("examples/oval.glib", "");
    EXPECT_EQ(system::examples_folder_of(zip / "glibview.exe"), canonical(scene.parent_path()));
}

TEST(ExamplesFolder, IsFoundInAMacApp) {
    const ScratchFolder app;
    const Path scene = app.write("Contents/Resources/examples/oval.glib", "");
    EXPECT_EQ(system::examples_folder_of(app.write("Contents/MacOS/glibview", "")),
              canonical(scene.parent_path()));
}

TEST(ExamplesFolder, IsNotAnotherFolderOfThatName) {
    const ScratchFolder downloads;
    downloads.write("examples/notes.txt", "");
    EXPECT_EQ(system::examples_folder_of(downloads / "glibview"), std::nullopt);
}

TEST(ExamplesFolder, OfABuildIsTheProjectsScenes) {
    EXPECT_EQ(system::examples_folder(), canonical(project_file("scenes")));
}

} // namespace
} // namespace glibview::test
