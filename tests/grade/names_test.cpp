#include "grade/download/names.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace glibview::test::names {
namespace {

std::string parsed(std::string_view name, bool is_folder = false) {
    const auto named = parse_platform_name(name, is_folder);
    return named ? fmt::format("{}|{}|{}|{}", named->student.name, named->student.id,
                               named->is_late ? "late" : "", named->own_name)
                 : "none";
}

TEST(PlatformNames, OfCanvas) {
    EXPECT_EQ(parsed("doejane_LATE_123456_7890123_oval-1.frag"), "doejane|123456|late|oval-1.frag");
    EXPECT_EQ(parsed("o'neil-lee_zoë_7_8_my 2_3_a.glib"), "o'neil-lee_zoë|7||my 2_3_a.glib");
    EXPECT_EQ(parsed("team_1_4455_66778_a.zip"), "team_1|4455||a.zip");
    EXPECT_EQ(parsed("doejane_LATE_123456_text.html"), "doejane|123456|late|text.html");
    for (const char* name : {"oval.glib", "project_1_oval.glib", "_1_2_a.glib", "a_1_2_"})
        EXPECT_EQ(parsed(name), "none") << name;
    EXPECT_EQ(parsed("doejane_123456_7890123_oval", true), "none");
}

TEST(PlatformNames, OfMoodleAndGradescope) {
    EXPECT_EQ(parsed("Jane Doe_42_assignsubmission_file", true), "Jane Doe|42||");
    EXPECT_EQ(parsed("Jane Doe_42_assignsubmission_onlinetext_", true), "Jane Doe|42||");
    EXPECT_EQ(parsed("Jane Doe_42_assignsubmission_file_my_oval.glib"), "Jane Doe|42||my_oval.glib");
    EXPECT_EQ(parsed("submission_991", true), "submission_991|991||");
    EXPECT_EQ(parsed("submission_metadata.yml"), "none");
}

TEST(PlatformNames, OnlyASmallNumberCountsUploads) {
    EXPECT_EQ(parse_repeat("pass-1-12.frag").first_name, "pass-1.frag");
    EXPECT_EQ(parse_repeat("pass-1-12.frag").count, 12);
    EXPECT_EQ(parse_repeat("a-3f1c2a9e-0b7d-4c55-9a10-77e2c4d1b6f0.frag").first_name, "a.frag");
    for (const char* name : {"wood-512.bmp", "hw-01.zip", "-1.glib", "a-1b.frag"})
        EXPECT_EQ(parse_repeat(name).first_name, name);
}

TEST(GradescopeRoster, HasEachMemberOfAGroupAndNoEarlierAttempt) {
    const auto roster = parse_gradescope_roster("---\r\n"
                                                "submission_1:\r\n"
                                                "  :submitters:\r\n"
                                                "  - :name: 'Pat O''Neil: Jr'\r\n"
                                                "    :sid: '007'\r\n"
                                                "  - :name: \"Zo\\xEB\"\r\n"
                                                "    :sid: \r\n"
                                                "  :history:\r\n"
                                                "  - :submitters:\r\n"
                                                "    - :name: Earlier\r\n");
    const std::vector<Student>& group = roster.at("submission_1");
    ASSERT_EQ(group.size(), 2);
    EXPECT_EQ(group[0].name + group[0].id, "Pat O'Neil: Jr007");
    EXPECT_EQ(group[1].name + group[1].id, "Zoë");
}

} // namespace
} // namespace glibview::test::names
