#include "base/find_file.hpp"
#include "base/memory_files.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The text of the file that is found, or the failure.
std::string found_text(const Files& files, std::string_view name, const Path& home,
                       std::vector<Path> others = {}) {
    const auto path = find_file(files, name, home, others).found;
    return path ? *read_file(files, *path, 100) : path.error();
}

std::vector<std::string> listing(const Files& files, const Path& folder) {
    std::vector<std::string> names;
    const auto entries = files.list(folder);
    for (const FolderEntry& entry : *entries)
        names.push_back(entry.name + (entry.is_folder ? "/" : ""));
    return names;
}

TEST(FindFile, TakesNamesAsWindowsDoes) {
    MemoryFiles files;
    files.write("Models/Cow.OBJ", "cow");
    files.write("scene/a.glib", "");
    EXPECT_EQ(found_text(files, "..\\models\\cow.obj", "scene"), "cow");
    EXPECT_EQ(found_text(files, "Q:\\Users\\me\\cow.obj", "Models"), "cow");
    EXPECT_EQ(found_text(files, "/Users/me/cow.obj", "Models"), "cow");
}

TEST(FindFile, FindsAnAccentHoweverItIsStored) {
    MemoryFiles files;
    files.write("mac/the\u0301/cafe\u0301.frag", "apart");
    files.write("pc/th\u00E9/caf\u00E9.frag", "whole");
    EXPECT_EQ(found_text(files, "th\u00E9/caf\u00E9.frag", "mac"), "apart");
    EXPECT_EQ(found_text(files, "TH\u00C9\\CAF\u00C9.frag", "mac"), "apart");
    EXPECT_EQ(found_text(files, "the\u0301/cafe\u0301.frag", "pc"), "whole");
    EXPECT_EQ(found_text(files, "th\xE9/caf\xE9.frag", "mac"), "apart"); // A .glib saved as Latin-1.
    EXPECT_EQ(found_text(files, "caf\u00E9.frag", "", {"mac/th\u00E9/"}), "apart");
    EXPECT_THAT(found_text(files, "the/cafe.frag", "pc"), HasSubstr("cannot find"));
}

TEST(FindFile, PrefersTheSameBytesAndThenTheSameCase) {
    MemoryFiles files;
    files.write("E\u0301", "capital");
    files.write("e\u0301", "apart");
    EXPECT_EQ(found_text(files, "\u00E9", ""), "apart");
    files.write("\u00E9", "whole");
    EXPECT_EQ(found_text(files, "\u00E9", ""), "whole");
    EXPECT_EQ(found_text(files, "e\u0301", ""), "apart");
}

TEST(FindFile, PrefersHomeToTheAssets) {
    MemoryFiles files;
    files.write("home/cow.obj", "own");
    files.write("assets/cow.obj", "supplied");
    files.write("assets/dino.obj", "dino");
    EXPECT_EQ(found_text(files, "cow.obj", "home", {"assets"}), "own");
    EXPECT_EQ(found_text(files, "models\\dino.obj", "home", {"assets"}), "dino");
}

TEST(FindFile, SaysWhereItLookedAndWhatIsNear) {
    MemoryFiles files;
    files.write("work/oval.frag", "");
    files.write("work/dots.vert.txt", "");
    EXPECT_EQ(found_text(files, "ovla.frag", "work"),
              "cannot find 'ovla.frag' in '/work'; did you mean 'oval.frag'?");
    EXPECT_THAT(found_text(files, "dots.vert", "work"), HasSubstr("did you mean 'dots.vert.txt'?"));
    EXPECT_THAT(found_text(files, "wrok\\oval.frag", ""), HasSubstr("did you mean 'work\\oval.frag'?"));
}

TEST(FindNearby, LooksOneFolderDownAndTwoUpButNotAtAClassmates) {
    MemoryFiles files;
    for (const char* name :
         {"far.obj", "a/two.obj", "a/b/ONE.obj", "a/b/me/models/down.obj", "a/b/you/yours.obj"})
        files.write(name, "");
    EXPECT_EQ(find_nearby(files, "down.obj", "a/b/me"), Path("models/down.obj"));
    EXPECT_EQ(find_nearby(files, "course\\one.obj", "a/b/me"), Path("../ONE.obj"));
    EXPECT_EQ(find_nearby(files, "two.obj", "a/b/me"), Path("../../two.obj"));
    EXPECT_EQ(find_nearby(files, "far.obj", "a/b/me"), std::nullopt);
    EXPECT_EQ(find_nearby(files, "yours.obj", "a/b/me"), std::nullopt);
}

TEST(FilesInMemory, RefuseAFolderAMissingFileAndAFilePastItsLimit) {
    MemoryFiles files;
    files.write("in/a", "12345");
    EXPECT_THAT(read_file(files, "in/", 100).error(), HasSubstr("is a folder"));
    EXPECT_THAT(read_file(files, "in/b", 100).error(), HasSubstr("no such file"));
    EXPECT_THAT(read_file(files, "in/a", 4).error(), HasSubstr("larger than the limit"));
    EXPECT_EQ(*read_file(files, "/../in/./a", 5), "12345");
    EXPECT_FALSE(files.list("in/a"));
}

TEST(FilesInMemory, HaveAFolderWhileAFileIsInIt) {
    MemoryFiles files;
    for (const char* name : {"a/b/c", "a/b.txt", "a b", "a/b/d/e"})
        files.write(name, "");
    EXPECT_THAT(listing(files, ""), ElementsAre("a/", "a b"));
    EXPECT_THAT(listing(files, "a"), ElementsAre("b/", "b.txt"));
    files.remove("a/b/d/e");
    EXPECT_THAT(listing(files, "a/b"), ElementsAre("c"));
    files.write("a/b", "");
    files.write("a/b.txt/f", "");
    EXPECT_THAT(listing(files, "a"), ElementsAre("b", "b.txt/"));
    EXPECT_FALSE(files.stamp("a/b/c").exists);
    files.remove("a");
    EXPECT_THAT(listing(files, "/"), ElementsAre("a b"));
}

TEST(FilesInMemory, ChangeTheirStampsAsADiskDoes) {
    MemoryFiles files;
    files.write("in/a", "one");
    const FileStamp file = files.stamp("in/a");
    const FileStamp folder = files.stamp("in");
    files.write("in/a", "two");
    EXPECT_NE(files.stamp("in/a"), file);
    EXPECT_EQ(files.stamp("in"), folder);
    files.write("in/deeper/b", "");
    const FileStamp fuller = files.stamp("in");
    EXPECT_NE(fuller, folder);
    files.remove("in/deeper/b");
    EXPECT_NE(files.stamp("in"), fuller);
}

TEST(FilesInMemory, KeepTheBytesOfAnOpenFile) {
    MemoryFiles files;
    files.write("a", "earlier");
    const auto file = files.open("a");
    files.remove("a");
    std::string text;
    *file->stream >> text;
    EXPECT_EQ(text, "earlier");
}

} // namespace
} // namespace glibview::test
