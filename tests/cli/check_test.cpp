#include "support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace glibview::test::checking {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view ball = "WindowSize 32 32\nLookAt 0 0 3 0 0 0 0 1 0\nSphere\n";
constexpr std::string_view shaded_ball = "WindowSize 32 32\nLookAt 0 0 3 0 0 0 0 1 0\nFragment tint.frag\n"
                                         "Program Tint uLevel <0 .25 2> uColor {1 .5 0 1}\nSphere\n";
constexpr std::string_view tint = "#version 330 compatibility\nuniform float uLevel;\nuniform vec4 uColor;\n"
                                  "void main() { gl_FragColor = vec4(uLevel * uColor.rgb, 1.); }\n";

class Check : public testing::Test {
protected:
    system::ProcessResult check(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "check");
        return run_glibview(arguments, folder.path());
    }

    /// Returns "path status" for each scene.
    static std::vector<std::string> statuses(const system::ProcessResult& result) {
        std::vector<std::string> lines;
        const json scenes = json::parse(result.output).at("scenes");
        for (const json& scene : scenes) {
            std::string line =
                scene.at("path").get<std::string>() + " " + scene.at("status").get<std::string>();
            std::ranges::replace(line, '\\', '/');
            lines.push_back(line);
        }
        return lines;
    }

    void write_class() const {
        folder.write("class/ann/a.glib", shaded_ball);
        folder.write("class/ann/tint.frag", tint);
        folder.write("class/bob/a.glib", std::string(ball) + "Sphre 1\n");
        folder.write("class/cy/a.glib", std::string(ball) + "Scale 0.5.\n");
    }

    ScratchFolder folder;
};

