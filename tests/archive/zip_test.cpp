#include "archive/zip.hpp"

#include "archive/zip_reader.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"
#include "support/scratch_folder.hpp"
#include "zip_by_hand.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

namespace glibview {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

Entries unpacked(std::string_view zip) {
    const auto files = archive::read_zip(zip);
    if (!files)
        return {{"failure", files.error()}};
    Entries entries;
    for (const std::string& name : archive::zip_names(**files))
        entries.emplace_back(name, *read_file(**files, to_path(name), limits::zip_bytes));
    return entries;
}

auto fails_with(const char* words) {
    return ElementsAre(Pair("failure", HasSubstr(words)));
}

/// A zip of one file, with a field changed both before the file and in the directory.
std::string with_field(std::size_t offset, std::string_view bytes) {
    std::string zip = foreign_zip({{"a.glib", "Sphere"}});
    zip.replace(zip.find("PK\1\2") + offset + 2, bytes.size(), bytes);
    return zip.replace(offset, bytes.size(), bytes);
}

TEST(Zip, GivesBackWhatWasPutIn) {
    const Entries entries{
        {"a.glib", "Sphere"}, {"empty", ""}, {"thé/宿題/b.bmp", std::string(1'000'000, '\0') + "end"}};
    MemoryFiles files;
    for (const auto& [name, bytes] : entries)
        files.write(to_path(name), bytes);
    const std::string zip = *archive::write_zip(files);
    EXPECT_EQ(unpacked(zip), entries);
    EXPECT_LT(zip.size(), 5000);
    EXPECT_EQ(*archive::write_zip(files), zip);
}

TEST(Zip, MayBeEmpty) {
    EXPECT_THAT(unpacked(*archive::write_zip(MemoryFiles())), IsEmpty());
}

TEST(Zip, IsReadAsWindowsMakesIt) {
    EXPECT_THAT(
        unpacked(foreign_zip({{"p1\\", ""},
                              {"p1\\shaders\\a.frag", "1"},
                              {"p1\\caf\x82 gr\x94\xE1\x65.glib", "2"},
                              {"C:\\b.vert", "3"}})),
        ElementsAre(Pair("b.vert", "3"), Pair("p1/café größe.glib", "2"), Pair("p1/shaders/a.frag", "1")));
}

TEST(Zip, IsReadAsMacOsMakesIt) {
    EXPECT_THAT(unpacked(foreign_zip({{"p1/", ""},
                                      {"p1/宿題.glib", "1"},
                                      {"p1/.DS_Store", "x"},
                                      {"p1/._a.frag", "x"},
                                      {"__MACOSX/", ""},
                                      {"__MACOSX/p1/._宿題.glib", "x"}})),
                ElementsAre(Pair("p1/宿題.glib", "1")));
}

TEST(Zip, IsReadWithAnyOfItsNumbersInZip64) {
    const Entries entries{{"a.glib", "Sphere"}, {"b.frag", "void main() {}"}};
    for (const bool sizes : {false, true}) {
        for (const bool offsets : {false, true})
            EXPECT_EQ(unpacked(foreign_zip(entries,
                                           {.long_sizes = sizes, .long_offsets = offsets, .long_end = true})),
                      entries);
    }
}

TEST(Zip, IsReadAsOneDriveMakesIt) {
    EXPECT_THAT(unpacked(foreign_zip({{"a", "1"}}, {.long_end = true, .disks = 0})),
                ElementsAre(Pair("a", "1")));
    EXPECT_THAT(unpacked(foreign_zip({{"a", "1"}}, {.long_end = true, .disks = 2})), fails_with("damaged"));
}

TEST(Zip, IsReadPastTwoAndFourGigabytes) {
    const test::ScratchFolder folder;
    for (const std::uint64_t gigabytes : {3, 5}) {
        // The file starts with a hole, which takes no room on the disk.
        const ZipLayout layout{
            .long_offsets = gigabytes > 4, .long_end = gigabytes > 4, .start = gigabytes << 30U};
        const Path file = folder.path() / "class.zip";
        std::ofstream(file, std::ios::binary).seekp(static_cast<std::streamoff>(layout.start))
            << foreign_zip({{"a", "first"}, {"b", "last"}}, layout);
        auto reader = archive::ZipReader::open(std::make_unique<std::ifstream>(file, std::ios::binary));
        ASSERT_TRUE(reader) << gigabytes;
        const auto directory = reader->list(2);
        ASSERT_TRUE(directory) << gigabytes;
        const auto bytes = reader->unpack(directory->entries.at(1).place);
        EXPECT_EQ(bytes ? *bytes : bytes.error(), "last");
    }
}

TEST(Zip, MayHaveMoreEntriesThanItsOldCountHolds) {
    Entries entries(65'537, {"a", ""});
    entries.back() = {"z", "last"};
    for (const bool is_zip64 : {true, false}) {
        auto reader = archive::ZipReader::open(
            std::make_unique<std::istringstream>(foreign_zip(entries, {.long_end = is_zip64})));
        ASSERT_TRUE(reader);
        const auto directory = reader->list(entries.size());
        ASSERT_TRUE(directory);
        ASSERT_EQ(directory->entries.size(), entries.size());
        const auto bytes = reader->unpack(directory->entries.back().place);
        EXPECT_EQ(bytes ? *bytes : bytes.error(), "last");
    }
}

TEST(Zip, NeverDropsAnEntryWithoutAnError) {
    std::string zip = foreign_zip({{"a", "1"}, {"b", "2"}});
    zip[zip.rfind("PK\1\2")] = 'Q';
    EXPECT_THAT(unpacked(zip), fails_with("damaged"));
}

TEST(Zip, RefusesPathTraversal) {
    EXPECT_THAT(unpacked(foreign_zip({{"/a", "1"}, {"./x/../b", "2"}})),
                ElementsAre(Pair("a", "1"), Pair("b", "2")));
    EXPECT_THAT(unpacked(foreign_zip({{"x\\..\\..\\a", "1"}})), fails_with("leads out of it"));
}

TEST(Zip, SaysWhatItCannotUnpack) {
    EXPECT_THAT(unpacked(with_field(6, "\1")), fails_with("password"));
    EXPECT_THAT(unpacked(with_field(8, "\x09")), fails_with("'a.glib' in it is packed by an unusual method"));
    EXPECT_THAT(unpacked(with_field(14, "oops")), fails_with("'a.glib' in it is damaged"));
    EXPECT_THAT(unpacked("Sphere"), fails_with("is not a zip"));
}

TEST(Zip, HasLimits) {
    EXPECT_THAT(unpacked(with_field(22, "\1\1\1\x7F")), fails_with("limit of 1024 MB"));
    EXPECT_THAT(unpacked(foreign_zip({{std::string(limits::zip_name_bytes + 1, 'a'), ""}})),
                fails_with("limit of 1024 bytes"));
    EXPECT_THAT(unpacked(foreign_zip(Entries(limits::zip_entries + 1, {"a", ""}))),
                fails_with("limit of 20000 files"));

    MemoryFiles files;
    files.write(std::string(limits::zip_name_bytes + 1, 'a'), "");
    EXPECT_FALSE(archive::write_zip(files));
}

TEST(Zip, DetectsEveryTruncationOrChangedByteThatCorruptsAFile) {
    MemoryFiles files;
    const std::string text = "Sphere Sphere Sphere Teapot";
    files.write("a.glib", text);
    const std::string zip = *archive::write_zip(files);
    for (std::size_t at = 0; at < zip.size(); ++at) {
        // A zip's last few bytes only say that it has no comment.
        EXPECT_THAT(unpacked(zip.substr(0, at)),
                    testing::AnyOf(fails_with("damaged"), ElementsAre(Pair("a.glib", text))))
            << at;
        std::string changed = zip;
        changed[at] = static_cast<char>(~changed[at]);
        for (const auto& [name, bytes] : unpacked(changed))
            EXPECT_TRUE(name == "failure" || bytes == text) << at;
    }
}

} // namespace
} // namespace glibview
