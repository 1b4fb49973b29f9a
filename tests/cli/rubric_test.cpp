#include "cli/class_fixture.hpp"

namespace glibview::test::scoring {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// Jane is right, Wei is wrong, Ana has renamed the uniform, and Omar handed in only a report.
class Scoring : public Class {
protected:
    inline static const std::string rubric =
        "title = 'Red'\nsize = 16\n[uniforms]\nuRed = []\n[pictures]\n"
        "half = { uRed = 0.5 }\n[[criterion]]\nname = 'Follows uRed'\npoints = 10\n"
        "require = 'near(red(half), 0.5, 0.01)'\nhint = 'Use uRed for red.'\n";

    static std::string shader(const std::string& uniform, const std::string& red) {
        return fmt::format("uniform float {} = 1.;\nvoid main() {{ gl_FragColor = vec4({}, .5, 0., 1.); }}\n",
                           uniform, red);
    }

    Scoring() {
        folder.write("rubric.toml", rubric);
        folder.write("class.zip", zip_of({{"doejane_101_1_oval.glib", scene},
                                          {"doejane_101_2_oval.frag", shader("uRed", "uRed")},
                                          {"doejane_101_3_old.glib", camera + "Sphere\n"},
                                          {"leewei_102_4_oval.glib", scene},
                                          {"leewei_102_5_oval.frag", shader("uRed", "uRed / 2.")},
                                          {"kimana_103_6_oval.glib", scene},
                                          {"kimana_103_7_oval.frag", shader("uMine", "uMine")},
                                          {"poeomar_104_8_report.pdf", "%PDF"}}));
    }

    /// Returns "student score review" for each student of the JSON.
    std::vector<std::string> scores(std::vector<std::string> arguments) {
        check(std::move(arguments));
        std::vector<std::string> rows;
        const json all = json::parse(ran.output);
        for (const json& student : all.at("students"))
            rows.push_back(fmt::format("{} {} {}", student.at("student").get<std::string>(),
                                       student.at("score").dump(), student.at("review").dump()));
        return rows;
    }

    system::ProcessResult run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"check", "--jobs=1"});
        return run_glibview(arguments, folder.path());
    }
};

TEST_F(Scoring, GivesScoresAGradeBookAndPrivateFeedback) {
    const std::string top = "\xEF\xBB\xBFStudent,ID,Section,Quiz (5),Red (77),Current Score\r\n    Points "
                            "Possible,,,3,10.00,(read only)\r\n";
    folder.write("export.csv",
                 top + "\"Doe, \"\"J\"\"\",101,A,3,,9\r\n\"Lee, "
                       "Wei\",102,A,2,4,8\r\nKim,103,A,1,,7\r\nPoe,104,A,,EX,\r\nRoe,105,A,1,,\r\n");
    EXPECT_THAT(
        scores({"class.zip", "--rubric", "rubric.toml", "--gradebook", "export.csv"}),
        testing::ElementsAre("doejane 10 false", "kimana 10 true", "leewei 0 false", "poeomar 0 false"));
    const json wei = json::parse(ran.output)["students"][2];
    EXPECT_EQ(wei["id"], "102");
    EXPECT_EQ(wei["possible"], 10);
    EXPECT_EQ(wei["criteria"][0]["outcome"], "fail");
    EXPECT_THAT(csv, HasSubstr(",10,10,yes\r\n"));
    EXPECT_EQ(folder.read("export-scored.csv"),
              top + "\"Doe, \"\"J\"\"\",101,A,3,10,9\r\n\"Lee, "
                    "Wei\",102,A,2,0,8\r\nKim,103,A,1,,7\r\nPoe,104,A,,EX,\r\nRoe,105,A,1,,\r\n");
    EXPECT_THAT(ran.errors, HasSubstr("Lee, Wei has '4' in the grade book"));

    const std::string page = folder.read("export-feedback/leewei_102.html");
    EXPECT_THAT(page, HasSubstr("Use uRed for red."));
    EXPECT_THAT(page, HasSubstr("data:image/jpeg"));
    for (const char* other : {"doejane", "kimana", "poeomar"})
        EXPECT_THAT(page, Not(HasSubstr(other)));
}

