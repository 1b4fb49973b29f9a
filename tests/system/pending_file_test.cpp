#include "system/pending_file.hpp"

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(PendingFile, ReplacesNothingUntilItIsCommitted) {
    const ScratchFolder folder;
    const Path path = folder.write("a.png", "earlier");
    {
        auto abandoned = PendingFile::create(path);
        ASSERT_TRUE(abandoned->write("half"));
        EXPECT_EQ(folder.read("a.png"), "earlier");
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    ASSERT_TRUE(write_file_atomically(path, "later"));
    EXPECT_EQ(folder.read("a.png"), "later");
}

TEST(PendingFile, LeavesAReadOnlyFileAlone) {
    const ScratchFolder folder;
    const Path path = folder.write("a.glib", "earlier");
    fs::permissions(path, fs::perms::owner_read);
    EXPECT_THAT(write_file_atomically(path, "later").error(), HasSubstr("read-only"));
    EXPECT_EQ(folder.read("a.glib"), "earlier");
}

} // namespace
} // namespace glibview::test
