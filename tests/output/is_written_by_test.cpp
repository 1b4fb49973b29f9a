#include "output/numbered_name.hpp"

#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

namespace glibview::test {
namespace {

TEST(WouldOverwrite, KnowsAFileByAnySpelling) {
    const ScratchFolder folder;
    const Path texture = folder.write("art/a.png", "");
    EXPECT_TRUE(output::would_overwrite(folder / "art/../art/./a.png", texture));
    EXPECT_FALSE(output::would_overwrite(folder.write("a.png", ""), texture));
    EXPECT_FALSE(output::would_overwrite(folder / "new.mp4", texture));
    EXPECT_FALSE(output::would_overwrite(folder / "absent/%d.png", texture));
}

TEST(WouldOverwrite, ASequenceWritesOnlyItsOwnNumbers) {
    const ScratchFolder folder;
    for (const char* name : {"f-0001.png", "f-12345.png"})
        EXPECT_TRUE(output::would_overwrite(folder / "f-%04d.png", folder.write(name, ""))) << name;
    for (const char* name :
         {"f-0000.png", "f-1.png", "f-00001.png", "g-0001.png", "f-0001.bmp", "f-.png", "f-%04d.png", "f"})
        EXPECT_FALSE(output::would_overwrite(folder / "f-%04d.png", folder.write(name, ""))) << name;
    EXPECT_TRUE(output::would_overwrite(folder / "%d0.png", folder.write("70.png", "")));
}

#ifndef _WIN32
TEST(WouldOverwrite, SeesThroughLinks) {
    const ScratchFolder folder;
    const Path texture = folder.write("art/a.png", "");
    std::filesystem::create_symlink(texture, folder / "soft-2.png");
    std::filesystem::create_hard_link(texture, folder / "hard-3.png");
    std::filesystem::create_directory_symlink(folder / "art", folder / "linked");
    for (const char* name : {"soft-2.png", "soft-%d.png", "hard-3.png", "hard-%d.png", "linked/a.png"})
        EXPECT_TRUE(output::would_overwrite(folder / name, texture)) << name;
    EXPECT_TRUE(output::would_overwrite(texture, folder / "soft-2.png"));
}
#endif

} // namespace
} // namespace glibview::test
