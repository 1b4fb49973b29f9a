#include "app/document/live_scene.hpp"

#include <gmock/gmock.h>

#include <deque>

namespace glibview::app {
namespace {

using State = LiveScene::State;
using FailureKind = engine::EngineFailure::Kind;

/// An engine that answers, hangs or fails only when a test says so.
class FakeEngine final : public engine::EngineClient {
public:
    /// Answers the oldest request.
    void answer(engine::Reply reply) {
        if (requests.empty())
            throw std::logic_error("nothing was asked");
        requests.front()->reply = std::move(reply);
        requests.front()->is_finished = true;
        requests.pop_front();
    }
    void fail(engine::EngineFailure failure) {
        terminate();
        failure_ = std::move(failure);
    }

    void terminate() override {
        for (const auto& request : std::exchange(requests, {}))
            request->is_finished = true;
        seconds_busy.reset();
    }
    std::optional<engine::EngineFailure> take_failure() override {
        return std::exchange(failure_, std::nullopt);
    }
    bool take_new_answers() override { return false; }
    bool has_requests() const override { return !requests.empty(); }
    std::optional<double> busy_seconds() const override { return seconds_busy; }
    double worked_seconds() const override { return 0; }

    std::deque<std::shared_ptr<engine::RequestState>> requests;
    std::optional<double> seconds_busy;

private:
    std::shared_ptr<engine::RequestState> post(engine::Request request) override {
        return requests.emplace_back(std::make_shared<engine::RequestState>(std::move(request)));
    }

    std::optional<engine::EngineFailure> failure_;
};

struct FakeWatcher final : system::FileWatcher {
    void watch(std::map<Path, FileStamp> /*stamps*/) override {}
    bool take_change() override { return std::exchange(has_change, false); }

    bool has_change = false;
};

class LiveSceneStates : public testing::Test {
protected:
    /// Answers the two requests of a load.
    void finish_load(bool is_good = true) {
        client->answer({engine::LoadProgress{1, load::empty_summary(live.path())}});
        live.update();
        engine::CompileResult compiled{.id = ++last_id, .is_good = is_good};
        if (!is_good)
            compiled.diagnostics.error("driver-error"_code, {}, "a shader has a mistake");
        client->answer({std::move(compiled)});
        live.update();
    }
    void save() {
        watcher->has_change = true;
        live.update();
    }
    void fail(engine::EngineFailure failure) {
        client->fail(std::move(failure));
        live.update();
    }
    std::vector<std::string> codes() const {
        std::vector<std::string> names;
        for (const Diagnostic& problem : live.problems().all())
            names.push_back(problem.code.name);
        return names;
    }

