#pragma once

#include "app/host.hpp"
#include "rubric/assess/assessment.hpp"

#include <future>

namespace glibview::app {

/// One run of Check my work. It scores every scene in and below a rubric's folder, and keeps the best, as
/// `check . --rubric` does. It has an engine of its own, so the scene on show is left alone. No call blocks.
class WorkCheck {
public:
    /// Of `options`, only what says how to read files is used. Values that are not in the files don't count.
    WorkCheck(Host& host, const Path& rubric, const load::LoadOptions& options);

    /// Goes on with the check, or once it is over, looks for changes to its files. Returns whether anything
    /// that the other methods report has changed.
    bool poll();

    bool is_running() const { return is_running_; }
    /// How much has been judged, from 0 to 1.
    float progress() const { return progress_; }
    /// Whether a file has changed since the check read it.
    bool is_out_of_date() const { return is_out_of_date_; }

    struct Plan {
        std::shared_ptr<const rubric::Rubric> rubric; ///< Null until it has been read, or if it has errors.
        Diagnostics problems;                         ///< The mistakes in the rubric and in its stages.
        std::vector<Path> scenes;
        std::map<Path, FileStamp> inputs; ///< The files that were read, or were looked for in vain.
    };
    const Plan& plan() const { return plan_; }

    struct BestScene {
        Path path; ///< Empty if the folder has no scene.
        rubric::Score score;
        /// The files that the scene uses from outside the rubric's folder, which a grader won't have.
        std::vector<Path> outside_files;
    };
    /// The best so far. It is unset to the end if the rubric has errors.
    const std::optional<BestScene>& best() const { return best_; }

private:
    /// Returns whether the check is over.
    bool advance();
    void take_score(const Path& scene);
    bool has_changed_input() const;

    const load::LoadOptions options_;
    std::unique_ptr<engine::EngineClient> engine_; ///< Null once the check is over, to free its memory.
    const std::unique_ptr<system::FileWatcher> watcher_;
    std::future<Plan> planning_;
    Plan plan_;
    std::size_t assessed_count_ = 0;
    std::optional<rubric::Assessment> assessment_;
    std::optional<BestScene> best_;
    float progress_ = 0;
    bool is_running_ = true;
    bool is_out_of_date_ = false;
};

} // namespace glibview::app
