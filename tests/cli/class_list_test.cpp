#include "cli/class_fixture.hpp"

namespace glibview::test::class_lists {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Who is in a class, and which of their files are checked.
class ClassList : public Class {
protected:
    inline static const std::string ball = camera + "Sphere\n";
    inline static const std::string misspelt = camera + "Sphre\n";

    static std::string project(const std::string& shader, const std::string& inside = "") {
        return zip_of({{inside + "a.glib", scene}, {inside + "oval.frag", shader}});
    }

    static std::string naming(const std::string& shader) {
        return camera + "Fragment \"" + shader + "\"\nProgram P\nSphere\n";
    }

    /// The rows that the files give, which must be the same in a folder and in a zip.
    std::vector<std::string> rows_of(const Contents& files, std::vector<std::string> options = {}) {
        std::filesystem::remove_all(folder / "all");
        write_all("all", files);
        folder.write("all.zip", zip_of(files));
        options.emplace_back("all");
        const std::vector<std::string> unzipped = check(options);
        options.back() = "all.zip";
        std::vector<std::string> rows = check(options);
        EXPECT_EQ(rows, unzipped);
        return rows;
    }

    std::string files_of_no_student() const {
        const nlohmann::json output = nlohmann::json::parse(ran.output);
        std::string names;
        for (const auto& note : output.at("diagnostics"))
            names += to_utf8(to_path(note.at("file").get<std::string>()).filename()) + " ";
        return names;
    }
};

TEST_F(ClassList, EveryNumberedSceneAndZipOfCanvasIsChecked) {
    EXPECT_THAT(rows_of({{"a_101_1_part-1.glib", naming("one.frag")},
                         {"a_101_2_part-2.glib", scene},
                         {"a_101_3_one.frag", broken},
                         {"a_101_4_oval.frag", sound},
                         {"b_102_5_project-1.zip", project(broken)},
                         {"b_102_6_project-2.zip", project(sound)},
                         {"c_103_7_a.glib", misspelt},
                         {"c_103_8_a.glib", ball},
                         {"d_104_9_a.glib", misspelt},
                         {"d_104_10_a-2.glib", ball}}),
                ElementsAre("a 101 error", "b 102 error", "c 103 error", "d 104 error"));
    EXPECT_EQ(scenes.size(), 8);
}

TEST_F(ClassList, AShaderGetsBackTheNameThatTheSceneKnowsItBy) {
    EXPECT_THAT(rows_of({{"a_101_1_oval-1.glib", naming("oval.frag.glsl")},
                         {"a_101_2_oval-1.frag.glsl", sound},
                         {"b_102_3_a.glib", scene},
                         {"b_102_4_oval.frag", sound},
                         {"b_102_5_oval-2.frag", broken},
                         {"c_103_6_a.glib", naming("bypass-1.frag") + "Fragment pass.frag\nProgram Q\nBox\n"},
                         {"c_103_7_bypass-1.frag", sound},
                         {"c_103_8_pass-1.frag", sound}}),
                ElementsAre("a 101 ok", "b 102 ok", "c 103 ok"));
    EXPECT_THAT(ran.errors, HasSubstr("oval-2.frag: note: no scene names this file"));
}

TEST_F(ClassList, ANumberThatTheInstructorsSceneNamesIsKept) {
    folder.write("mine/a.glib", naming("pass-1.frag") + "Fragment blur-1.frag\nProgram Q\nBox\n");
    EXPECT_THAT(
        rows_of({{"a_101_1_pass-1.frag", sound}, {"a_101_2_blur-1-1.frag", sound}}, {"--scene=mine/a.glib"}),
        ElementsAre("a 101 ok"));
    EXPECT_THAT(ran.errors, Not(HasSubstr("is run as")));
}

TEST_F(ClassList, OfCanvasWhenAnonymousOrAQuiz) {
    EXPECT_THAT(rows_of({{"anon_aB3xZ_1_a.glib", ball},
                         {"LATE_anon_Zz12k_2_a.glib", misspelt},
                         {"anon_q9Kp2_text.html", ""}}),
                ElementsAre("anon_aB3xZ aB3xZ ok", "anon_q9Kp2 q9Kp2 error", "anon_Zz12k Zz12k error"));
    EXPECT_THAT(csv, HasSubstr("Zz12k,error,yes"));
    EXPECT_THAT(rows_of({{"doe101_question_55_1_a.glib", scene},
                         {"doe101_question_56_2_oval.frag", sound},
                         {"lee102_question_55_3_a.glib", misspelt}}),
                ElementsAre("doe 101 ok", "lee 102 error"));
}

TEST_F(ClassList, OfMoodleInEachForm) {
    EXPECT_THAT(rows_of({{"Participant_7_assignsubmission_file/a.glib", ball},
                         {"Participant_8_assignsubmission_file/a.glib", misspelt},
                         {"Default group_assignsubmission_file/a.glib", ball}}),
                ElementsAre("Default group  ok", "Participant 7 ok", "Participant 8 error"));
    EXPECT_THAT(rows_of({{"Group 1_7_assignsubmission_file_a_100_2_b.glib", ball},
                         {"Default group_assignsubmission_file_a.glib", misspelt}}),
                ElementsAre("Default group  error", "Group 1 7 ok"));
}

TEST_F(ClassList, OfBlackboardTheLatestAttemptCounts) {
    EXPECT_THAT(rows_of({{"Project_1_j_doe_attempt_2026-01-15-23-10-05_old.glib", misspelt},
                         {"Project_1_j_doe_attempt_2026-01-16-01-00-00_a.glib", ball},
                         {"Project_1_j_doe_attempt_2026-01-16-01-00-00.txt",
                          "Name: Jane Doe (j_doe)\r\nAssignment: Project 1\r\n"},
                         {"Project_1_k_doe_attempt_2026-01-15-20-00-00_a.glib", ball},
                         {"Project_1_k_doe_attempt_2026-01-15-21-00-00_a.glib", misspelt},
                         {"Project_1_665421_attempt_2026-01-15-20-00-00.txt", ""}}),
                ElementsAre("665421 665421 error", "Jane Doe j_doe ok", "k_doe k_doe error"));
    EXPECT_THAT(ran.errors, HasSubstr("of 2 attempts, the latest counts: 2026-01-16-01-00-00"));
}

TEST_F(ClassList, OfBrightspaceTheLatestAttemptCountsInFoldersOrFlat) {
    for (const std::string between : {"/", " - "}) {
        const auto name = [&](const std::string& who, const std::string& time, const std::string& file) {
            return fmt::format("{} - {}{}{}", who, time, between, file);
        };
        EXPECT_THAT(rows_of({{name("11-9 - Jane Doe", "Sep 30, 2026 926 PM", "p.zip"), project(broken)},
                             {name("11-9 - Jane Doe", "Oct 1, 2026 1002 AM", "p.zip"), project(sound)},
                             {name("12-9 - Jane Doe", "Sep 24, 2026 1205 AM", "a.glib"), ball},
                             {name("12-9 - Jane Doe", "Sep 24, 2026 105 AM", "a.glib"), misspelt},
                             {name("13-9 - Wei Lee", "Sep 24, 2026 800 PM", "p.zip"), project(broken, "p/")},
                             {name("13-9 - Wei Lee", "Sep 24, 2026 900 PM", "oval.frag"), sound},
                             {name("14-9 - Yi Wu", "24 syyskuuta 2026 2000", "a.glib"), misspelt},
                             {name("14-9 - Yi Wu", "25 syyskuuta 2026 2000", "a.glib"), ball},
                             {"index.html", ""}}),
                    ElementsAre("Jane Doe 11 ok", "Jane Doe 12 error", "Wei Lee 13 ok", "Yi Wu 14 error"));
        EXPECT_EQ(files_of_no_student(), "");
    }
}

TEST_F(ClassList, StrayFilesAreReportedAndChangeNothing) {
    const Contents strays{{"grades_2026_01_15.csv", ""},
                          {"rubric.zip", zip_of({{"rubric.pdf", ""}})},
                          {"solution.frag", sound},
                          {"solution.glib", misspelt}};
    const auto with_strays = [&](Contents files) {
        files.insert(strays.begin(), strays.end());
        return files;
    };
    EXPECT_THAT(rows_of(with_strays({{"amy_101_1_a.glib", scene},
                                     {"amy_101_2_oval.frag", sound},
                                     {"bob_102_3_report.pdf", ""}}),
                        {"--report=r"}),
                ElementsAre("amy 101 ok", "bob 102 error"));
    EXPECT_EQ(files_of_no_student(), "grades_2026_01_15.csv rubric.zip solution.frag solution.glib ");
    EXPECT_THAT(folder.read("r/index.html"), HasSubstr("solution.glib: note: this is in no student"));
    EXPECT_THAT(run_glibview({"check", "all"}, folder.path()).output,
                HasSubstr("2 students: 1 passed, 1 failed"));

    EXPECT_THAT(rows_of(with_strays({{"amy_101_1_p.zip", project(sound)}})), ElementsAre("amy 101 ok"));
    EXPECT_THAT(rows_of({{"amy/a.glib", ball},
                         {"bob/a.glib", ball},
                         {"dan/report.pdf", ""},
                         {"solution.glib", ball},
                         {"scan_100_5_a.bmp", ""}}),
                ElementsAre("amy  ok", "bob  ok", "dan  error"));
    EXPECT_EQ(files_of_no_student(), "scan_100_5_a.bmp solution.glib ");
}

TEST_F(ClassList, TheInstructorsSolutionPassesNoClassThatHasNoScene) {
    EXPECT_THAT(rows_of({{"amy_101_1_oval.frag", sound},
                         {"bob_102_2_report.pdf", ""},
                         {"a.glib", scene},
                         {"oval.frag", sound}}),
                ElementsAre("amy 101 error", "bob 102 error"));
    EXPECT_THAT(rows_of({{"amy_101_1_report.pdf", ""}, {"solution.glib", ball}}),
                ElementsAre("amy 101 error"));
    for (const Contents& files : {Contents{{"a.glib", scene},
                                           {"oval.frag", sound},
                                           {"oval_100_1_a.frag", sound},
                                           {"oval_200_1_a.frag", sound}},
                                  Contents{{"a.glib", ball}, {"report_1234_2_final.pdf", ""}},
                                  Contents{{"solution.glib", ball}, {"wood_512_512_a.bmp", ""}},
                                  Contents{{"solution.glib", ball}, {"clips/a.mp4", ""}, {"shots/a.png", ""}},
                                  Contents{{"solution.glib", ball}, {"old/a.glib", ball}}})
        EXPECT_THAT(rows_of(files), ElementsAre("all  ok")) << files.rbegin()->first;
}

TEST_F(ClassList, TheInstructorsSolutionHidesNoClassOfFolders) {
    EXPECT_THAT(
        rows_of(
            {{"amy/a.glib", ball}, {"bob/report.pdf", ""}, {"solution.glib", scene}, {"oval.frag", sound}}),
        ElementsAre("amy  ok", "bob  error"));
    EXPECT_THAT(
        rows_of(
            {{"Project 1/amy/a.glib", ball}, {"Project 1/bob/a.glib", misspelt}, {"solution.glib", ball}}),
        ElementsAre("amy  ok", "bob  error"));
    for (const std::string wrapper : {"hw1", "hw1_submissions", "hand-ins"}) {
        EXPECT_THAT(rows_of({{wrapper + "/amy/a.glib", ball},
                             {wrapper + "/bob/a.glib", misspelt},
                             {"starter/a.glib", ball}}),
                    ElementsAre("amy  ok", "bob  error", "starter  ok"));
    }
}

TEST_F(ClassList, AWrappedClassMayHaveOneStudent) {
    EXPECT_THAT(rows_of({{"class/fay/a.glib", ball}}), ElementsAre("fay  ok"));
}

TEST_F(ClassList, WhatIsCalledAClassIsOneHoweverManyScenesLieLoose) {
    folder.write("submissions.zip", zip_of({{"amy/a.glib", ball},
                                            {"bob/a.glib", misspelt},
                                            {"a.glib", ball},
                                            {"b.glib", ball},
                                            {"c.glib", ball}}));
    EXPECT_THAT(check({"submissions.zip"}), ElementsAre("amy  ok", "bob  error"));
}

TEST_F(ClassList, WorkThatWasAddedToADownloadGetsARow) {
    EXPECT_THAT(
        rows_of({{"amy_101_1_a.glib", ball}, {"bob_102_2_a.glib", ball}, {"mailed.zip", project(broken)}}),
        ElementsAre("amy 101 ok", "bob 102 ok", "mailed  error"));
    EXPECT_EQ(files_of_no_student(), "mailed.zip ");
}

TEST_F(ClassList, AWrappedClassIsFoundBesideOtherFiles) {
    const Contents download{{"amy_101_1_a.glib", ball}, {"bob_102_2_a.glib", misspelt}};
    EXPECT_THAT(rows_of({{"hw/x.zip", zip_of(download)}, {"hw/rubric.txt", ""}, {"solution.glib", ball}}),
                ElementsAre("amy 101 ok", "bob 102 error"));
    EXPECT_EQ(files_of_no_student(), "rubric.txt solution.glib ");
    EXPECT_THAT(rows_of({{"spring/amy/a.glib", ball}, {"spring/bob/notes.txt", ""}, {"rubric.txt", ""}}),
                ElementsAre("amy  ok", "bob  error"));
    EXPECT_THAT(
        rows_of(
            {{"monday.zip", zip_of(download)}, {"section 2/cy/a.glib", ball}, {"section 2/di/a.glib", ball}}),
        ElementsAre("amy 101 ok", "bob 102 error", "cy  ok", "di  ok"));

    Contents unzipped_in_place = download;
    unzipped_in_place["submissions.zip"] = zip_of(download);
    EXPECT_THAT(rows_of(unzipped_in_place), ElementsAre("amy 101 ok", "bob 102 error"));
    EXPECT_EQ(files_of_no_student(), "submissions.zip ");
}

TEST_F(ClassList, OneProjectIsNoClass) {
    for (const Contents& files :
         {Contents{{"a.glib", ball}, {"old/one/a.glib", ball}, {"old/two/a.glib", ball}},
          Contents{{"source code/a.glib", ball}, {"pdf/a.pdf", ""}, {"mine/a.mp4", ""}},
          Contents{{"part1/a.glib", ball}, {"Part 2/a.glib", ball}},
          Contents{{"oval/a.glib", naming("../mine/a.frag")}, {"mine/a.frag", sound}},
          Contents{{"a.glib", ball}, {"a_1_2_old.glib", ball}},
          Contents{{"a.glib", ball}, {"wood_512_512_a.bmp", ""}, {"rock_512_512_a.bmp", ""}}})
        EXPECT_THAT(rows_of(files), ElementsAre("all  ok")) << files.begin()->first;

    write_all("class", {{"amy/dots/a.glib", ball},
                        {"amy/lens/a.glib", ball},
                        {"bob/oval/a.glib", ball},
                        {"cy/a.glib", ball}});
    EXPECT_THAT(check({"class/amy", "class/bob/", "class/cy"}), ElementsAre("amy  ok", "bob  ok", "cy  ok"));
}

TEST_F(ClassList, AFolderHasARowForEachStudentAndConfinesEach) {
    EXPECT_THAT(rows_of({{"amy/a.glib", scene},
                         {"amy/oval.frag", sound},
                         {"cat/a.glib", naming("../amy/oval.frag")},
                         {"dan/report.pdf", ""},
                         {"eve/p.zip", project(sound)}}),
                ElementsAre("amy  ok", "cat  error", "dan  error", "eve  ok"));
    EXPECT_THAT(csv, HasSubstr("copy this file into the student's folder"));

    write_all("one", {{"fay/a.glib", naming("../marks.txt")}, {"marks.txt", "SECRET marks\n"}});
    EXPECT_THAT(check({"one", "--report=r"}), ElementsAre("fay  error"));
    EXPECT_THAT(ran.errors + folder.read("r/index.html"), Not(HasSubstr("SECRET")));
}

TEST_F(ClassList, TheAdviceForASharedModelWorks) {
    const Contents files{{"amy/a.glib", camera + "Obj ../models/tri.obj\n"},
                         {"bob/a.glib", ball},
                         {"models/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}};
    EXPECT_THAT(rows_of(files), ElementsAre("amy  error", "bob  ok"));
    EXPECT_THAT(csv, HasSubstr("add --assets with the folder that this file is in"));
    EXPECT_THAT(rows_of(files, {"--assets=all/models"}), ElementsAre("amy  ok", "bob  ok"));
}

TEST_F(ClassList, NoShaderComesFromTheAssets) {
    const std::string full_path = to_utf8(folder.write("solution/oval.frag", sound + "// SECRET\n"));
    folder.write("solution/body.txt", sound);
    folder.write("solution/words.frag", "v SECRET\n");
    EXPECT_THAT(rows_of({{"a_101_1_a.glib", naming("../../solution/oval.frag")},
                         {"b_102_2_a.glib", naming(full_path)},
                         {"c_103_3_a.glib", naming("../../solution/body.txt")},
                         {"d_104_4_a.glib", scene},
                         {"d_104_5_oval.frag", "#include \"../../solution/body.txt\"\n"},
                         {"e_105_6_a.glib", camera + "Obj words.frag\n"}},
                        {"--assets=solution"}),
                ElementsAre("a 101 error", "b 102 error", "c 103 error", "d 104 error", "e 105 error"));
    for (const auto& checked : scenes)
        EXPECT_THAT(checked.at("diagnostics").dump(), HasSubstr("cannot find"));
    EXPECT_THAT(ran.errors, Not(HasSubstr("SECRET")));
}

TEST_F(ClassList, EditorsCopiesAreNotChecked) {
    const Contents cluttered{{"a.glib", ball},
                             {".history/a_20261001.glib", misspelt},
                             {".glibview-dceb2e99.glib", misspelt},
                             {"nppBackup/a.glib", misspelt},
                             {".cache/old.zip", "damaged"},
                             {"p/.mine/a.glib", misspelt}};
    EXPECT_THAT(rows_of({{"a_101_1_p.zip", zip_of(cluttered)},
                         {"b_102_2_p.zip", zip_of({{".history/a.glib", ball}})},
                         {"c_103_3_p.zip", zip_of({{".mine/a.glib", ball}})}}),
                ElementsAre("a 101 ok", "b 102 error", "c 103 ok"));
    EXPECT_EQ(scenes.size(), 3);
    EXPECT_THAT(ran.errors, HasSubstr(".history: note: this is hidden"));
    write_all("plain", cluttered);
    EXPECT_EQ(run_glibview({"check", "plain"}, folder.path()).output, "1 scene: 1 passed, 0 failed\n");
}

TEST_F(ClassList, ASceneWithoutCommandsFails) {
    EXPECT_THAT(
        rows_of({{"a_101_1_a.glib", ""}, {"b_102_2_a.glib", "\xEF\xBB\xBF##OpenGL GLIB\r\n  # To do\r\n"}}),
        ElementsAre("a 101 error", "b 102 error"));
    EXPECT_THAT(csv, HasSubstr("a,101,error,no,1,0,1,1,0,"));
    EXPECT_EQ(run_glibview({"check", "all/a_101_1_a.glib"}, folder.path()).exit_code, 1);
}

TEST_F(ClassList, AFileBesideAZipCorrectsIt) {
    EXPECT_THAT(rows_of({{"a_101_1_p.zip", project(broken, "p/")},
                         {"a_101_2_oval.frag", sound},
                         {"b_102_3_p.zip", project(broken)},
                         {"b_102_4_Oval-1.frag", sound},
                         {"c_103_5_p.zip", zip_of({{"p/a.glib", naming("glsl/oval.frag")}})},
                         {"c_103_6_oval.frag", sound},
                         {"d_104_7_p.zip", zip_of({{"p/a.glib", misspelt}, {"p/oval.frag", sound}})},
                         {"d_104_8_a.glib", scene}}),
                ElementsAre("a 101 ok", "b 102 ok", "c 103 ok", "d 104 ok"));
    EXPECT_EQ(scenes.size(), 4);
    EXPECT_THAT(ran.errors, HasSubstr("oval.frag: note: this is used in place of 'p/oval.frag' in 'p.zip'"));
}

TEST_F(ClassList, AFileBesideAZipCorrectsNothingThatItMayNotBeMeantFor) {
    EXPECT_THAT(rows_of({{"a_101_1_p.zip", project(broken)},
                         {"a_101_2_a.glib", scene},
                         {"a_101_3_oval.frag", sound},
                         {"b_102_4_p.zip", project(broken)},
                         {"b_102_5_q.zip", project(broken)},
                         {"b_102_6_oval.frag", sound}}),
                ElementsAre("a 101 error", "b 102 error"));
    EXPECT_EQ(scenes.size(), 4);
    EXPECT_THAT(ran.errors, HasSubstr("so it replaces neither"));
}

} // namespace
} // namespace glibview::test::class_lists
