#include "archive/zip.hpp"
#include "base/limits.hpp"
#include "support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace glibview::test::export_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view before_scene =
    R"(<title>glibview</title><script id="scene" type="application/zip">)";
constexpr std::string_view after_scene = "</script><p>end</p>";

std::string from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        EXPECT_NE(digits.find(digit), std::string_view::npos);
        bits = bits << 6U | static_cast<unsigned>(digits.find(digit));
        if ((count += 6) >= 8)
            bytes += static_cast<char>(bits >> (count -= 8));
    }
    return bytes;
}

class Export : public testing::Test {
protected:
    Export() {
        folder.write("template.html", std::string(before_scene) + std::string(after_scene));
        folder.write("a.frag", "uniform float uK; // </script><b>\nvoid main() { gl_FragColor = vec4(uK); }");
    }

    system::ProcessResult run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "export");
        return run_glibview(std::move(arguments), folder.path(), {{"GLIBVIEW_TEMPLATE", "template.html"}});
    }

    /// Nothing but base64 may have been added to the template.
    std::unique_ptr<Files> files_in(std::string_view name) const {
        const std::string page = folder.read(name);
        EXPECT_TRUE(page.starts_with(before_scene) && page.ends_with(after_scene));
        return *archive::read_zip(from_base64(
            page.substr(before_scene.size(), page.size() - before_scene.size() - after_scene.size())));
    }

    bool has_page() const { return std::filesystem::exists(folder / "a.html"); }

    ScratchFolder folder;
};

