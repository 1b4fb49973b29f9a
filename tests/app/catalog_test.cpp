#include "app/files/catalog.hpp"

#include "load/loader.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace glibview::app {
namespace {

using testing::ElementsAre;

std::vector<std::string> names_of(const std::vector<CatalogEntry>& entries) {
    std::vector<std::string> names;
    std::ranges::transform(entries, std::back_inserter(names), &CatalogEntry::name);
    return names;
}

TEST(Catalog, ListsFoldersThenScenesThenShaders) {
    const test::ScratchFolder folder;
    for (const char* name : {"a.frag", "a.vert", "Z.GLIB", "b.glib", ".hidden.glib", "sub/x"})
        folder.write(name, "");
    EXPECT_THAT(names_of(*list_folder(folder.path())), ElementsAre("sub", "b.glib", "Z.GLIB", "a.frag"));
    EXPECT_THAT(list_folder(folder / "none").error(), testing::HasSubstr("cannot read"));
}

TEST(Catalog, AnExampleIsDescribedByItsFirstComment) {
    const test::ScratchFolder folder;
    folder.write("dots.glib", "##OpenGL GLIB\r\n# Dots on a ball.\r\n# More.\r\nSphere\r\n");
    folder.write("dots.frag", "");
    const auto examples = list_examples(folder.path());
    ASSERT_THAT(names_of(examples), ElementsAre("dots"));
    EXPECT_EQ(examples.front().detail, "Dots on a ball.");
}

TEST(Catalog, AScenesTextsAreItsShadersWrittenOrNotAndTheirIncludes) {
    const test::ScratchFolder folder;
    folder.write("a.frag", "#include \"tint.glsl\"\nvoid main() { gl_FragColor = tint; }\n");
    folder.write("tint.glsl", "const vec4 tint = vec4(1.);\n");
    const Path scene =
        folder.write("a.glib", "Fragment A.FRAG\nProgram A\nSphere\nVertex later.vert\nProgram B\nSphere\n");
    const auto texts = list_source_files(*load::Loader(system::disk(), {}).load(scene));
    ASSERT_THAT(names_of(texts), ElementsAre("a.glib", "a.frag", "later.vert", "tint.glsl"));
    EXPECT_EQ(texts[2].detail, "not written yet");
}

TEST(Catalog, RecentScenesComeNewestFirstOnceEachWhileTheyExist) {
    const test::ScratchFolder folder;
    const Path list = folder / "config/recent.txt";
    for (const char* name : {"a.glib", "b.glib", "c.glib", "a.glib"})
        ASSERT_TRUE(remember_recent(list, folder.write(name, "")));
    std::filesystem::remove(folder / "c.glib");
    EXPECT_THAT(names_of(list_recent(list)), ElementsAre("a.glib", "b.glib"));
}

TEST(Catalog, ThePictureThatIsOfferedDoesNotExistYet) {
    const test::ScratchFolder folder;
    EXPECT_EQ(unused_path(folder / "v1.2.glib", ".png"), folder / "v1.2.png");
    folder.write("v1.2.png", "");
    folder.write("v1.2-2.png", "");
    EXPECT_EQ(unused_path(folder / "v1.2.glib", ".png"), folder / "v1.2-3.png");
}

TEST(TypedPath, TakesWhatPeopleTypeAndPaste) {
    const test::ScratchFolder folder;
    EXPECT_EQ(system::resolve_typed_path(" \"my dots.glib\" ", folder.path()), folder / "my dots.glib");
    EXPECT_EQ(system::resolve_typed_path("../b/", folder / "a"), folder / "b");
    EXPECT_EQ(system::resolve_typed_path("~/x.glib", folder.path()),
              system::absolute_path(system::home_folder() / "x.glib"));
    EXPECT_EQ(system::resolve_typed_path(to_utf8(folder / "x.glib"), "elsewhere"), folder / "x.glib");
}

} // namespace
} // namespace glibview::app