    FakeEngine* client = new FakeEngine;
    FakeWatcher* watcher = new FakeWatcher;
    LiveScene live{"scene.glib",
                   std::nullopt,
                   {},
                   std::unique_ptr<engine::EngineClient>(client),
                   std::unique_ptr<system::FileWatcher>(watcher)};
    engine::SceneId last_id = 0;
};

TEST_F(LiveSceneStates, TheFirstLoadMakesItReady) {
    EXPECT_EQ(live.state(), State::starting);
    EXPECT_FALSE(live.accepts_requests());
    finish_load();
    EXPECT_EQ(live.state(), State::ready);
    EXPECT_TRUE(live.accepts_requests());
    EXPECT_FALSE(live.is_stale());
    EXPECT_FALSE(live.restart_if_failed_or_hung());
}

TEST_F(LiveSceneStates, ASaveWithErrorsKeepsTheLastGoodVersion) {
    finish_load();
    save();
    EXPECT_TRUE(live.accepts_requests());
    finish_load(false);
    EXPECT_EQ(live.state(), State::ready);
    EXPECT_EQ(live.shown()->prepared.id, 1U);
    EXPECT_TRUE(live.is_stale());
    EXPECT_FALSE(live.is_frozen());
    save();
    finish_load();
    EXPECT_EQ(live.shown()->prepared.id, 3U);
    EXPECT_FALSE(live.is_stale());
}

TEST_F(LiveSceneStates, AfterAGpuResetAControlDoesNotRetryButASaveDoes) {
    finish_load();
    fail({.kind = FailureKind::gpu_reset});
    EXPECT_EQ(live.state(), State::gpu_reset);
    EXPECT_THAT(codes(), testing::ElementsAre("crash"));
    EXPECT_FALSE(live.restart_if_failed_or_hung());
    EXPECT_FALSE(client->has_requests());
    save();
    EXPECT_EQ(live.state(), State::starting);
    finish_load();
    EXPECT_EQ(live.state(), State::ready);
    EXPECT_THAT(codes(), testing::IsEmpty());
}

TEST_F(LiveSceneStates, AfterACrashOrALackOfMemoryAControlRetries) {
    finish_load();
    for (const auto& [kind, code] :
         {std::pair(FailureKind::crash, "crash"), std::pair(FailureKind::out_of_memory, "out-of-memory")}) {
        fail({.kind = kind});
        EXPECT_EQ(live.state(), State::failed);
        EXPECT_EQ(live.has_crashed(), kind == FailureKind::crash);
        ASSERT_TRUE(live.restart_if_failed_or_hung());
        EXPECT_EQ(live.state(), State::retrying);
        EXPECT_FALSE(live.restart_if_failed_or_hung());
        finish_load();
        EXPECT_EQ(live.state(), State::ready);
        EXPECT_THAT(codes(), testing::ElementsAre(code));
        live.record_frame(0.01, std::nullopt);
        EXPECT_THAT(codes(), testing::IsEmpty());
    }
}

TEST_F(LiveSceneStates, TheLastFrameOfADeadEngineDoesNotClearItsFailure) {
    finish_load();
    fail({});
    live.record_frame(0.01, std::nullopt);
    EXPECT_THAT(codes(), testing::ElementsAre("crash"));
}

TEST_F(LiveSceneStates, ErrorsAfterACrashFreezeThePictureUntilTheyAreFixed) {
    finish_load();
    fail({});
    save();
    finish_load(false);
    EXPECT_EQ(live.state(), State::waiting_for_fix);
    EXPECT_TRUE(live.is_frozen());
    EXPECT_FALSE(live.restart_if_failed_or_hung());
    EXPECT_THAT(codes(), testing::ElementsAre("driver-error"));
    save();
    finish_load();
    EXPECT_EQ(live.state(), State::ready);
}

TEST_F(LiveSceneStates, AContextThatWasLostWhileIdleIsReplacedWithNoMessage) {
    finish_load();
    fail({.kind = FailureKind::gpu_reset, .context_lost_while_idle = true});
    EXPECT_EQ(live.state(), State::starting);
    EXPECT_TRUE(live.is_loading());
    EXPECT_THAT(codes(), testing::IsEmpty());
}

TEST_F(LiveSceneStates, ACrashInAnExplanationTurnsExplanationsOffUntilASave) {
    finish_load();
    fail({.activity = engine::EngineActivity::explaining});
    finish_load();
    EXPECT_TRUE(live.accepts_requests());
    EXPECT_FALSE(live.accepts_explanations());
    EXPECT_THAT(codes(), testing::IsEmpty());
    save();
    finish_load();
    EXPECT_TRUE(live.accepts_explanations());
}

TEST_F(LiveSceneStates, ASaveRestartsAHungEngineSoonerThanAControlDoes) {
    finish_load();
    client->seconds_busy = 2;
    EXPECT_FALSE(live.restart_if_failed_or_hung());
    save();
    EXPECT_EQ(live.state(), State::starting);
    finish_load();
    client->seconds_busy = 3.5;
    EXPECT_TRUE(live.restart_if_failed_or_hung());
    finish_load();
    client->seconds_busy = 3.5;
    EXPECT_FALSE(live.restart_if_failed_or_hung()) << "each retry waits longer";
}

} // namespace
} // namespace glibview::app
