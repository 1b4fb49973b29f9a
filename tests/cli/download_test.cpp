#include "cli/class_fixture.hpp"

namespace glibview::test::downloads {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST_F(Class, ACanvasDownloadGivesARowForEachStudentZippedOrNot) {
    const Contents download{{"doejane_LATE_101_9001_oval.glib", scene},
                            {"doejane_LATE_101_9003_oval-9.frag", broken},
                            {"doejane_LATE_101_9004_oval-10.frag", sound},
                            {"doejane_102_9005_oval-1.glib", scene},
                            {"doejane_102_9006_oval-1.frag", broken},
                            {"roe_103_9007_pictures.zip", zip_of({{"oval.png", ""}})},
                            {"roe_103_9008_p1-1.zip",
                             zip_of({{"p1/in.ZIP", zip_of({{"oval.glib", scene}, {"Oval.frag", sound}})}})},
                            {"poe_104_text.html", "sorry"},
                            {"zed_105_9009_p1.zip", "PK, cut short"},
                            {".DS_Store", ""}};
    folder.write("all.zip", zip_of(download));
    write_all("all", download);
    for (const char* path : {"all.zip", "all"}) {
        EXPECT_THAT(check({path}), ElementsAre("doejane 101 ok", "doejane 102 error", "poe 104 error",
                                               "roe 103 ok", "zed 105 error"));
        EXPECT_THAT(csv, HasSubstr("doejane,101,ok,yes,1,1,0,0,0,0,,\r\n"));
        EXPECT_THAT(csv, HasSubstr("doejane,102,error,no,1,0,1,1,0,1,,oval.frag:1: 'oops' undeclared"));
        EXPECT_THAT(csv, HasSubstr("p1.zip: cannot open this zip: it is damaged"));
        EXPECT_EQ(scenes[0]["student"], "doejane");
        EXPECT_EQ(scenes[0]["student_id"], "101");
        EXPECT_EQ(to_path(scenes[0]["path"].get<std::string>()), Path(path) / "doejane_101" / "oval.glib");
        EXPECT_THAT(ran.errors, HasSubstr("5 students: 2 passed, 3 failed\n"));
        EXPECT_EQ(ran.exit_code, 1);
    }
}

TEST_F(Class, ANumberThatTheSceneNamesIsNoSecondUpload) {
    write_all("all", {{"a_101_1_a.glib", scene + "Fragment oval-2.frag\nProgram Two\nBox\n"},
                      {"a_101_2_oval.frag", broken},

                      {"a_101_4_oval-2-1.frag", sound}});
    EXPECT_THAT(check({"all"}), ElementsAre("a 101 error"));
    EXPECT_THAT(ran.errors, HasSubstr("oval.frag:1:"));
    EXPECT_THAT(ran.errors, Not(HasSubstr("oval-2.frag:1:")));
}

TEST_F(Class, MoodleAndGradescopeNameTheirStudents) {
    folder.write("moodle.zip", zip_of({{"Zoë Doe_7_assignsubmission_file/p.zip",
                                        zip_of({{"a.glib", scene}, {"oval.frag", sound}})},
                                       {"Zoë Doe_7_assignsubmission_onlinetext/onlinetext.html", ""},
                                       {"Al Roe_8_assignsubmission_file_/p.rar", ""}}));
    EXPECT_THAT(check({"moodle.zip"}), ElementsAre("Al Roe 8 error", "Zoë Doe 7 ok"));
    EXPECT_THAT(csv, HasSubstr("'p.rar'; only zips are opened"));

    folder.write("g.zip", zip_of({{"export/submission_1/a.glib", camera + "Sphere\n"},
                                  {"export/submission_2/a.glib", "Sphre\n"},
                                  {"export/submission_metadata.yml",
                                   "submission_1:\n  :submitters:\n  - :name: Al\n    :sid: '11'\n  - :name: "
                                   "Bo\n    :sid: '12'\n"}}));
    EXPECT_THAT(check({"g.zip"}), ElementsAre("Al 11 ok", "Bo 12 ok", "submission_2 2 error"));

    folder.write("damaged.zip", zip_of({{"submission_1/a.glib", camera + "Sphere\n"},
                                        {"submission_metadata.yml", "submission_1:\n  :submitters: [\n"}}));
    EXPECT_THAT(check({"damaged.zip"}), ElementsAre("submission_1 1 ok"));
    EXPECT_THAT(ran.errors, testing::HasSubstr("submission_metadata.yml: warning: the students' names"));
}

TEST_F(Class, AZipIsOneStudentsUnlessSeveralOfItsFoldersHoldScenes) {
    folder.write("ann.zip",
                 zip_of({{"p1/scenes/a.glib", camera + "Fragment ../glsl/a.frag\nProgram P\nSphere\n"},
                         {"p1/glsl/a.frag", sound},
                         {"scan_2024_05_a.bmp", ""}}));
    folder.write("class.zip",
                 zip_of({{"class/bo/a.glib", camera + "Sphere\n"}, {"class/cy/a.glib", "Sphre"}}));
    EXPECT_THAT(check({"ann.zip", "class.zip", "gone.zip"}),
                ElementsAre("ann  ok", "bo  ok", "cy  error", "gone  error"));
}

TEST_F(Class, WithoutACsvOrAReportAFolderKeepsItsZipsShutAndItsScenesFree) {
    write_all("class", {{"ann/a.glib", camera + "Fragment ../oval.frag\nProgram P\nSphere\n"},
                        {"oval.frag", sound},
                        {"bo_101_1_p.zip", zip_of({{"a.glib", "Sphre"}})},
                        {"cy/readme.txt", ""}});
    const system::ProcessResult plain = run_glibview({"check", "class", "--json"}, folder.path());
    EXPECT_EQ(plain.exit_code, 0);
    EXPECT_TRUE(nlohmann::json::parse(plain.output)["scenes"][0]["student"].is_null());
    EXPECT_THAT(check({"class", "--report=class/report"}),
                ElementsAre("ann  error", "bo 101 error", "cy  error"));
}

TEST_F(Class, AZipPastALimitFailsOnlyItsStudent) {
    std::string deep = zip_of({{"a.glib", camera + "Sphere\n"}});
    for (int depth = 0; depth < 4; ++depth)
        deep = zip_of({{"in.zip", deep}});
    std::string large = zip_of({{"a.glib", "Sphere"}});
    large.replace(large.find("PK\1\2") + 24, 4, "\1\1\1\x7F");
    std::string many = zip_of({{"a.glib", "Sphere"}});
    many.replace(many.find("PK\5\6") + 8, 4, "\1\x7F\1\x7F");
    std::string locked = zip_of({{"a.glib", "Sphere"}});
    locked[locked.find("PK\1\2") + 8] = 1;
    folder.write("all.zip", zip_of({{"a_101_1_p.zip", deep},
                                    {"b_102_2_p.zip", large},
                                    {"c_103_3_p.zip", many},
                                    {"d_104_4_p.zip", locked},
                                    {"e_105_5_a.glib", camera + "Sphere\n"}}));
    EXPECT_THAT(check({"all.zip"}),
                ElementsAre("a 101 error", "b 102 error", "c 103 error", "d 104 error", "e 105 ok"));
    for (const char* words : {"limit of 4 deep", "limit of 1024 MB", "limit of 20000 files", "password"})
        EXPECT_THAT(csv, HasSubstr(words));
}

TEST_F(Class, ASubmissionReadsOnlyItsOwnFilesAndTheAssets) {
    const auto naming = [](const std::string& shader) {
        return camera + "Fragment \"" + shader + "\"\nProgram P\nSphere\n";
    };
    const std::string secret = to_utf8(folder.write("marks.txt", "SECRET marks\n"));
    folder.write("models/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Contents work{{"ann/a.glib", naming("../ann/oval.frag") + "Obj tri.obj\n"},
                        {"ann/oval.frag", sound},
                        {"bo/a.glib", naming("../ann/oval.frag")},
                        {"cy/a.glib", naming(secret)},
                        {"di/a.glib", naming("oval.frag")},
                        {"di/oval.frag", "#include \"../../marks.txt\"\n"},
                        {"ed/a.glib", camera + "Obj ../marks.txt\n"},
                        {"flo/a.glib", naming("../anne/oval.frag")}};
    write_all("class", work);
    folder.write("class.zip", zip_of(work));
    for (const char* path : {"class", "class.zip"}) {
        EXPECT_THAT(check({path, "--submissions", "--assets=models", "--report=r"}),
                    ElementsAre("ann  ok", "bo  error", "cy  error", "di  error", "ed  error", "flo  error"));
        EXPECT_THAT(ran.errors + folder.read("r/index.html"),
                    Not(testing::AnyOf(HasSubstr("SECRET"), HasSubstr("did you mean"))));
    }
}

TEST_F(Class, AssetsThatHoldTheClassDoNotOpenIt) {
    write_all("class", {{"ann/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
                        {"given.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
                        {"ann/a.glib", camera + "Obj given.obj\n"},
                        {"bo/a.glib", camera + "Obj ../ann/tri.obj\n"}});
    EXPECT_THAT(check({"class", "--submissions", "--assets=class"}), ElementsAre("ann  ok", "bo  error"));
    EXPECT_THAT(check({"class", "--submissions", "--assets=."}), ElementsAre("ann  error", "bo  error"));
}

#ifndef _WIN32
TEST_F(Class, ALinkIsFollowedOnlyWithinASubmissionOrIntoTheAssets) {
    folder.write("marks.txt", "SECRET marks\n");
    folder.write("given/oval.frag", sound);
    folder.write("class/ann/glsl/real.frag", sound);
    const Contents links{{"ann", "glsl/real.frag"},
                         {"bo", "../ann/glsl/real.frag"},
                         {"cy", "../../marks.txt"},
                         {"di", "../../given/oval.frag"},
                         {"ed", "oval.frag"}};
    for (const auto& [student, target] : links) {
        folder.write("class/" + student + "/a.glib", scene);
        std::filesystem::create_symlink(target, folder / "class" / student / "oval.frag");
    }
    std::filesystem::create_directory_symlink("..", folder / "class/ed/up");
    folder.write("given/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("given/solution.glib", camera + "Sphre\n");
    folder.write("given/shader.txt", sound);
    folder.write("class/flo/a.glib", camera + "Obj models/tri.obj\n");
    folder.write("class/gus/a.glib", camera + "Fragment models/shader.txt\nProgram P\nSphere\n");
    for (const char* student : {"flo", "gus"})
        std::filesystem::create_directory_symlink("../../given", folder / "class" / student / "models");
    EXPECT_THAT(
        check({"class", "--submissions", "--assets=given"}),
        ElementsAre("ann  ok", "bo  error", "cy  error", "di  error", "ed  error", "flo  ok", "gus  error"));
    EXPECT_THAT(ran.errors, HasSubstr("class/cy/oval.frag: note: this link leads to none of"));
    EXPECT_THAT(ran.errors, Not(HasSubstr("SECRET")));

    folder.write("elsewhere/a.glib", camera + "Sphere\n");
    folder.write("linked/bo/a.glib", camera + "Sphere\n");
    std::filesystem::create_directory_symlink("../elsewhere", folder / "linked/ann");
    EXPECT_THAT(check({"linked"}), ElementsAre("ann  ok", "bo  ok"));

    folder.write("private/marks.txt", "SECRET marks\n");
    folder.write("one/a.glib", camera + "Fragment mine/marks.txt\nProgram P\nSphere\n");
    std::filesystem::create_directory_symlink("../private", folder / "one/mine");
    EXPECT_THAT(check({"one"}), ElementsAre("one  error"));
    EXPECT_THAT(ran.errors, Not(HasSubstr("SECRET")));

    folder.write("flat/a_101_1_a.glib", scene);
    std::filesystem::create_symlink("../marks.txt", folder / "flat/a_101_2_oval.frag");
    EXPECT_THAT(check({"flat"}), ElementsAre("a 101 error"));
    EXPECT_THAT(ran.errors, Not(HasSubstr("SECRET")));
}
#endif

TEST_F(Class, TheInstructorsSceneRunsEachStudentsShaders) {
    const std::string vertex = "void main() { gl_Position = ftransform(); }\n";
    write_all("mine",
              {{"p1.glib", camera + "Vertex oval.vert\nFragment oval.frag\nProgram Oval\nObj tri.obj\n"},
               {"tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
               {"oval.vert", "#include \"place.glsl\"\n"},
               {"place.glsl", vertex},
               {"oval.frag", sound}});
    write_all("class", {{"ann/src/OVAL.frag", "#include \"body.h\"\n"},
                        {"ann/src/body.h", sound},
                        {"ann/src/oval.vert", vertex},
                        {"ann/p1.glib", "Sphre"},
                        {"bo/dots.frag", sound},
                        {"bo/old.frag", broken},
                        {"bo/dots.vert", vertex},
                        {"bo/b.glib", "Vertex dots.vert\nFragment dots.frag\nProgram P\n"},
                        {"cy/oval.vert", vertex},
                        {"di/oval.frag", sound},
                        {"ed/oval.vert", vertex},
                        {"ed/oval.frag", "#include \"../../mine/oval.frag\"\n"}});
    EXPECT_THAT(check({"class", "--scene=mine/p1.glib", "--report=r"}),
                ElementsAre("ann  ok", "bo  ok", "cy  error", "di  warning", "ed  error"));
    EXPECT_THAT(csv, HasSubstr("the fragment shader 'oval.frag' was not handed in"));
    EXPECT_EQ(scenes[0]["blank"], false);
    EXPECT_THAT(folder.read("r/index.html"), HasSubstr("<img id=\"reference\""));
    EXPECT_THAT(check({"class", "--scene=mine/p1.glib", "--assets=mine"}), testing::Contains("cy  error"));
}

TEST_F(Class, AnOutputThatCannotBeWrittenFailsFirstAndLeavesTheDownloadAlone) {
    const std::string zip = zip_of({{"a.glib", "Sphre"}});
    folder.write("all.zip", zip);
    for (const char* output : {"--csv=all.zip", "--csv=gone/a.csv", "--scene=gone.glib"}) {
        const system::ProcessResult result = run_glibview({"check", "all.zip", output}, folder.path());
        EXPECT_EQ(result.exit_code, 1);
        EXPECT_THAT(result.errors, Not(HasSubstr("Sphre")));
    }
    EXPECT_EQ(folder.read("all.zip"), zip);
}

} // namespace
} // namespace glibview::test::downloads