class ExportAssignment : public Export {
protected:
    ExportAssignment() {
        folder.write("start/a.glib", "LookAt 0 0 4  0 0 0  0 1 0\nFragment b.frag\nProgram P\nSphere\n");
        folder.write("start/b.frag", "void main() { gl_FragColor = ?????; }");
        folder.write("start/answer.frag", "void main() { gl_FragColor = vec4(1.); }");
        folder.write("task.md", "Make it white.");
        folder.write("models/flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        folder.write("week2/stages/flat.glib", "Obj flat.obj\n");
        write_rubric("stages/flat.glib");
    }

    void write_rubric(const std::string& stage) const {
        folder.write("week2/white.toml", "[pictures]\nplain = { stage = '" + stage +
                                             "' }\n[[criterion]]\nname = 'White'\npoints = 1\n"
                                             "require = 'red(plain) > 0'\n");
    }
};

TEST_F(ExportAssignment, HoldsTheStarterWithItsBlanksAndAllThatTheRubricNeeds) {
    const auto ran = run({"start/a.glib", "-o", "a.html", "--rubric", "week2/white.toml", "--assets=models",
                          "--handout=task.md", "--strict"});
    ASSERT_EQ(ran.exit_code, 0) << ran.errors;
    EXPECT_EQ(ran.errors, "");
    const auto files = files_in("a.html");
    EXPECT_THAT(archive::zip_names(*files),
                testing::UnorderedElementsAre("a.glib", "b.frag", "flat.obj", "glibview.json", "rubric.toml",
                                              "stages/flat.glib", "task.md"));
    const auto manifest = nlohmann::json::parse(*read_file(*files, "glibview.json", limits::zip_bytes));
    EXPECT_EQ(manifest.at("assignment").dump(),
              R"({"files":["rubric.toml","stages/flat.glib","flat.obj","task.md"],"title":"week2"})");
}

TEST_F(ExportAssignment, IsRefusedForAMistakeInTheRubricOrInTheStarter) {
    const std::vector<std::string> arguments{"start/a.glib", "-oa.html", "--rubric=week2/white.toml",
                                             "--assets=models"};
    write_rubric("stages/lost.glib");
    EXPECT_THAT(run(arguments).errors, HasSubstr("white.toml:2:20: error"));
    write_rubric("flat");
    folder.write("start/a.glib", "Fragment b.frag\nProgram P\nSpere\n");
    EXPECT_THAT(run(arguments).errors, HasSubstr("a.glib:3:1: error"));
    EXPECT_THAT(run({"start/a.glib", "-oa.html", "--rubric"}).errors, HasSubstr("rubric.toml"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.html"));
}

TEST_F(Export, ThePageHoldsTheSceneAndTheOptions) {
    const system::ProcessResult result = run({"a.frag", "-o", "a.html", "--set", "uK=0.25", "--time", "2"});
    ASSERT_EQ(result.exit_code, 0) << result.errors;
    const auto files = files_in("a.html");
    EXPECT_THAT(archive::zip_names(*files), ElementsAre("a.frag", "glibview.json"));
    EXPECT_EQ(*read_file(*files, "a.frag", limits::zip_bytes), folder.read("a.frag"));
    const auto stored = nlohmann::json::parse(*read_file(*files, "glibview.json", limits::zip_bytes));
    EXPECT_EQ(stored["scene"], "a.frag");
    EXPECT_EQ(stored["values"][0]["value"][0], 0.25);
    EXPECT_EQ(stored["time"], 2);
    EXPECT_EQ(stored["playing"], false);
}

TEST_F(Export, ALoopThatDoesNotEndIsAnError) {
    folder.write(
        "a.frag",
        "void main() { float x = 0.;\nwhile (x < 1.) x *= gl_FragCoord.x; gl_FragColor = vec4(x); }");
    const system::ProcessResult result = run({"a.frag", "-o", "a.html"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, HasSubstr("a.frag:2:1: error: this loop doesn't end"));
    EXPECT_FALSE(has_page());
}

TEST_F(Export, AnExampleByItsFullPathTakesOnlyItsOwnFiles) {
    ASSERT_EQ(run({to_utf8(project_file("scenes/oval.glib")), "-o", "a.html", "--strict"}).errors, "");
    EXPECT_THAT(archive::zip_names(*files_in("a.html")),
                ElementsAre("glibview.json", "oval.frag", "oval.glib", "oval.vert"));
}

TEST_F(Export, ItListsWhatItPacksAndLeavesOutAMapThatIsNoPicture) {
    folder.write("notes.txt", "private");
    folder.write("work/m.ply", "ply\nformat ascii 1.0\ncomment TextureFile ../notes.txt\nelement vertex 1\n"
                               "property float x\nproperty float y\nend_header\n0 0\n");
    const system::ProcessResult result = run({"work/m.ply", "-o", "a.html"});
    EXPECT_THAT(archive::zip_names(*files_in("a.html")), ElementsAre("glibview.json", "scene/m.ply"));
    EXPECT_EQ(result.errors.find("is white"), result.errors.rfind("is white")) << "it is said once";
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr("a.html holds 1 file"), HasSubstr("m.ply ("),
                                              HasSubstr("notes.txt failed to load")));
}

TEST_F(Export, ASceneWithAnErrorMakesNoPage) {
    folder.write("a.frag", "void main() { gl_FragColor = oops; }");
    const system::ProcessResult result = run({"a.frag", "-o", "a.html"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, HasSubstr("a.frag:1:30: error:"));
    EXPECT_FALSE(has_page());
}

TEST_F(Export, WhatABrowserCannotDrawIsAWarning) {
    folder.write("a.frag", "#version 420\nlayout(rgba8) uniform image2D uImage;\n"
                           "void main() { gl_FragColor = imageLoad(uImage, ivec2(0)); }");
    const system::ProcessResult strict = run({"a.frag", "-o", "a.html", "--strict"});
    EXPECT_EQ(strict.exit_code, 1);
    EXPECT_FALSE(has_page());
    const system::ProcessResult result = run({"a.frag", "-o", "a.html"});
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.errors,
                testing::ContainsRegex("a.frag:[0-9]+:[0-9]+: warning: the page won't draw this scene"));
    EXPECT_TRUE(has_page());
}

TEST_F(Export, WrongUsageMakesNoPage) {
    EXPECT_EQ(run({"a.frag", "-o", "a.frag"}).exit_code, 2);
    EXPECT_EQ(run({"a.frag", "-o", "a.html", "--set", "uOther=1"}).exit_code, 2);
    EXPECT_FALSE(has_page());
}

TEST_F(Export, NoInputIsReplaced) {
    folder.write("white.html", "const vec4 white = vec4(1.);");
    folder.write("a.frag", "#include \"white.html\"\nvoid main() { gl_FragColor = white; }");
    for (const char* input : {"white.html", "template.html"}) {
        const std::string before = folder.read(input);
        EXPECT_EQ(run({"a.frag", "-o", input}).exit_code, 1);
        EXPECT_EQ(folder.read(input), before);
    }
}

TEST_F(Export, AnExportedPageIsNoTemplate) {
    ASSERT_EQ(run({"a.frag", "-o", "b.html"}).exit_code, 0);
    folder.write("template.html", folder.read("b.html"));
    EXPECT_THAT(run({"a.frag", "-o", "a.html"}).errors,
                HasSubstr("not the glibview.html that pages are made from"));
    EXPECT_FALSE(has_page());
}

TEST_F(Export, TheTemplateIsFoundWhereEachPackageHasItOrElseItSaysHowToGetOne) {
    folder.write("bin/readme", "");
    const Path program = folder / "bin" / Path(GLIBVIEW_PROGRAM).filename();
    std::filesystem::copy_file(GLIBVIEW_PROGRAM, program);
    const system::ProcessSpec copy{{to_utf8(program), "export", "a.frag", "-o", "a.html"},
                                   {{"GLIBVIEW_TEMPLATE", std::nullopt}},
                                   folder.path()};
    EXPECT_THAT(system::run_process(copy).errors, HasSubstr("run './dev web'"));
    for (const char* place :
         {"bin/glibview.html", "share/glibview/glibview.html", "Resources/glibview.html"}) {
        const Path file = folder.write(place, folder.read("template.html"));
        EXPECT_EQ(system::run_process(copy).exit_code, 0) << place;
        std::filesystem::remove(file);
    }
}

} // namespace
} // namespace glibview::test::export_test
