#include "archive/zip.hpp"

#include "archive/zip_buffer.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"

#include <gmock/gmock.h>
#include <minizip/zip.h>

namespace glibview {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

using Entries = std::vector<std::pair<std::string, std::string>>;

/// With the names as they are, and no flag for their encoding.
std::string foreign_zip(const Entries& entries) {
    ZipBuffer buffer;
    zlib_filefunc64_def functions = buffer.functions();
    zipFile archive = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
    for (const auto& [name, bytes] : entries) {
        zipOpenNewFileInZip(archive, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
        zipWriteInFileInZip(archive, bytes.data(), static_cast<unsigned>(bytes.size()));
        zipCloseFileInZip(archive);
    }
    zipClose(archive, nullptr);
    return buffer.output;
}

Entries unpacked(std::string_view zip) {
    const auto files = read_zip(zip);
    if (!files)
        return {{"failure", files.error()}};
    Entries entries;
    for (const std::string& name : zip_names(**files))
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
    const std::string zip = *write_zip(files);
    EXPECT_EQ(unpacked(zip), entries);
    EXPECT_LT(zip.size(), 5000);
    EXPECT_EQ(*write_zip(files), zip);
}

TEST(Zip, MayBeEmpty) {
    EXPECT_THAT(unpacked(*write_zip(MemoryFiles())), IsEmpty());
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

TEST(Zip, NoNameLeadsOutOfIt) {
    EXPECT_THAT(unpacked(foreign_zip({{"/a", "1"}, {"./x/../b", "2"}})),
                ElementsAre(Pair("a", "1"), Pair("b", "2")));
    EXPECT_THAT(unpacked(foreign_zip({{"x\\..\\..\\a", "1"}})), fails_with("leads out of it"));
}

TEST(Zip, SaysWhatItCannotUnpack) {
    EXPECT_THAT(unpacked(with_field(6, "\1")), fails_with("password"));
    EXPECT_THAT(unpacked(with_field(8, "\x09")), fails_with("'a.glib' in it is packed by an unusual method"));
    EXPECT_THAT(unpacked(with_field(14, "oops")), fails_with("'a.glib' in it is damaged"));
    EXPECT_THAT(unpacked("Sphere"), fails_with("is no zip"));
}

TEST(Zip, HasLimits) {
    EXPECT_THAT(unpacked(with_field(22, "\1\1\1\x7F")), fails_with("limit of 1024 MB"));
    EXPECT_THAT(unpacked(foreign_zip({{std::string(limits::zip_name_bytes + 1, 'a'), ""}})),
                fails_with("limit of 1024 bytes"));
    EXPECT_THAT(unpacked(foreign_zip(Entries(limits::zip_entries + 1, {"a", ""}))),
                fails_with("limit of 20000 files"));

    MemoryFiles files;
    files.write(std::string(limits::zip_name_bytes + 1, 'a'), "");
    EXPECT_FALSE(write_zip(files));
}

TEST(Zip, NoTruncationOrChangedByteSpoilsAFileUnnoticed) {
    MemoryFiles files;
    const std::string text = "Sphere Sphere Sphere Teapot";
    files.write("a.glib", text);
    const std::string zip = *write_zip(files);
    for (std::size_t at = 0; at < zip.size(); ++at) {
        // Its last few bytes only say that it has no comment.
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
