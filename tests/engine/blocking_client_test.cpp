#include "engine/client/blocking_client.hpp"

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace glibview::engine::blocking_client_test {
namespace {

class WaitingForAnEngine : public testing::Test {
protected:
    Result<LoadProgress> load() { return client.ask(LoadScene{.path = scene}); }

    test::ScratchFolder folder;
    Path scene = folder.write("a.glib", "Sphere\n");
    engine::BlockingClient client{{.arguments = {GLIBVIEW_PROGRAM, std::string(engine_flag)}}};
};

TEST_F(WaitingForAnEngine, ATimeoutLastsUntilARestart) {
    client.limit_from_now(0);
    EXPECT_EQ(load().failure().code, "timeout"_code);
    client.limit_from_now(600);
    EXPECT_EQ(load().failure().code, "timeout"_code);
    EXPECT_TRUE(client.has_failed_with(EngineFailure::Kind::timeout));

    client.restart();
    EXPECT_FALSE(client.ask(ListShaders())) << "the new engine has no scene";
    EXPECT_FALSE(client.failure());
    EXPECT_TRUE(load());
    client.shut_down();
}

TEST_F(WaitingForAnEngine, ALimitOnEachRequestLeavesLoadingAlone) {
    client.limit_each_request(0);
    EXPECT_TRUE(load());
    EXPECT_EQ(client.ask(CompileScene()).failure().code, "timeout"_code);
}

TEST(BlockingClient, AProcessThatExitsIsACrashWithWhatItPrinted) {
    engine::BlockingClient client({.arguments = {GLIBVIEW_PROGRAM, "--no-such-option"}});
    EXPECT_EQ(client.ask(ListShaders()).failure().code, "crash"_code);
    EXPECT_THAT(client.failure().value_or(EngineFailure()).stderr_text,
                testing::HasSubstr("--no-such-option"));
}

} // namespace
} // namespace glibview::engine::blocking_client_test
