#include "system/batch_file.hpp"

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(BatchFile, IsFoundOnThePathUnlessAProgramComesFirst) {
    const ScratchFolder folder;
    folder.write("bin/code", "");
    const Path code = folder.write("bin/code.cmd", "");
    folder.write("other/code.exe", "");
    const std::string bin = to_utf8(folder / "bin");
    const std::string other = to_utf8(folder / "other");
    EXPECT_EQ(system::find_batch_file("code", "nowhere;;\"" + bin + "\";" + other), code);
    EXPECT_EQ(system::find_batch_file("code.cmd", other + ";" + bin), code);
    EXPECT_EQ(system::find_batch_file(bin + "/code", ""), code);
    EXPECT_EQ(system::find_batch_file("code", other + ";" + bin), std::nullopt);
    EXPECT_EQ(system::find_batch_file("kate", bin), std::nullopt);
}

TEST(BatchFile, EachArgumentIsQuotedForCmd) {
    const auto run =
        system::batch_file_spec("cmd.exe", "code.cmd", {{"code", "a&calc ^!.frag", "", R"(C:\)"}});
    ASSERT_TRUE(run);
    EXPECT_THAT(run->arguments, testing::ElementsAre("cmd.exe", "/d", "/v:off", "/s", "/c",
                                                     R"(""code.cmd" "a&calc ^!.frag" "" "C:\\"")"));
}

TEST(BatchFile, AnArgumentThatQuotesCannotContainIsRefused) {
    for (const char* argument : {"a\"&calc", "a\ncalc", "%PATH%.frag"})
        EXPECT_FALSE(system::batch_file_spec("cmd.exe", "code.cmd", {{"code", argument}})) << argument;
}

} // namespace
} // namespace glibview::test
