// A driver that stalls or crashes, and output that would be lost or would destroy something.

#include "support/program.hpp"
#include "support/slow_shader.hpp"

#include <gmock/gmock.h>

namespace glibview::test::careful {
namespace {

using testing::HasSubstr;

class FailureHandling : public testing::Test {
protected:
    FailureHandling() {
        folder.write("slow.frag", slow_shader);
        folder.write("slow.glib", "Ortho -1 1 -1 1\nFragment slow.frag\nProgram P uMix 0\nQuadXY 0 5\n");
        folder.write("ball.glib", "WindowSize 16 16\nLookAt 0 0 3 0 0 0 0 1 0\nSphere\n");
        folder.write("a.png", "earlier");
    }

    /// `script` ends in `exec "$0" "$@"`, perhaps with redirections.
    system::ProcessResult in_shell(const std::string& script, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"sh", "-c", script, GLIBVIEW_PROGRAM});
        return system::run_process({std::move(arguments), {}, folder.path()}, std::chrono::minutes(5));
    }

    ScratchFolder folder;
};

TEST_F(FailureHandling, ASlowFrameTimesOut) {
    for (std::vector<std::string> command : {std::vector<std::string>{"render", "-o", "a.png"},
                                             {"render", "-o", "a%d.png"},
                                             {"probe", "--at=1,1"}}) {
        // A probe draws one pixel, which is quick; the frames before it, of an animation, are whole.
        command.insert(command.end(), {"slow.glib", "--timeout=1", "--time=1"});
        folder.write("slow.glib", folder.read("slow.glib") + (command[0] == "probe" ? "Animate\n" : ""));
        const system::ProcessResult result = run_glibview(command, folder.path());
        EXPECT_EQ(result.exit_code, 1);
        EXPECT_THAT(result.errors, HasSubstr("slow.glib: error: still "));
        EXPECT_THAT(result.errors, HasSubstr("after 1 s; give the shaders less work, or raise --timeout"));
    }
    EXPECT_EQ(folder.read("a.png"), "earlier");
    EXPECT_FALSE(std::filesystem::exists(folder / "a1.png"));
}

TEST_F(FailureHandling, RenderNeverOverwritesTheScenesOwnFiles) {
    ASSERT_TRUE(run_glibview({"render", "ball.glib", "-o", "skin-1.bmp"}, folder.path()).succeeded());
    const std::string skin = folder.read("skin-1.bmp");
    folder.write("ball.glib", "Background 1 0 0\nTexture2D 5 skin-1.bmp\n" + folder.read("ball.glib"));
    for (const char* output : {"skin-1.bmp", "./skin-1.bmp", "skin-%d.bmp"}) {
        const system::ProcessResult result =
            run_glibview({"render", "ball.glib", "-o", output}, folder.path());
        EXPECT_EQ(result.exit_code, 1);
        EXPECT_THAT(result.errors, HasSubstr("would replace 'skin-1.bmp', which the scene reads"));
    }
    EXPECT_EQ(folder.read("skin-1.bmp"), skin);
}

TEST_F(FailureHandling, AFilesControlCharactersDoNotReachTheTerminal) {
    const std::string introducer = "\xC2\x9B";
    folder.write("a.frag", "void main() { gl_FragColor = vec4(1.); } // " + introducer + "2J\n");
    folder.write("a.glib", "Fragment a.frag\nProgram P" + introducer + " u" + introducer +
                               " 1\nOrtho -1 1 -1 1\nQuadXY 0 5\n");
    for (const std::vector<std::string>& command : {std::vector<std::string>{"probe", "a.glib", "--at=8,8"},
                                                    {"probe", "a.glib", "--at=8,8", "--json"},
                                                    {"check", "a.glib", "--json"}}) {
        const system::ProcessResult result = run_glibview(command, folder.path());
        EXPECT_THAT(result.errors, HasSubstr("a.glib:2:"));
        EXPECT_THAT(result.output + result.errors, testing::Not(HasSubstr(introducer)));
    }
}

#ifdef __linux__
/// The system kills a process that passes its limit of processor time, as an engine in a slow frame will.
const std::string with_little_time = R"(ulimit -c 0; ulimit -t 4; exec "$0" "$@")";

TEST_F(FailureHandling, ACrashOfTheDriverIsAnError) {
    const system::ProcessResult result = in_shell(with_little_time, {"render", "slow.glib", "-o", "a.png"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, HasSubstr("slow.glib: error: glibview or the graphics driver crashed while"));
    EXPECT_EQ(folder.read("a.png"), "earlier");
}

TEST_F(FailureHandling, ASceneThatCrashesItsWorkerFailsAlone) {
    folder.write("next.glib", folder.read("ball.glib"));
    const system::ProcessResult result = in_shell(with_little_time, {"check", ".", "--jobs=1"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.output, testing::EndsWith("slow.glib (crashed)\n3 scenes: 2 passed, 1 failed\n"));
}

TEST_F(FailureHandling, OutputThatIsLostIsAnError) {
    for (const char* redirection : {">/dev/full", ">&-"}) {
        for (const std::vector<std::string>& command :
             {std::vector<std::string>{"probe", "ball.glib", "--at=8,8"},
              {"check", "ball.glib", "--json"},
              {"--help"}}) {
            const system::ProcessResult result =
                in_shell(std::string(R"(exec "$0" "$@" )") + redirection, command);
            EXPECT_EQ(result.exit_code, 1) << command[0] << redirection;
            EXPECT_THAT(result.errors, HasSubstr("error: cannot write to standard output"));
        }
    }
}

TEST_F(FailureHandling, AnInterruptionEndsAVideoInTheMiddleOfAFrame) {
    const system::ProcessResult result =
        in_shell(R"(exec timeout -s INT 3 "$0" "$@")", {"render", "slow.glib", "-o", "a.mp4"});
    EXPECT_EQ(result.exit_code, 124);
    EXPECT_FALSE(std::filesystem::exists(folder / "a.mp4"));
}
#endif

} // namespace
} // namespace glibview::test::careful
