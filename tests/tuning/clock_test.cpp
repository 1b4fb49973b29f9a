#include "tuning/clock.hpp"

#include <gtest/gtest.h>

namespace glibview {
namespace {

TEST(AnimationClock, CountsOnlyTimeInWhichItPlaysAndTheSceneMoves) {
    tuning::AnimationClock clock;
    clock.tick(100, true);
    clock.tick(102, true);
    EXPECT_EQ(clock.seconds(), 2);
    clock.play(false);
    clock.tick(110, true);
    clock.play(true);
    clock.tick(120, true);
    clock.tick(121, false);
    clock.tick(130, true);
    clock.tick(131, true);
    EXPECT_EQ(clock.seconds(), 3);
}

TEST(AnimationClock, AStepPausesAndStopsAtZero) {
    tuning::AnimationClock clock;
    clock.step(3);
    EXPECT_FALSE(clock.playing());
    EXPECT_DOUBLE_EQ(clock.seconds(), 0.05);
    clock.step(-10);
    EXPECT_EQ(clock.seconds(), 0);
}

TEST(AnimationClock, ScrubbingStaysInThePeriod) {
    tuning::AnimationClock clock;
    clock.set(27);
    clock.scrub(1, 10);
    EXPECT_EQ(clock.seconds(), 21);
    clock.scrub(10, 10);
    clock.scrub(10, 10);
    EXPECT_NEAR(clock.seconds(), 30, 1e-3);
    clock.scrub(-5, 10);
    EXPECT_NEAR(clock.seconds(), 20, 1e-9);
}

TEST(AnimationClock, ScrubbingToTheStartOfAnInexactPeriodStaysThere) {
    for (int count = 1; count < 200; ++count) {
        tuning::AnimationClock clock;
        clock.set((count + 0.5) * 0.7);
        clock.scrub(0, 0.7);
        clock.scrub(0, 0.7);
        EXPECT_NEAR(clock.seconds(), count * 0.7, 1e-4);
    }
}

} // namespace
} // namespace glibview
