#include "grade/check_schedule.hpp"

#include <future>
#include <mutex>
#include <set>
#include <thread>

namespace glibview::grade {
namespace {

/// Hands out scenes to any thread, and puts their results back in order.
class CheckQueue {
public:
    CheckQueue(const CheckSchedule& schedule, const CheckListener& listener)
        : schedule_(schedule), listener_(listener) {}

    void check_until_empty(const SceneChecker& check) {
        while (const auto scene = take()) {
            CheckAttempt attempt = attempt_when_allowed(check, *scene);
            const std::scoped_lock lock(mutex_);
            if (attempt.deserves_retry)
                retries_.insert(*scene);
            else
                finish(*scene, std::move(attempt.result));
        }
    }

    /// Call this only when no other thread is checking scenes.
    void retry_each_alone() {
        for (const std::size_t scene : retries_) {
            if (!lacks_opengl())
                finish(scene, attempt_when_allowed(schedule_.make_checker(0), scene).result);
        }
    }

    std::vector<SceneResult> results() && { return std::move(in_order_); }

private:
    using Clock = std::chrono::steady_clock;

    std::optional<std::size_t> take() {
        const std::scoped_lock lock(mutex_);
        return taken_ < schedule_.scenes && !lacks_opengl() ? std::optional(taken_++) : std::nullopt;
    }

    CheckAttempt attempt_when_allowed(const SceneChecker& check, std::size_t scene) {
        while (Clock::now() < resume_at_.load())
            std::this_thread::sleep_until(resume_at_.load());
        CheckAttempt attempt = check(scene);
        if (attempt.has_reset_gpu)
            resume_at_ = Clock::now() + schedule_.pause_after_reset;
        return attempt;
    }

    void finish(std::size_t scene, SceneResult result) {
        early_.emplace(scene, std::move(result));
        while (early_.contains(in_order_.size()) && !lacks_opengl()) {
            in_order_.push_back(std::move(early_.extract(in_order_.size()).mapped()));
            listener_.on_result(in_order_.back());
        }
        listener_.on_progress(in_order_.size() + early_.size());
    }

    bool lacks_opengl() const {
        return !in_order_.empty() && in_order_.back().open_status == engine::OpenStatus::no_opengl;
    }

    const CheckSchedule& schedule_;
    const CheckListener& listener_;
    std::atomic<Clock::time_point> resume_at_ = Clock::now();
    std::mutex mutex_;
    std::size_t taken_ = 0;
    std::set<std::size_t> retries_;
    std::map<std::size_t, SceneResult> early_; ///< Results that are waiting for an earlier scene to finish.
    std::vector<SceneResult> in_order_;
};

} // namespace

std::vector<SceneResult> run_checks(const CheckSchedule& schedule, const CheckListener& listener) {
    CheckQueue queue(schedule, listener);
    std::vector<std::future<void>> threads(std::min(schedule.jobs, schedule.scenes));
    const std::size_t jobs = threads.size();
    for (std::future<void>& thread : threads)
        thread =
            std::async(std::launch::async, [&] { queue.check_until_empty(schedule.make_checker(jobs - 1)); });
    for (std::future<void>& thread : threads)
        thread.get();
    queue.retry_each_alone();
    return std::move(queue).results();
}

} // namespace glibview::grade
