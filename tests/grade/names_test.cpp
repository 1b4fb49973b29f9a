#include "grade/download/platforms.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace glibview::test::names {
namespace {

std::string parsed(std::string_view name, bool is_folder = false) {
    const auto named = grade::parse_platform_name(name, is_folder);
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

TEST(PlatformNames, OfCanvasWhenAnonymousOrAQuiz) {
    EXPECT_EQ(parsed("LATE_anon_Zz12k_5007_1_2_a.glib"), "anon_Zz12k|Zz12k|late|1_2_a.glib");
    EXPECT_EQ(parsed("anon_12345_link.html"), "anon_12345|12345||link.html");
    EXPECT_EQ(parsed("doe_jane123456_question_5551_7890120_a.glib"), "doe_jane|123456||a.glib");
    EXPECT_EQ(parsed("doe_123_456_hw1_question_2_3_a.glib"), "doe|123||hw1_question_2_3_a.glib");
}

TEST(PlatformNames, ADateIsNoId) {
    for (const char* name : {"grades_2026_01_15.csv", "notes_2026_10_15_30.txt", "rubric_2026_01_final.pdf"})
        EXPECT_EQ(parsed(name), "none") << name;
    EXPECT_EQ(parsed("doe_2026_10_a.glib"), "doe|2026||a.glib");
}

TEST(PlatformNames, OfBrightspace) {
    EXPECT_EQ(parsed("397063-2557369 - Jane Doe-Roe - Sep 24, 2026 926 PM", true), "Jane Doe-Roe|397063||");
    EXPECT_EQ(parsed("1-2 - Jane Doe - Mar 29, 2018 1205 PM - JDoe - Work 2018.zip"),
              "Jane Doe|1||JDoe - Work 2018.zip");
    EXPECT_EQ(parsed("1-2 - N0123456 - Jane Doe- 24 September 2026 2126 - a.glib"),
              "N0123456 - Jane Doe|1||a.glib");
}

TEST(PlatformNames, TimesOfAttemptsSortInOrder) {
    EXPECT_EQ(grade::sortable_time("Sep 24, 2026 926 PM"), "2026-09-24 21:26:00");
    EXPECT_EQ(grade::sortable_time("Oct 1, 2026 1205 AM"), "2026-10-01 00:05:00");
    EXPECT_EQ(grade::sortable_time("October 1, 2026 12_05\u202Fp.m."), "2026-10-01 12:05:00");
    EXPECT_EQ(grade::sortable_time("3 juillet 2026 21 h 26"), "2026-07-03 21:26:00");
    EXPECT_EQ(grade::sortable_time("24 September, 2026 2126"), "2026-09-24 21:26:00");
    EXPECT_EQ(grade::sortable_time("2026-01-15-23-10-05"), "2026-01-15 23:10:05");
    EXPECT_EQ(grade::sortable_time("24 syyskuuta 2026 2126"), std::nullopt);
}

TEST(PlatformNames, OfMoodleAndGradescope) {
    EXPECT_EQ(parsed("Default group_assignsubmission_file", true), "Default group|||");
    EXPECT_EQ(parsed("Default group_assignsubmission_file_a_1_2_b.glib"), "Default group|||a_1_2_b.glib");
    EXPECT_EQ(parsed("Group 3_17_assignsubmission_file", true), "Group 3|17||");
    EXPECT_EQ(parsed("Jane Doe_42_assignsubmission_file", true), "Jane Doe|42||");
    EXPECT_EQ(parsed("Jane Doe_42_assignsubmission_onlinetext_", true), "Jane Doe|42||");
    EXPECT_EQ(parsed("Jane Doe_42_assignsubmission_file_my_oval.glib"), "Jane Doe|42||my_oval.glib");
    EXPECT_EQ(parsed("submission_991", true), "submission_991|991||");
    EXPECT_EQ(parsed("submission_metadata.yml"), "none");
}

TEST(PlatformNames, OnlyASmallNumberCountsUploads) {
    EXPECT_EQ(grade::parse_upload_name("pass-1-12.frag").original_name, "pass-1.frag");
    EXPECT_EQ(grade::parse_upload_name("pass-1-12.frag").repeat_number, 12);
    EXPECT_EQ(grade::parse_upload_name("a-3f1c2a9e-0b7d-4c55-9a10-77e2c4d1b6f0.frag").original_name,
              "a.frag");
    EXPECT_EQ(grade::parse_upload_name("oval-1.frag.glsl").original_name, "oval.frag.glsl");
    for (const char* name : {"wood-512.bmp", "hw-01.zip", "-1.glib", "a-1b.frag"})
        EXPECT_EQ(grade::parse_upload_name(name).original_name, name);
}

TEST(GradescopeRoster, HasEachMemberOfAGroupAndNoEarlierAttempt) {
    const auto roster = grade::parse_gradescope_roster("---\r\n"
                                                       "submission_1:\r\n"
                                                       "  :submitters:\r\n"
                                                       "  - :name: 'Pat O''Neil: Jr'\r\n"
                                                       "    :sid: '007'\r\n"
                                                       "  - :name: \"Zo\\xEB\"\r\n"
                                                       "    :sid: \r\n"
                                                       "  :history:\r\n"
                                                       "  - :submitters:\r\n"
                                                       "    - :name: Earlier\r\n");
    const std::vector<grade::Student>& group = roster->at("submission_1");
    ASSERT_EQ(group.size(), 2);
    EXPECT_EQ(group[0].name + group[0].id, "Pat O'Neil: Jr007");
    EXPECT_EQ(group[1].name + group[1].id, "Zoë");
}

TEST(GradescopeRoster, ReadsEachWayThatRubyWritesAName) {
    const auto roster = grade::parse_gradescope_roster("\xEF\xBB\xBF---\n"
                                                       "submission_1:\n"
                                                       "  :submitters: &group\n"
                                                       "  - :name: !binary |-\n"
                                                       "      Wm/Dqw==\n"
                                                       "    :sid: 007\n"
                                                       "  - :name: Maria de los\n"
                                                       "      Angeles\n"
                                                       "  - :name: \"\\U00020BB7 \\\"Jo\\\"\"\n"
                                                       "  - :name: !binary Zoë\n"
                                                       "submission_2:\n"
                                                       "  :submitters: *group\n"
                                                       "submission_3:\n"
                                                       "  :score: 0.0\n");
    ASSERT_TRUE(roster) << roster.error();
    std::string names;
    for (const grade::Student& student : roster->at("submission_2"))
        names += student.name + "|" + student.id + ";";
    EXPECT_EQ(names, "Zoë|007;Maria de los Angeles|;𠮷 \"Jo\"|;|;");
    EXPECT_FALSE(roster->contains("submission_3"));
}

TEST(GradescopeRoster, ADamagedFileIsAFailure) {
    for (const char* text : {"submission_1:\n  :submitters: [a\n", "- a\n- b\n", "submission_1: 3\n"})
        EXPECT_FALSE(grade::parse_gradescope_roster(text)) << text;
    EXPECT_TRUE(grade::parse_gradescope_roster("")->empty());
}

} // namespace
} // namespace glibview::test::names
