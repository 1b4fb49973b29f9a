#include "base/code_index.hpp"
#include "base/text.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

#include <gmock/gmock.h>

namespace glibview::test::explain_command {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

void expect_fits_a_terminal(std::string_view text) {
    for (const std::string_view line : split(text, "\n"))
        EXPECT_LT(line.size(), 80U) << line;
}

TEST(CodePages, APageIsPrintedAsWrappedPlainText) {
    const system::ProcessResult result = run_glibview({"explain", "unknown-name"});
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(result.errors, "");
    EXPECT_THAT(result.output, StartsWith("unknown-name\n============\n\nA shader "));
    EXPECT_THAT(result.output, HasSubstr("\n\nWrong\n-----\n\na.frag:\n\n    void main() {\n        float "));
    EXPECT_THAT(result.output, HasSubstr("\n\nRight\n-----\n"));
    EXPECT_THAT(result.output, Not(HasSubstr("`")));
    expect_fits_a_terminal(result.output);
}

TEST(CodePages, WithNoCodeAllAreListed) {
    const ScratchFolder folder;
    const system::ProcessResult result = run_glibview({"explain"}, folder.path());
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.output, HasSubstr("\n\nUniforms\n"));
    for (const CodeSummary& summary : list_codes())
        EXPECT_THAT(result.output, HasSubstr("\n  " + summary.code + "  "));
    expect_fits_a_terminal(result.output);
}

TEST(CodePages, LetterCaseAndUnderscoresAreForgiven) {
    EXPECT_THAT(run_glibview({"explain", "Unknown_NAME"}).output, StartsWith("unknown-name\n"));
}

TEST(CodePages, AnUnknownCodeIsWrongUsage) {
    const system::ProcessResult misspelt = run_glibview({"explain", "unkown-name"});
    EXPECT_EQ(misspelt.exit_code, 2);
    EXPECT_EQ(misspelt.output, "");
    EXPECT_THAT(misspelt.errors, HasSubstr("did you mean 'unknown-name'?"));

    const system::ProcessResult unknown = run_glibview({"explain", "README"});
    EXPECT_EQ(unknown.exit_code, 2);
    EXPECT_THAT(unknown.errors, HasSubstr("to list the codes, run: glibview explain"));
}

#ifdef __linux__
TEST(CodePages, ASceneThatIsCalledExplainStillOpens) {
    const ScratchFolder folder;
    folder.write("explain", "Sphere 1\n");
    folder.write("explain.glib", "Sphere 1\n");
    const auto run = [&](std::vector<std::string> arguments) {
        return run_glibview(std::move(arguments), folder.path(),
                            {{"XDG_RUNTIME_DIR", to_utf8(folder.path())}});
    };
    // With no display, a scene that is found gets as far as the window, which can't open.
    constexpr int no_window = 3;
    EXPECT_EQ(run({"explain"}).exit_code, no_window);
    EXPECT_EQ(run({"explain.glib"}).exit_code, no_window);
    EXPECT_EQ(run({"explain", "--axes"}).exit_code, no_window);
    EXPECT_EQ(run({"--axes", "explain"}).exit_code, no_window);
    EXPECT_EQ(run({"check", "--size=8x8", "explain.glib", "explain"}).exit_code, 0);
    EXPECT_THAT(run({"explain", "limit"}).output, StartsWith("limit\n"));
    EXPECT_THAT(run({"explain", "--help"}).output, HasSubstr("list the codes"));
}

TEST(CodePages, ATerminalIsToldTheCodeOfTheFirstMostSevereMessage) {
    const ScratchFolder folder;
    folder.write("a.glib", "Translate 0 0 0 0\nShpere 1\nEndFor\n");
    for (const std::string command : {"render a.glib -o a.png", "check a.glib", "probe a.glib --at 1,1"}) {
        const std::string shown = run_in_terminal("\"$0\" " + command, folder.path()).errors;
        EXPECT_THAT(shown, EndsWith("To learn more, run: glibview explain unknown-command\n")) << command;
        EXPECT_EQ(shown.find("To learn more"), shown.rfind("To learn more")) << command;
    }
}

TEST(CodePages, ThereIsNoHintWithoutATerminalOrWithoutACode) {
    const ScratchFolder folder;
    folder.write("bad.glib", "Shpere 1\n");
    folder.write("good.glib", "LookAt 0 0 3  0 0 0  0 1 0\nSphere 1\n");
    EXPECT_THAT(run_glibview({"check", "bad.glib"}, folder.path()).errors,
                testing::AllOf(HasSubstr("Shpere"), Not(HasSubstr("To learn more"))));
    EXPECT_EQ(run_in_terminal("\"$0\" render good.glib -o a.png --size 8x8", folder.path()).errors, "");
    EXPECT_THAT(run_in_terminal("\"$0\" render good.glib", folder.path()).errors,
                testing::AllOf(HasSubstr("error"), Not(HasSubstr("To learn more"))));
}
#endif

} // namespace
} // namespace glibview::test::explain_command
