#include "grade/check_scene.hpp"

#include "grade/scores/score_scene.hpp"
#include "system/processors.hpp"

#include <algorithm>

namespace glibview::grade {
namespace {

/// Checks one scene after another in one engine,
/// since starting a driver takes longer than a small scene does.
class CheckWorker {
public:
    CheckWorker(const GradingOptions& options, std::size_t cores) : options_(options) {
        process_spec_.inherits_stderr = false;
        // By default, Mesa's software renderer starts a thread for every core in every worker.
        if (std::getenv("LP_NUM_THREADS") == nullptr)
            process_spec_.environment["LP_NUM_THREADS"] = std::to_string(cores);
    }

    CheckWorker(const CheckWorker&) = delete;
    CheckWorker& operator=(const CheckWorker&) = delete;

    ~CheckWorker() {
        if (engine_)
            engine_->shut_down();
    }

    CheckAttempt check(const FoundScene& scene) {
        if (!scene.is_scene) {
            SceneResult result{scene};
            result.add_all(scene.diagnostics);
            if (options_.rubric)
                result.score = score_without_scene(scene, *options_.rubric);
            return {std::move(result)};
        }
        if (!engine_)
            engine_ = std::make_unique<engine::BlockingClient>(process_spec_);
        CheckAttempt attempt{check_scene(*engine_, scene, options_)};
        note_engine_failure(attempt, attempt.result.verdict >= Verdict::error);
        if (options_.rubric) {
            // What ended the engine may be a model that the rubric's stages don't need.
            if (engine_->failure() && !engine_->has_failed_with(engine::EngineFailure::Kind::interruption))
                engine_->restart();
            attempt.result.score = score_scene(*engine_, scene, options_);
            note_engine_failure(attempt, true);
        }
        if (engine_->failure())
            engine_.reset();
        return attempt;
    }

private:
    /// A student must not fail because the machine was busy, or because another student's scene has upset the
    /// driver.
    void note_engine_failure(CheckAttempt& attempt, bool has_spoilt_result) const {
        using enum engine::EngineFailure::Kind;
        attempt.has_reset_gpu = attempt.has_reset_gpu || engine_->has_failed_with(gpu_reset);
        attempt.deserves_retry = attempt.deserves_retry || attempt.has_reset_gpu ||
                                 engine_->has_failed_with(crash) || (engine_->failure() && has_spoilt_result);
    }

    const GradingOptions& options_;
    system::ProcessSpec process_spec_ = engine::engine_process_spec();
    std::unique_ptr<engine::BlockingClient> engine_;
};

} // namespace

std::vector<SceneResult> check_in_workers(std::span<const FoundScene> scenes, const GradingOptions& options,
                                          const CheckListener& listener) {
    const std::size_t cores = system::usable_processors();
    const auto make_checker = [&](std::size_t others) -> SceneChecker {
        const auto worker =
            std::make_shared<CheckWorker>(options, std::max<std::size_t>(cores / (others + 1), 1));
        return [worker, scenes](std::size_t scene) { return worker->check(scenes[scene]); };
    };
    return run_checks({scenes.size(), options.jobs.value_or(cores), make_checker}, listener);
}

} // namespace glibview::grade
