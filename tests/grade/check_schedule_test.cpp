#include "grade/check_schedule.hpp"

#include <gmock/gmock.h>

#include <atomic>

namespace glibview::test::check_schedule {
namespace {

using testing::ElementsAre;

std::vector<grade::Verdict> verdicts_of(const grade::CheckSchedule& schedule) {
    std::vector<grade::Verdict> heard;
    grade::run_checks(schedule, {[&](const grade::SceneResult& result) { heard.push_back(result.verdict); },
                                 [](std::size_t) {}});
    return heard;
}

TEST(CheckSchedule, ATimeoutIsTriedOnceMoreWhenAllElseHasEnded) {
    std::atomic<int> first_attempts = 0;
    std::vector<std::size_t> retried;
    const auto make_checker = [&](std::size_t others) -> grade::SceneChecker {
        return [&, others](std::size_t scene) {
            if (others > 0) {
                ++first_attempts;
            } else {
                EXPECT_EQ(first_attempts, 5);
                retried.push_back(scene);
            }
            // Scene 1 is slow only on a busy machine, and scene 3 always is.
            const bool times_out = scene == 3 || (scene == 1 && others > 0);
            return grade::CheckAttempt{{.verdict = times_out ? grade::Verdict::timeout : grade::Verdict::ok},
                                       times_out};
        };
    };
    using enum grade::Verdict;
    EXPECT_THAT(verdicts_of({5, 3, make_checker}), ElementsAre(ok, ok, ok, timeout, ok));
    EXPECT_THAT(retried, ElementsAre(1, 3));
}

TEST(CheckSchedule, NothingIsDrawnSoonAfterAResetOfTheGpu) {
    constexpr std::chrono::milliseconds pause{50};
    std::vector<std::chrono::steady_clock::time_point> starts;
    const auto make_checker = [&](std::size_t /*others*/) -> grade::SceneChecker {
        return [&](std::size_t scene) {
            starts.push_back(std::chrono::steady_clock::now());
            const bool resets = scene == 0;
            return grade::CheckAttempt{
                {.verdict = resets ? grade::Verdict::error : grade::Verdict::ok}, resets, resets};
        };
    };
    EXPECT_THAT(verdicts_of({2, 1, make_checker, pause}),
                ElementsAre(grade::Verdict::error, grade::Verdict::ok));
    ASSERT_EQ(starts.size(), 3);
    EXPECT_GE(starts[1] - starts[0], pause);
}

} // namespace
} // namespace glibview::test::check_schedule
