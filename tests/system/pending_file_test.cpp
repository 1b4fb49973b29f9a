#include "system/pending_file.hpp"

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#ifndef _WIN32
#include <sys/resource.h>

#include <csignal>
#endif

namespace glibview::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(PendingFile, ReplacesNothingUntilItIsCommitted) {
    const ScratchFolder folder;
    const Path path = folder.write("a.png", "earlier");
    {
        auto abandoned = system::PendingFile::create(path);
        ASSERT_TRUE(abandoned->write("half"));
        EXPECT_EQ(folder.read("a.png"), "earlier");
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    ASSERT_TRUE(system::write_file_atomically(path, "later"));
    EXPECT_EQ(folder.read("a.png"), "later");
}

TEST(PendingFile, LeavesAReadOnlyFileAlone) {
    const ScratchFolder folder;
    const Path path = folder.write("a.glib", "earlier");
    fs::permissions(path, fs::perms::owner_read);
    EXPECT_THAT(system::write_file_atomically(path, "later").error(), HasSubstr("read-only"));
    EXPECT_EQ(folder.read("a.glib"), "earlier");
}

TEST(RewriteFile, MakesOrReplacesAnOrdinaryFile) {
    const ScratchFolder folder;
    for (const char* text : {"first", "2nd"}) {
        ASSERT_TRUE(system::rewrite_file(folder / "a.glib", text));
        EXPECT_EQ(folder.read("a.glib"), text);
    }
}

TEST(RewriteFile, KeepsHardLinks) {
    const ScratchFolder folder;
    const Path path = folder.write("a.glib", "earlier");
    fs::create_hard_link(path, folder / "b.glib");
    for (const char* text : {"a good deal\nlonger", "short", "equal", ""}) {
        ASSERT_TRUE(system::rewrite_file(path, text));
        EXPECT_EQ(folder.read("b.glib"), text);
    }
    EXPECT_EQ(fs::hard_link_count(path), 2U);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);

    fs::permissions(path, fs::perms::owner_read);
    EXPECT_THAT(system::rewrite_file(path, "later").error(), HasSubstr("read-only"));
}

#ifndef _WIN32
TEST(RewriteFile, WithNoRoomLeavesALinkedFileAsItWas) {
    const ScratchFolder folder;
    const Path path = folder.write("a.glib", "earlier");
    fs::create_hard_link(path, folder / "b.glib");

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{10, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Status saved = system::rewrite_file(path, "more than ten bytes");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(saved.error(), HasSubstr("cannot write"));
    EXPECT_EQ(folder.read("a.glib"), "earlier");
    EXPECT_EQ(fs::hard_link_count(path), 2U);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}
#endif

} // namespace
} // namespace glibview::test
