#include "app/document/work_check.hpp"

#include "base/limits.hpp"
#include "base/threads.hpp"
#include "load/sceneless/openable_files.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <algorithm>

namespace glibview::app {
namespace {

/// The disk, with a record of the files that are asked for.
class StampedDisk final : public Files {
public:
    explicit StampedDisk(std::map<Path, FileStamp>& stamps) : stamps_(stamps) {}

    FileStamp stamp(const Path& path) const override {
        return stamps_.try_emplace(path, system::disk().stamp(path)).first->second;
    }
    Result<OpenFile> open(const Path& file) const override {
        stamp(file);
        return system::disk().open(file);
    }
    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        return system::disk().list(folder);
    }
    std::string folder_name(const Path& folder) const override { return system::disk().folder_name(folder); }

private:
    std::map<Path, FileStamp>& stamps_;
};

/// The student's own scenes: not the rubric's stages, nor what is left over from the course's template.
std::vector<Path> scenes_to_assess(const Files& files, const rubric::Rubric& rubric) {
    std::vector<Path> scenes;
    // The course's sample program is listed after every other scene.
    for (const load::OpenableFile& file : load::openable_files_below(files, rubric.path.parent_path())) {
        const auto is_same = [&](const Path& stage) { return stage.lexically_normal() == file.path; };
        if (file.role == load::OpenableFile::Role::scene && (scenes.empty() || !file.is_sample) &&
            std::ranges::none_of(rubric.stage_files, is_same) && scenes.size() < limits::submission_scenes)
            scenes.push_back(file.path);
    }
    std::ranges::sort(scenes);
    return scenes;
}

WorkCheck::Plan plan_check(const Path& rubric, const std::vector<Path>& assets) {
    WorkCheck::Plan plan;
    const StampedDisk files(plan.inputs);
    try {
        plan.rubric = rubric::read_rubric(files, rubric, assets, plan.problems);
        if (plan.rubric)
            plan.scenes = scenes_to_assess(files, *plan.rubric);
    } catch (const std::bad_alloc&) {
        plan.rubric = nullptr;
        plan.problems.error("unreadable-file"_code, {make_source(rubric, "")},
                            "there is not enough memory to read this rubric and its stages");
    }
    return plan;
}

/// A folder's own stamp changes whenever anything is saved in it, such as a hardcopy.
void erase_folders(std::map<Path, FileStamp>& stamps) {
    std::erase_if(stamps, [](const auto& entry) {
        return entry.second.exists && static_cast<bool>(system::disk().list(entry.first));
    });
}

bool is_in_folder(const Path& file, const Path& folder) {
    const Path route = system::absolute_path(file).lexically_relative(system::absolute_path(folder));
    return !route.empty() && *route.begin() != "..";
}

} // namespace

WorkCheck::WorkCheck(Host& host, const Path& rubric, const load::LoadOptions& options)
    : options_{.assets = options.assets, .dialect = options.dialect, .target = options.target},
      engine_(host.start_engine()), watcher_(host.make_file_watcher()),
      planning_(std::async(on_a_thread_if_possible, plan_check, rubric, options.assets)) {}

bool WorkCheck::poll() {
    const std::tuple before(is_running_, progress_, is_out_of_date_);
    if (is_running_ && advance()) {
        is_running_ = false;
        engine_.reset();
        watcher_->watch(plan_.inputs); // The watcher wakes a window that is idle.
    }
    is_out_of_date_ = is_out_of_date_ || has_changed_input();
    return before != std::tuple(is_running_, progress_, is_out_of_date_);
}

bool WorkCheck::advance() {
    if (planning_.valid()) {
        if (planning_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
            return false;
        plan_ = planning_.get();
        erase_folders(plan_.inputs);
    }
    while (assessed_count_ < plan_.scenes.size()) {
        const Path& scene = plan_.scenes[assessed_count_];
        if (!assessment_)
            assessment_.emplace(plan_.rubric,
                                engine::LoadScene{.path = scene,
                                                  .options = options_,
                                                  .bypass_cache = true,
                                                  .working_folder = system::initial_working_folder()});
        if (!assessment_->poll(*engine_)) {
            // An assessment's own progress starts again with each of the scene's Programs.
            progress_ = std::max(progress_, (static_cast<float>(assessed_count_) + assessment_->progress()) /
                                                static_cast<float>(plan_.scenes.size()));
            return false;
        }
        take_score(scene);
        assessment_.reset();
        ++assessed_count_;
    }
    if (plan_.rubric && !best_)
        best_ = BestScene{.score = rubric::unassessed(*plan_.rubric, rubric::Outcome::review,
                                                      "There is no .glib file or C++ program to score. "
                                                      "'Save as scene' makes a .glib of your shaders.")};
    return true;
}

void WorkCheck::take_score(const Path& scene) {
    std::map<Path, FileStamp> inputs = assessment_->dependencies();
    erase_folders(inputs);
    if (!best_ || assessment_->score().is_better_than(best_->score)) {
        best_ = BestScene{scene, assessment_->score()};
        for (const auto& [file, stamp] : inputs) {
            const auto holds_it = [&path = file](const Path& folder) { return is_in_folder(path, folder); };
            if (stamp.exists && !holds_it(plan_.rubric->path.parent_path()) &&
                std::ranges::none_of(options_.assets, holds_it) &&
                std::ranges::count(plan_.rubric->asset_files, file) == 0 &&
                std::ranges::count(plan_.rubric->stage_files, file) == 0)
                best_->outside_files.push_back(file);
        }
    }
    plan_.inputs.merge(inputs);
}

bool WorkCheck::has_changed_input() const {
    return std::ranges::any_of(
        plan_.inputs, [](const auto& entry) { return system::disk().stamp(entry.first) != entry.second; });
}

} // namespace glibview::app
