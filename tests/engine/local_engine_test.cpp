#include "engine/client/local_engine.hpp"

#include "base/memory_files.hpp"

#include <glad/gl.h>
#include <gmock/gmock.h>

namespace glibview::engine::local_engine_test {
namespace {

class LocalEngineTest : public testing::Test {
protected:
    LocalEngineTest() { files.write("a.frag", "void main() { gl_FragColor = vec4(1., 0., 0., 1.); }"); }

    void run_tasks() {
        while (!tasks.empty()) {
            for (const auto& task : std::exchange(tasks, {}))
                task();
        }
    }

    SceneId open() {
        engine->ask(LoadScene{.path = "a.frag"});
        auto compiled = engine->ask(CompileScene());
        run_tasks();
        return (*compiled.take().value()).id;
    }

    MemoryFiles files;
    std::vector<std::function<void()>> tasks;
    int wakes = 0;
    std::unique_ptr<EngineClient> engine = std::make_unique<LocalEngine>(
        files, [this] { ++wakes; }, [this](std::function<void()> task) { tasks.push_back(std::move(task)); });
};

TEST_F(LocalEngineTest, AnAnswerComesOnlyBetweenEvents) {
    auto drawn = engine->ask(DrawFrame{{open(), {}}});
    wakes = 0;
    EXPECT_FALSE(drawn.take());
    EXPECT_TRUE(engine->has_requests());
    run_tasks();
    EXPECT_EQ(wakes, 1);
    EXPECT_TRUE(engine->take_new_answers());
    EXPECT_THAT(drawn.take().value()->image.data, testing::ElementsAre(255, 0, 0, 255));
}

TEST_F(LocalEngineTest, ATerminatedEngineAnswersNothingAndTheNextKnowsNoScene) {
    const DrawFrame request{{open(), {}}};
    auto dropped = engine->ask(request);
    engine->terminate();
    auto later = engine->ask(request);
    run_tasks();
    EXPECT_FALSE(dropped.take());
    EXPECT_FALSE(dropped.is_open());
    EXPECT_EQ(later.take().value().error(), "the scene is no longer open");
}

TEST_F(LocalEngineTest, AnAnimationGoesOnFromItsOwnFrameAfterADebugRedraw) {
    files.write("a.glib", "Animate\nAtomicCounterBuffer 1 1 0\nFragment a.frag\nProgram "
                          "P\nScreenQuad\nPrintAtomicCounterBuffer 1 0 0\n");
    files.write("a.frag",
                "#version 430 compatibility\nlayout(binding = 0) uniform atomic_uint count;\n"
                "void main() { atomicCounterIncrement(count); gl_FragColor = vec4(0., 0., 0., 1.); }");
    engine->ask(LoadScene{.path = "a.glib"});
    auto preparing = engine->ask(CompileScene());
    run_tasks();
    const CompileResult compiled = *preparing.take().value();
    if (!compiled.driver.has.compute)
        GTEST_SKIP() << "it needs OpenGL 4.3";
    const FrameRequest frame_request{compiled.id, {.size = {2, 2}}};
    engine->ask(DrawFrame{frame_request});
    engine->ask(ExplainFrame{frame_request, true});
    auto next = engine->ask(DrawFrame{frame_request, RenderTargetStep::advance});
    run_tasks();
    EXPECT_THAT(next.take().value()->printed, testing::ElementsAre("buffer 1, counter 0: 8"));
}

/// Makes the driver report a reset of the GPU after that many queries, until another context is made.
void imitate_reset_after(int queries) {
    static int left = 0;
    left = queries;
    GLAD_GL_ARB_robustness = 1;
    glad_glGetGraphicsResetStatusARB = []() -> GLenum {
        return left-- > 0 ? GL_NO_ERROR : GL_UNKNOWN_CONTEXT_RESET_ARB;
    };
}

TEST_F(LocalEngineTest, OnlyAResetDuringAFrameIsBlamedOnTheScene) {
    for (const bool is_between_requests : {true, false}) {
        auto drawn = engine->ask(DrawFrame{{open(), {}}});
        imitate_reset_after(is_between_requests ? 0 : 1);
        run_tasks();
        EXPECT_FALSE(drawn.take());
        EXPECT_EQ(engine->take_failure().value().context_lost_while_idle, is_between_requests);
    }
    auto drawn = engine->ask(DrawFrame{{open(), {}}});
    run_tasks();
    EXPECT_TRUE(drawn.take().value());
}

TEST_F(LocalEngineTest, AScheduledTaskMayOutliveTheEngine) {
    engine->ask(LoadScene{.path = "a.frag"});
    engine.reset();
    run_tasks();
    EXPECT_EQ(wakes, 0);
}

} // namespace
} // namespace glibview::engine::local_engine_test