TEST_F(Scoring, TakesAndKeepsSavedReviews) {
    const std::string saved = contents_of(project_file("tests/cli/reviews-1.json"));
    folder.write("out/reviews.json", saved);
    folder.write("export.csv", "Student;ID;Section;Project (1)\nKim;103\n");
    EXPECT_THAT(scores({"class.zip", "--rubric=rubric.toml", "--report=out", "--gradebook=export.csv"}),
                testing::Contains("kimana 7.5 false"));
    EXPECT_EQ(folder.read("export-scored.csv"), "Student;ID;Section;Project (1)\nKim;103;;7,5\n");
    EXPECT_EQ(folder.read("out/reviews.json"), saved);
    EXPECT_THAT(folder.read("out/index.html"), HasSubstr("From another section."));
    EXPECT_THAT(folder.read("out/feedback/kimana_103.html"), HasSubstr("Keep the &lt;given&gt; names."));
    EXPECT_THAT(folder.read("out/feedback/doejane_101.html"), Not(HasSubstr("given")));
}

TEST_F(Scoring, RefusesAWrongFileBeforeItChecksAnything) {
    folder.write("two.csv", "Student,ID,Section,One (1),Two (2)\n");
    folder.write("other.csv", "name,score\n");
    folder.write("other.json", R"({"version": 1, "rubric": "Blue", "students": {}})");
    folder.write("cut.json", "{\n\"version\": 1,\n");
    for (const auto& [option, expected] : std::map<std::string, std::string>{
             {"--gradebook=two.csv", "two.csv:1:1: error: no column is called 'Red'; give --column"},
             {"--gradebook=other.csv", "not an export of Canvas's grade book"},
             {"--reviews=other.json", "are for the rubric 'Blue'"},
             {"--reviews=cut.json", "cut.json:3:1: error: this is not correct JSON"},
             {"--gradescope=class.zip", "would write over"}}) {
        const system::ProcessResult result = run({"class.zip", "--rubric=rubric.toml", option});
        EXPECT_EQ(result.exit_code, 1);
        EXPECT_EQ(result.output, "");
        EXPECT_THAT(result.errors, HasSubstr(expected));
    }
    EXPECT_EQ(run({"class.zip", "--gradebook=two.csv"}).exit_code, 2);
}

TEST_F(Scoring, AStudentChecksTheirOwnFolderAndGradescopeGetsTheSame) {
    write_all("amy",
              {{"oval.glib", scene}, {"oval.frag", shader("uRed", "uRed / 2.")}, {"rubric.toml", rubric}});
    const system::ProcessResult own = run_glibview({"check", ".", "--rubric"}, folder / "amy");
    EXPECT_THAT(own.output, HasSubstr("FAIL      0/10  Follows uRed\n"));
    EXPECT_THAT(own.output, testing::EndsWith("Use uRed for red.\nRed: 0 of 10 points\n"));

    EXPECT_EQ(run({"amy", "--rubric", "--gradescope", "results.json"}).exit_code, 0);
    const json results = json::parse(folder.read("results.json"));
    EXPECT_EQ(results["score"], 0);
    EXPECT_EQ(results["tests"][0]["status"], "failed");
    EXPECT_EQ(results["tests"][0]["max_score"], 10);
}

TEST_F(Scoring, AStudentReadsTheStagesModelButNothingElseOfTheInstructors) {
    std::string staged = rubric;
    staged.insert(staged.find("uRed = 0.5"), "stage = 'stage.glib', ");
    write_all("course", {{"rubric.toml", staged},
                         {"stage.glib", "Ortho -1 1 -1 1\nLookAt 0 0 3 0 0 0 0 1 0\nObj big.obj\n"},
                         {"big.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n"},
                         {"oval.frag", shader("uRed", "uRed")}});
    write_all("class", {{"amy/oval.glib", scene},
                        {"amy/oval.frag", shader("uRed", "uRed")},
                        {"bob/oval.glib", camera + "Fragment ../../course/oval.frag\nProgram P\nSphere\n"}});
    EXPECT_THAT(scores({"class", "--rubric=course/rubric.toml"}),
                testing::ElementsAre("amy 10 false", "bob 10 true"));
}

} // namespace
} // namespace glibview::test::scoring
