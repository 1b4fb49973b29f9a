#include "system/process.hpp"

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <thread>

namespace glibview::test {
namespace {

using namespace std::chrono_literals;

TEST(Process, AMissingProgramIsToldApart) {
    const system::ProcessSpec missing{{"glibview-has-no-such-program"}};
    EXPECT_EQ(system::run_process(missing).description,
              "cannot find the program 'glibview-has-no-such-program'");
    EXPECT_EQ(system::start_detached(missing).state, system::ProcessState::not_found);
    system::ChildProcess child(missing);
    EXPECT_EQ(child.result().state, system::ProcessState::not_found);
    EXPECT_FALSE(child.write("frame"));
    EXPECT_FALSE(child.wait_for_output("ready", std::nullopt));
    EXPECT_FALSE(child.kill().succeeded());
}

TEST(Process, RunsOurOwnExecutable) {
    const auto result = system::run_process({{to_utf8(system::executable_path()), "--gtest_list_tests"}});
    EXPECT_TRUE(result.succeeded());
    EXPECT_THAT(result.output, testing::HasSubstr("RunsOurOwnExecutable"));
}

TEST(Process, AMissingFolderIsNotAMissingProgram) {
    const ScratchFolder scratch;
    EXPECT_EQ(
        system::run_process({.arguments = {to_utf8(system::executable_path())}, .folder = scratch / "gone"})
            .state,
        system::ProcessState::not_started);
}

#ifndef _WIN32

system::ProcessSpec shell(const std::string& script) {
    return {{"sh", "-c", script}};
}

TEST(Process, CapturesBothStreamsAndTheStatus) {
    const auto result = system::run_process(shell("echo out; echo err >&2; exit 7"));
    EXPECT_EQ(result.output, "out\n");
    EXPECT_EQ(result.errors, "err\n");
    EXPECT_EQ(result.exit_code, 7);
    EXPECT_EQ(result.description, "'sh' exited with status 7");
}

TEST(Process, ArgumentsStayText) {
    EXPECT_EQ(system::run_process({{"printf", "%s|", "$HOME; *", "a 'b\"", "", "é"}}).output,
              "$HOME; *|a 'b\"||é|");
}

TEST(Process, TakesAnEnvironmentAndAFolder) {
    const ScratchFolder scratch;
    scratch.write("here", "inside");
    system::ProcessSpec process_spec = shell("echo $ADDED ${HOME-unset} $(cat here)");
    process_spec.environment = {{"ADDED", "yes"}, {"HOME", std::nullopt}};
    process_spec.folder = scratch.path();
    EXPECT_EQ(system::run_process(process_spec).output, "yes unset inside\n");
}

TEST(Process, ReportsASignal) {
    const auto result = system::run_process(shell("kill -TERM $$"));
    EXPECT_EQ(result.state, system::ProcessState::signalled);
    EXPECT_EQ(result.signal, SIGTERM);
    EXPECT_FALSE(result.succeeded());
}

TEST(Process, IsKilledAtItsTimeout) {
    system::ChildProcess child(shell("echo begun; exec sleep 1000"));
    ASSERT_TRUE(child.wait_for_output("begun", std::nullopt));
    const auto result = child.finish(50ms);
    EXPECT_EQ(result.state, system::ProcessState::timed_out);
    EXPECT_EQ(result.output, "begun\n");
    EXPECT_EQ(result.description, "'sh' was stopped after 0.05 s");
}

TEST(Process, WritingMoreThanAPipeHoldsDoesNotDeadlock) {
    const std::string bytes(4'000'000, 'x');
    system::ChildProcess child({{"cat"}});
    EXPECT_TRUE(child.write(bytes));
    EXPECT_TRUE(child.write("end"));
    EXPECT_TRUE(child.finish().output == bytes + "end");
}

TEST(Process, WritingToAProgramThatQuitFailsAndKeepsItsReason) {
    system::ChildProcess child(shell("echo no codec >&2; exit 1"));
    EXPECT_FALSE(child.write(std::string(4'000'000, 'x')));
    EXPECT_FALSE(child.write("more"));
    EXPECT_EQ(child.finish().errors, "no codec\n");
}

TEST(Process, KillGivesTimeToCleanUp) {
    system::ChildProcess child(
        shell("trap 'echo clean; exit' TERM; echo ready; while :; do sleep 0.01; done"));
    ASSERT_TRUE(child.wait_for_output("ready", std::nullopt));
    EXPECT_FALSE(child.wait_for_output("clean", 10ms));
    EXPECT_EQ(child.result().state, system::ProcessState::running);
    EXPECT_EQ(child.kill(60s).output, "ready\nclean\n");
}

TEST(Process, DiesWithItsObject) {
    std::string id;
    {
        system::ChildProcess child(shell("echo $$; exec sleep 1000"));
        ASSERT_TRUE(child.wait_for_output("\n", std::nullopt));
        id = child.result().output;
    }
    EXPECT_FALSE(system::run_process(shell("kill -0 " + id)).succeeded());
}

TEST(Process, ThreadsGetTheirOwnResults) {
    std::vector<std::future<void>> threads(8);
    int count = 0;
    for (auto& thread : threads)
        thread = std::async(std::launch::async, [name = std::to_string(++count)] {
            for (int round = 0; round < 10; ++round)
                EXPECT_EQ(system::run_process({{"echo", name}}).output, name + "\n");
        });
}

TEST(Process, ADetachedProgramGoesOn) {
    const ScratchFolder scratch;
    system::ProcessSpec process_spec = shell("sleep 0.05; : > done");
    process_spec.folder = scratch.path();
    ASSERT_TRUE(system::start_detached(process_spec).started());
    for (int tries = 0; tries < 3000 && !exists(scratch / "done"); ++tries)
        std::this_thread::sleep_for(10ms);
    EXPECT_TRUE(exists(scratch / "done"));
}

#endif

} // namespace
} // namespace glibview::test
