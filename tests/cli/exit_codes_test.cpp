#include "support/program.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

using testing::HasSubstr;

class ExitCodes : public testing::Test {
protected:
    void SetUp() override {
        for (const std::string name : {"oval.glib", "oval.vert", "oval.frag"})
            std::filesystem::copy_file(project_file("scenes/" + name), folder / name);
        folder.write("a.png", "earlier");
    }

    void change(std::string_view name, std::string_view from, std::string_view to) const {
        std::string text = folder.read(name);
        folder.write(name, text.replace(text.find(from), from.size(), to));
    }

    void expect_error(const std::string& headline) const {
        for (const std::vector<std::string>& command :
             {std::vector<std::string>{"check", "oval.glib"}, {"render", "oval.glib", "-o", "a.png"}}) {
            const system::ProcessResult result = run_glibview(command, folder.path());
            EXPECT_EQ(result.exit_code, 1);
            EXPECT_THAT(result.errors, testing::StartsWith(headline));
        }
        EXPECT_EQ(folder.read("a.png"), "earlier");
    }

    ScratchFolder folder;
};

TEST_F(ExitCodes, AGoodSceneRendersInSilenceAtItsWindowSize) {
    change("oval.glib", "Perspective 90", "Perspective 90\nWindowSize 120 80");
    const system::ProcessResult result = run_glibview({"render", "oval.glib", "-o", "a.png"}, folder.path());
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(result.output + result.errors, "");
    EXPECT_EQ(read_pixels(folder / "a.png").size, glm::ivec2(120, 80));
}

TEST_F(ExitCodes, AMissingShaderIsAnError) {
    change("oval.glib", "oval.frag", "ovla.frag");
    expect_error("oval.glib:6:10: error: cannot find 'ovla.frag' in ");
}

TEST_F(ExitCodes, ATypoInTheSceneIsAnError) {
    change("oval.glib", "Sphere", "Shpere");
    expect_error("oval.glib:13:1: error: unknown command 'Shpere'; did you mean 'Sphere'?\n   13 | Shpere 1 "
                 "50 50\n      | ^~~~~~\n");
}

TEST_F(ExitCodes, AShaderThatDoesNotCompileIsAnError) {
    folder.write("oval.frag", "#version 330 compatibility\nuniform float uAd, uBd, uTol;\nvoid main() {\n    "
                              "gl_FragColor = vec4(uTole);\n}\n");
    expect_error("oval.frag:4:25: error: 'uTole' undeclared; did you mean 'uTol'?");
}

TEST_F(ExitCodes, AMissingSceneIsNeverABundledExample) {
    std::filesystem::remove(folder / "oval.glib");
    expect_error("oval.glib: error: cannot find 'oval.glib' in ");
}

TEST_F(ExitCodes, AWarningFailsOnlyUnderStrict) {
    change("oval.glib", "Sphere 1 50 50", "Sphere 1 50 50 50");
    EXPECT_EQ(run_glibview({"check", "oval.glib"}, folder.path()).exit_code, 0);
    EXPECT_EQ(run_glibview({"check", "oval.glib", "--strict"}, folder.path()).exit_code, 1);
}

TEST_F(ExitCodes, WrongUsageIsTwo) {
    for (const char* option : {"--size=big", "--size=0x5", "--time=soon", "--glman=2024", "--mouse=1",
                               "--set=uAdd=1", "--set=uAd", "--wrong"}) {
        const system::ProcessResult result =
            run_glibview({"render", "oval.glib", "-o", "a.png", option}, folder.path());
        EXPECT_EQ(result.exit_code, 2) << option;
        EXPECT_THAT(result.errors, testing::StartsWith("glibview: error: ")) << option;
    }
    EXPECT_EQ(run_glibview({"render", "oval.glib"}, folder.path()).exit_code, 2);
    EXPECT_EQ(run_glibview({"render", "oval.glib", "-o", "oval.frag"}, folder.path()).exit_code, 2);
    EXPECT_EQ(folder.read("a.png"), "earlier");
}

TEST_F(ExitCodes, VersionNamesTheDriver) {
    EXPECT_THAT(run_glibview({"--version"}).output,
                testing::AllOf(testing::StartsWith("glibview "), HasSubstr(", OpenGL 4.")));
}

#ifdef __linux__
TEST_F(ExitCodes, NoOpenGLIsThree) {
    const system::ProcessResult headless =
        run_glibview({"render", "oval.glib", "-o", "a.png"}, folder.path(),
                     {{"__EGL_VENDOR_LIBRARY_FILENAMES", to_utf8(folder / "none.json")}});
    EXPECT_EQ(headless.exit_code, 3);
    EXPECT_THAT(headless.errors, HasSubstr("no OpenGL 4.1 driver"));
    EXPECT_EQ(
        run_glibview({"oval.glib"}, folder.path(), {{"XDG_RUNTIME_DIR", to_utf8(folder.path())}}).exit_code,
        3);
}
#endif

} // namespace
} // namespace glibview::test
