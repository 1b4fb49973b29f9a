#include "system/disk.hpp"

#include "base/find_file.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Disk, RefusesAFolderAndAFilePastItsLimit) {
    const ScratchFolder folder;
    EXPECT_THAT(read_file(system::disk(), folder.path(), 100).error(), HasSubstr("is a folder"));
    EXPECT_THAT(read_file(system::disk(), folder.write("a", "12345"), 4).error(),
                HasSubstr("larger than the limit"));
    EXPECT_EQ(*read_file(system::disk(), folder / "a", 5), "12345");
}

TEST(Disk, IsSearchedAsWindowsWouldAndNamedInFull) {
    const ScratchFolder folder;
    const Path cow = folder.write("Models/Cow.OBJ", "");
    folder.write("scene/a.glib", "");
    EXPECT_TRUE(
        fs::equivalent(*find_file(system::disk(), "..\\models\\cow.obj", folder / "scene").found, cow));
    EXPECT_EQ(find_nearby(system::disk(), "Cow.OBJ", folder.path()), Path("Models") / "Cow.OBJ");
    EXPECT_EQ(find_file(system::disk(), "pig.obj", folder / "scene/..").not_found_message,
              "cannot find 'pig.obj' in '" + to_utf8(fs::canonical(folder.path())) + "'");
}

TEST(FileStamp, IsUnsettledOnlyWhileAWholeSecondIsRecent) {
    const ScratchFolder folder;
    const Path path = folder.write("a", "");
    const auto whole_second = std::chrono::floor<std::chrono::seconds>(fs::last_write_time(path));
    fs::last_write_time(path, whole_second + std::chrono::seconds(2));
    EXPECT_TRUE(system::disk().stamp(path).is_racy);
    fs::last_write_time(path, whole_second - std::chrono::minutes(1));
    EXPECT_FALSE(system::disk().stamp(path).is_racy);
}

} // namespace
} // namespace glibview::test
