#include "system/change_waiter.hpp"

#include "support/scratch_folder.hpp"
#include "system/disk.hpp"
#include "system/pending_file.hpp"

#include <gtest/gtest.h>

#include <future>

namespace glibview::test {
namespace {

/// Whether a wait on `watched` ends once `change` has been made.
bool wakes_after(const Path& watched, const std::function<void()>& change,
                 std::chrono::milliseconds poll_period = std::chrono::hours(1)) {
    system::ChangeWaiter waiter(poll_period);
    const std::map<Path, FileStamp> stamps{{watched, system::disk().stamp(watched)}};
    auto woke = std::async(std::launch::async, [&] { return waiter.wait(stamps); });
    EXPECT_EQ(woke.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
    change();
    if (woke.wait_for(std::chrono::seconds(60)) == std::future_status::timeout)
        waiter.interrupt();
    return woke.get();
}

TEST(ChangeWaiter, WakesByEventsForEveryKindOfSave) {
    const test::ScratchFolder folder;
    const Path file = folder / "a.frag";
    EXPECT_TRUE(wakes_after(file, [&] { folder.write("a.frag", "made"); }));
    EXPECT_TRUE(wakes_after(file, [&] { folder.write("a.frag", "rewritten"); }));
    EXPECT_TRUE(wakes_after(file, [&] { EXPECT_TRUE(system::write_file_atomically(file, "by rename")); }));
    EXPECT_TRUE(wakes_after(file, [&] { std::filesystem::remove(file); }));
    EXPECT_TRUE(wakes_after(folder.path(), [&] { folder.write("sought.frag", ""); }));
}

#ifndef _WIN32 // Where links need a privilege.
TEST(ChangeWaiter, FollowsALinkIntoAnotherFolder) {
    const test::ScratchFolder folder;
    std::filesystem::create_symlink(folder.write("shared/a.frag", ""), folder / "a.frag");
    EXPECT_TRUE(wakes_after(folder / "a.frag", [&] { folder.write("shared/a.frag", "new"); }));
}
#endif

TEST(ChangeWaiter, PollingFindsAChangeThatSendsNoEvent) {
    const test::ScratchFolder folder;
    const auto make_deep = [&] {
        folder.write("x/y/other", "");
        std::this_thread::sleep_for(std::chrono::milliseconds(20)); // Lets the event for "x" go by.
        folder.write("x/y/a.frag", "");
    };
    EXPECT_TRUE(wakes_after(folder / "x/y/a.frag", make_deep, std::chrono::milliseconds(100)));
}

TEST(ChangeWaiter, AChangeOrAnInterruptionBeforeTheWaitCounts) {
    const test::ScratchFolder folder;
    system::ChangeWaiter waiter(std::chrono::hours(1));
    const Path file = folder.write("a.frag", "");
    const std::map<Path, FileStamp> stamps{{file, system::disk().stamp(file)}};
    folder.write("unrelated.txt", "");
    waiter.interrupt();
    EXPECT_FALSE(waiter.wait(stamps));
    folder.write("a.frag", "new");
    EXPECT_TRUE(waiter.wait(stamps));
}

} // namespace
} // namespace glibview::test