TEST_F(Check, PrintsProblemsInOrderAndEndsWithASummary) {
    write_class();
    const system::ProcessResult result = check({"class"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_EQ(result.output,
              "FAILED class/bob/a.glib (1 error)\n3 scenes: 2 passed (1 with warnings), 1 failed\n");
    EXPECT_THAT(result.errors, testing::StartsWith("class/bob/a.glib:4:1: error: "));
    EXPECT_THAT(result.errors, HasSubstr("    4 | Sphre 1\n      | ^~~~~\nclass/cy/a.glib:4:7: warning: "));
    EXPECT_EQ(check({"class", "--jobs", "3"}).errors, result.errors);
}

TEST_F(Check, TakesPathsInBracketsAsTyped) {
    folder.write("[late]/a.glib", ball);
    folder.write("[a,b]/a.glib", std::string(ball) + "Obj corner.obj\n");
    folder.write("[[xx]]/corner.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const system::ProcessResult result =
        check({"[late]", "[a,b]", "--assets", "[[xx]]", "--report=[r]", "--json"});
    EXPECT_THAT(statuses(result), ElementsAre("[late]/a.glib ok", "[a,b]/a.glib ok"));
    EXPECT_TRUE(std::filesystem::exists(folder / "[r]/index.html"));
}

TEST_F(Check, WarningsFailOnlyWhenStrict) {
    write_class();
    EXPECT_EQ(check({"class/cy"}).exit_code, 0);
    EXPECT_EQ(check({"class/cy", "--strict"}).exit_code, 1);
    EXPECT_EQ(check({"class/ann", "--strict"}).exit_code, 0);
}

TEST_F(Check, JsonHasEachScenesDiagnosticsAndParameters) {
    write_class();
    const system::ProcessResult result = check({"class", "--json"});
    EXPECT_THAT(statuses(result),
                ElementsAre("class/ann/a.glib ok", "class/bob/a.glib error", "class/cy/a.glib warning"));
    const json all = json::parse(result.output);
    EXPECT_EQ(all["summary"], json::parse(R"({"scenes": 3, "passed": 2, "failed": 1,
        "ok": 1, "warning": 1, "error": 1, "timeout": 0, "crash": 0})"));
    EXPECT_EQ(all["scenes"][0]["parameters"], json::parse(R"([
        {"program": "Tint", "name": "uLevel", "type": "float", "control": "slider", "value": 0.25,
         "min": 0, "max": 2, "keytimes": false},
        {"program": "Tint", "name": "uColor", "type": "vec4", "control": "color", "value": [1, 0.5, 0, 1],
         "keytimes": false}])"));
    ASSERT_EQ(all["scenes"][2]["diagnostics"].size(), 1);
    json diagnostic = all["scenes"][2]["diagnostics"][0];
    EXPECT_TRUE(diagnostic.at("fixes").is_array());
    diagnostic.erase("fixes");
    EXPECT_EQ(diagnostic,
              json::parse(R"({"severity": "warning", "code": "bad-number", "file": "class/cy/a.glib",
        "line": 4, "column": 7, "end_line": 4, "end_column": 11, "message": "'0.5.' is read as 0.5",
        "related": []})"));
}

TEST_F(Check, SaysWhenAPictureIsBlank) {
    folder.write("a.glib", ball);
    folder.write("b.glib", "WindowSize 32 32\nLookAt 0 0 3 0 0 0 0 1 0\nTranslate 50 0 0\nSphere\n");
    const json scenes = json::parse(check({".", "--json"}).output)["scenes"];
    EXPECT_EQ(scenes[0]["blank"], false);
    EXPECT_EQ(scenes[1]["blank"], true);
}

TEST_F(Check, JsonIsValidWhateverAFilesBytes) {
    folder.write("a.glib", std::string(ball) + "Sph\xE8re\x01 1\n");
    const json scene = json::parse(check({"a.glib", "--json"}).output)["scenes"][0];
    EXPECT_EQ(scene["status"], "error");
    EXPECT_THAT(scene["diagnostics"][0]["message"].get<std::string>(), HasSubstr("Sph"));
}

TEST_F(Check, FindsScenesAsPeopleHandThemIn) {
    folder.write("in/b/Deep/A.GLIB", ball);
    folder.write("in/a.glib/inner.glib", ball);
    folder.write("in/__MACOSX/b/._A.glib", std::string("\0\5\26\7", 4));
    folder.write("in/b/notes.txt", "Sphre");
    folder.write("-late.glib", ball);
    EXPECT_THAT(statuses(check({"--json", "--", "in", "-late.glib", "in/b"})),
                ElementsAre("in/a.glib/inner.glib ok", "in/b/Deep/A.GLIB ok", "-late.glib ok"));
}

TEST_F(Check, AMissingSceneAndAFolderWithNoneAreFailures) {
    folder.write("empty/readme.txt", "");
    const system::ProcessResult result = check({"empty", "gone.glib", "--json"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(statuses(result), ElementsAre("empty error", "gone.glib error"));
    EXPECT_THAT(result.errors, HasSubstr("empty: error: there is no .glib file in or below this folder\n"));
}

TEST_F(Check, ASettingIsWrongUsageOnlyIfNoSceneTakesIt) {
    write_class();
    EXPECT_EQ(check({"class/ann/a.glib", "--set", "uLevle=1"}).exit_code, 2);
    const system::ProcessResult mixed = check({"class/ann", "class/cy", "--set", "uLevel=1.5", "--json"});
    EXPECT_EQ(mixed.exit_code, 1);
    EXPECT_THAT(mixed.errors, HasSubstr("class/cy/a.glib: error: --set uLevel=1.5: "));
    EXPECT_EQ(json::parse(mixed.output)["scenes"][0]["parameters"][0]["value"], 1.5);
}

TEST_F(Check, GoesOnAfterASceneThatStalls) {
    for (const char* name : {"a.glib", "b.glib"})
        folder.write(name, "WindowSize 2000 2000\nAnimate\nLookAt 0 0 3 0 0 0 0 1 0\nSphere\n");
    const system::ProcessResult result =
        check({"a.glib", "b.glib", "--time=3600", "--timeout=0.3", "--jobs=1", "--json"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(statuses(result), ElementsAre("a.glib timeout", "b.glib timeout"));
    EXPECT_THAT(result.errors, HasSubstr("this scene after 0.3 s"));
}

TEST_F(Check, EmittedShadersOfScenesWithOneNameStayApart) {
    for (const std::string student : {"ann", "bob"}) {
        folder.write("class/" + student + "/a.glib", shaded_ball);
        folder.write("class/" + student + "/tint.frag",
                     std::string(tint) + "const int " + student + " = 1;\n");
    }
    ASSERT_EQ(check({"class", "--emit-glsl", "one"}).exit_code, 0);
    ASSERT_EQ(check({"class/ann/a.glib", "class/ann/../bob/a.glib", "--emit-glsl", "two"}).exit_code, 0);
    for (const std::string out : {"one", "two"}) {
        EXPECT_THAT(folder.read(out + "/ann/a.Tint.frag"), HasSubstr("const int ann"));
        EXPECT_THAT(folder.read(out + "/bob/a.Tint.frag"), HasSubstr("const int bob"));
    }
}

TEST_F(Check, TheReportHasFailuresFirstWithPicturesAndSliders) {
    write_class();
    EXPECT_EQ(check({"class", "--report", "out/report"}).exit_code, 1);
    const std::string page = folder.read("out/report/index.html");
    EXPECT_LT(page.find("class/bob/a.glib"), page.find("class/cy/a.glib"));
    EXPECT_LT(page.find("class/cy/a.glib"), page.find("class/ann/a.glib"));
    EXPECT_THAT(page, HasSubstr("4 | Sphre 1"));
    EXPECT_THAT(page, HasSubstr("<span>uLevel</span><small>0</small>"));
    // "/9j/" is how a JPEG starts. Nothing else is fetched.
    int pictures = 0;
    for (std::size_t at = page.find(" src=\""); at != std::string::npos;
         at = page.find(" src=\"", at + 1), ++pictures)
        EXPECT_THAT(page.substr(at, 40), testing::StartsWith(" src=\"data:image/jpeg;base64,/9j/"));
    EXPECT_EQ(pictures, 3);
}

TEST_F(Check, AReportThatCannotBeWrittenFailsBeforeAnyScene) {
    folder.write("a.glib", "Sphre\n");
    folder.write("taken", "mine");
    const system::ProcessResult result = check({"a.glib", "--report", "taken"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, testing::StartsWith("glibview: error: cannot make the folder 'taken'"));
    EXPECT_EQ(folder.read("taken"), "mine");
}

#ifndef _WIN32
TEST_F(Check, UsersTextInTheReportStaysText) {
    folder.write("<em>{x}/\"><em>&amp;.glib", "Fragment bad.frag\nProgram A&B u&v <0 1 2>\nSphere\n<em>\n");
    folder.write("<em>{x}/bad.frag", "void main() { oops; } // </pre><em>\n");
    check({"<em>{x}", "--size=8x8", "--report", "out"});
    const std::string page = folder.read("out/index.html");
    EXPECT_THAT(page, Not(HasSubstr("<em>")));
    for (const char* text : {"<h1>&lt;em&gt;{x}</h1>", "&quot;&gt;&lt;em&gt;&amp;amp;.glib",
                             "// &lt;/pre&gt;&lt;em&gt;", "<h4>A&amp;B</h4>", "<span>u&amp;v</span>"})
        EXPECT_THAT(page, HasSubstr(text));
}

TEST_F(Check, FollowsLinksButNotInACycle) {
    folder.write("in/real/a.glib", ball);
    folder.write("elsewhere/b.glib", ball);
    folder.write("outside.glib", ball);
    std::filesystem::create_directory_symlink("real", folder / "in/alias");
    std::filesystem::create_directory_symlink("../elsewhere", folder / "in/linked");
    std::filesystem::create_directory_symlink("../..", folder / "in/real/up");
    std::filesystem::create_directory_symlink("../in", folder / "elsewhere/back");
    std::filesystem::create_symlink("self.glib", folder / "in/self.glib");
    EXPECT_THAT(statuses(check({"in", "--json"})),
                ElementsAre("in/linked/b.glib ok", "in/real/a.glib ok", "in/self.glib error"));
}
#endif

#ifdef __linux__
TEST_F(Check, SaysOnceThatThereIsNoOpenGl) {
    write_class();
    const system::ProcessResult result =
        run_glibview({"check", "class"}, folder.path(), {{"__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"}});
    EXPECT_EQ(result.exit_code, 3);
    EXPECT_THAT(result.errors, HasSubstr("no OpenGL"));
    EXPECT_EQ(std::ranges::count(result.errors, '\n'), 1);
}
#endif

} // namespace
} // namespace glibview::test::checking
