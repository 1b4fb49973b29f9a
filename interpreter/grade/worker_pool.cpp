#include "grade/worker_pool.hpp"

#include "grade/check_scene.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <thread>

namespace glibview {
namespace {

/// Checks one scene after another in one engine, since starting a driver takes longer than a small scene
/// does.
class Worker {
public:
    Worker(const GradingOptions& options, std::size_t cores) : options_(options) {
        invocation_.shares_errors = false;
        // Left alone, Mesa's software renderer starts a thread for every core in every worker.
        if (std::getenv("LP_NUM_THREADS") == nullptr)
            invocation_.environment["LP_NUM_THREADS"] = std::to_string(cores);
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    ~Worker() {
        if (engine_)
            engine_->dismiss();
    }

    SceneResult check(const FoundScene& scene) {
        if (!scene.is_scene) {
            SceneResult result{scene};
            result.add_all(scene.remarks);
            return result;
        }
        const bool is_used = engine_ != nullptr;
        if (!is_used)
            engine_ = std::make_unique<EngineClient>(invocation_);
        SceneResult result = check_scene(*engine_, scene, options_);
        const EngineClient::Loss loss = engine_->loss();
        if (loss != EngineClient::Loss::none)
            engine_.reset();
        // No student is to fail for what another's scene has left in the driver.
        const bool may_be_innocent =
            is_used && (loss == EngineClient::Loss::crash || loss == EngineClient::Loss::reset);
        return may_be_innocent ? check(scene) : result;
    }

private:
    const GradingOptions& options_;
    Invocation invocation_ = engine::engine_invocation();
    std::unique_ptr<EngineClient> engine_;
};

/// Hands out scenes to any thread, and puts their results back in order.
class CheckQueue {
public:
    CheckQueue(std::size_t count, const CheckListener& listener) : count_(count), listener_(listener) {}

    std::optional<std::size_t> take() {
        const std::lock_guard lock(mutex_);
        return taken_ < count_ && !lacks_opengl() ? std::optional(taken_++) : std::nullopt;
    }

    void finish(std::size_t index, SceneResult result) {
        const std::lock_guard lock(mutex_);
        early_.emplace(index, std::move(result));
        while (early_.contains(in_order_.size()) && !lacks_opengl()) {
            in_order_.push_back(std::move(early_.extract(in_order_.size()).mapped()));
            listener_.on_result(in_order_.back());
        }
        listener_.on_progress(in_order_.size() + early_.size());
    }

    std::vector<SceneResult> results() && { return std::move(in_order_); }

private:
    bool lacks_opengl() const { return !in_order_.empty() && in_order_.back().opening == Opening::no_opengl; }

    std::mutex mutex_;
    std::size_t count_;
    std::size_t taken_ = 0;
    std::map<std::size_t, SceneResult> early_; ///< Finished ahead of their turn.
    std::vector<SceneResult> in_order_;
    const CheckListener& listener_;
};

} // namespace

std::vector<SceneResult> check_in_workers(std::span<const FoundScene> scenes, const GradingOptions& options,
                                          const CheckListener& listener) {
    const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t jobs = std::min(options.jobs.value_or(cores), scenes.size());
    CheckQueue queue(scenes.size(), listener);
    const auto work = [&] {
        Worker worker(options, std::max<std::size_t>(cores / jobs, 1));
        while (const auto index = queue.take())
            queue.finish(*index, worker.check(scenes[*index]));
    };
    std::vector<std::future<void>> threads(jobs);
    for (std::future<void>& thread : threads)
        thread = std::async(std::launch::async, work);
    for (std::future<void>& thread : threads)
        thread.get();
    return std::move(queue).results();
}

} // namespace glibview
