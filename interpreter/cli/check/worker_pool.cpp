#include "cli/check/worker_pool.hpp"

#include "base/text.hpp"
#include "cli/check/result_json.hpp"
#include "cli/progress_line.hpp"
#include "system/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <mutex>
#include <thread>

namespace glibview {
namespace {

Invocation worker_invocation(const FoundScene& scene, const CheckOptions& options, std::size_t cores) {
    Invocation invocation{{to_utf8(executable_path()), "check", "--as-worker",
                           fmt::format("--timeout={}", options.timeout_seconds)}};
    std::vector<std::string>& arguments = invocation.arguments;
    std::ranges::copy(to_arguments(options.common), std::back_inserter(arguments));
    if (!options.report_folder.empty())
        arguments.emplace_back("--with-picture");
    if (!options.glsl_folder.empty())
        arguments.push_back("--emit-glsl=" + to_utf8(options.glsl_folder / scene.short_path.parent_path()));
    arguments.insert(arguments.end(), {"--", to_utf8(scene.path)});
    // Left alone, Mesa's software renderer starts a thread for every core in every worker.
    if (std::getenv("LP_NUM_THREADS") == nullptr)
        invocation.environment["LP_NUM_THREADS"] = std::to_string(cores);
    return invocation;
}

std::optional<SceneResult> latest_result(std::string_view output) {
    std::optional<SceneResult> latest;
    for (const std::string_view line : split(output, "\n")) {
        if (auto result = decode_result(line))
            latest = std::move(result);
    }
    return latest;
}

void add_crash(const ProcessResult& process, std::string_view activity, SceneResult& result) {
    const std::string how =
        process.state == ProcessState::signalled ? fmt::format("signal {}", process.signal)
        : process.started() ? fmt::format("status {:#x}", static_cast<unsigned>(process.exit_code))
                            : process.description;
    result.add({Severity::error,
                {},
                fmt::format("glibview or the graphics driver crashed while {} ({})", activity, how)});
    constexpr std::size_t most_quoted = 2000;
    if (const std::string_view last_words = trimmed(process.errors); !last_words.empty())
        result.add({Severity::note, {}, fmt::format("it said: {}", last_words.substr(0, most_quoted))});
    result.verdict = Verdict::crash;
}

SceneResult check_one(const FoundScene& scene, const CheckOptions& options, std::size_t cores) {
    if (!scene.problem.empty()) {
        SceneResult result{scene};
        result.add({Severity::error, {}, scene.problem});
        return result;
    }
    const ProcessResult process =
        run_process(worker_invocation(scene, options, cores),
                    std::chrono::milliseconds(std::llround(1000 * options.timeout_seconds)));
    const std::optional<SceneResult> latest = latest_result(process.output);
    SceneResult result = latest.value_or(SceneResult());
    result.scene = scene;

    const std::string_view activity = latest ? "drawing this scene" : "loading or compiling this scene";
    if (process.state == ProcessState::timed_out) {
        result.add({Severity::error,
                    {},
                    fmt::format("still {} after {} s; look for an endless loop, or raise --timeout", activity,
                                options.timeout_seconds)});
        result.verdict = Verdict::timeout;
    } else if (!process.succeeded() || !latest) {
        add_crash(process, activity, result);
    }
    return result;
}

/// Hands out scenes to any thread, and puts their results back in order.
class CheckQueue {
public:
    explicit CheckQueue(std::size_t count) : count_(count), progress_(count, "scenes") {}

    std::optional<std::size_t> take() {
        const std::lock_guard lock(mutex_);
        return taken_ < count_ && !lacks_opengl() ? std::optional(taken_++) : std::nullopt;
    }

    void finish(std::size_t index, SceneResult result) {
        const std::lock_guard lock(mutex_);
        early_.emplace(index, std::move(result));
        while (early_.contains(in_order_.size()) && !lacks_opengl()) {
            in_order_.push_back(std::move(early_.extract(in_order_.size()).mapped()));
            for (const Finding& finding : in_order_.back().findings) {
                progress_.erase();
                write_text(stderr, finding.headline + "\n" + finding.excerpt);
            }
        }
        progress_.show(in_order_.size() + early_.size());
    }

    std::vector<SceneResult> results() && { return std::move(in_order_); }

private:
    bool lacks_opengl() const {
        return !in_order_.empty() && in_order_.back().opening == ExitCode::no_opengl;
    }

    std::mutex mutex_;
    std::size_t count_;
    std::size_t taken_ = 0;
    std::map<std::size_t, SceneResult> early_; ///< Finished ahead of their turn.
    std::vector<SceneResult> in_order_;
    ProgressLine progress_;
};

} // namespace

std::vector<SceneResult> check_in_workers(std::span<const FoundScene> scenes, const CheckOptions& options) {
    const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t jobs = std::min(options.jobs.value_or(cores), scenes.size());
    CheckQueue queue(scenes.size());
    const auto work = [&] {
        while (const auto index = queue.take())
            queue.finish(*index, check_one(scenes[*index], options, std::max<std::size_t>(cores / jobs, 1)));
    };
    std::vector<std::future<void>> threads(jobs);
    for (std::future<void>& thread : threads)
        thread = std::async(std::launch::async, work);
    for (std::future<void>& thread : threads)
        thread.get();
    return std::move(queue).results();
}

} // namespace glibview
