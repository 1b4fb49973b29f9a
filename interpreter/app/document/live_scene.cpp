#include "app/document/live_scene.hpp"

#include "base/find_file.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <algorithm>

namespace glibview::app {
namespace {

/// While a large model is read, the engine pauses this often to draw the version before it.
constexpr double read_slice_seconds = 0.02;

/// How long a frame may run before a save restarts the engine. A new engine must read everything again, so a
/// frame that seems to be only slow is given a chance to end.
double hang_seconds_for_save(double frame_seconds) {
    return std::clamp(2 * frame_seconds, 0.5, 1.5);
}

/// How long a frame may run before a control restarts the engine. The time grows with each retry, so that a
/// frame which is only slow ends in time.
double hang_seconds_for_control(double frame_seconds, int retries) {
    return std::max(4 * frame_seconds, 3.0) * (1 + retries * retries / 4.0);
}

} // namespace

LiveScene::LiveScene(Path path, std::optional<Path> fallback, load::LoadOptions options,
                     std::unique_ptr<engine::EngineClient> client,
                     std::unique_ptr<system::FileWatcher> watcher)
    : path_(std::move(path)), fallback_(std::move(fallback)), options_(std::move(options)),
      engine_(std::move(client)), watcher_(std::move(watcher)),
      newest_(std::make_shared<load::SceneSummary>(load::empty_summary(path_))) {
    start_reading(true);
}

LiveScene::Changes LiveScene::update() {
    const bool has_answers = engine_->take_new_answers();
    if (const auto failure = engine_->take_failure()) {
        const bool was_saved_since =
            reading_.is_open() && failure->activity != engine::EngineActivity::loading;
        explanations_enabled_ =
            failure->activity != engine::EngineActivity::explaining || failure->context_lost_while_idle;
        if (was_saved_since || failure->context_lost_while_idle || !explanations_enabled_)
            restart_engine();
        else
            handle_failure(*failure);
    }
    poll_preparing();
    poll_reading();
    if (!reading_.is_open() && (watcher_->take_change() || is_reload_requested_))
        handle_save();
    if (reading_.is_open() && engine_->busy_seconds() > hang_seconds_for_save(frame_seconds_))
        restart_engine();
    return {std::exchange(has_new_problems_, false), has_answers};
}

void LiveScene::handle_save() {
    if (has_engine_failed())
        state_ = State::starting;
    engine_failure_.reset();
    explanations_enabled_ = true;
    start_reading(std::exchange(is_reload_requested_, false));
}

void LiveScene::reload() {
    is_reload_requested_ = true;
}

void LiveScene::choose_shape(std::string shape) {
    options_.shape = std::move(shape);
    reload();
}

void LiveScene::record_frame(double seconds, std::optional<Failure> error) {
    frame_seconds_ = seconds;
    retries_ = 0;
    const auto place_of = [](const std::optional<Failure>& one) {
        return one ? std::pair(one->where.file->path(), one->where.offset) : std::pair<Path, std::size_t>();
    };
    const auto earlier = std::exchange(frame_error_, std::move(error));
    if (place_of(earlier) != place_of(frame_error_))
        rebuild_problems();
    // In any other state, this frame is the last that a dead engine drew, and its failure still holds.
    if (state_ == State::ready && std::exchange(engine_failure_, std::nullopt))
        rebuild_problems();
}

bool LiveScene::restart_if_failed_or_hung() {
    const bool is_hung = engine_->busy_seconds() > hang_seconds_for_control(frame_seconds_, retries_);
    if (is_loading() || !(is_hung || state_ == State::failed))
        return false;
    retries_ += is_hung ? 1 : 0;
    restart_engine();
    return true;
}

void LiveScene::restart_engine() {
    engine_->terminate();
    ++engine_run_;
    state_ = engine_failure_ ? State::retrying : State::starting;
    engine_has_last_good_ = false;
    preparing_ = {};
    start_reading(false);
}

void LiveScene::watch(std::map<Path, FileStamp> stamps) {
    stamps.insert(watched_folder_.begin(), watched_folder_.end());
    watcher_->watch(std::move(stamps));
}

void LiveScene::start_reading(bool bypass_cache) {
    system::enter_folder(system::initial_working_folder());
    watched_folder_.clear();
    if (fallback_) {
        const Path folder = system::absolute_path(path_).parent_path();
        watched_folder_[folder] = system::disk().stamp(folder);
        if (find_file(system::disk(), to_utf8(path_.filename()), folder).found) {
            // The user's own scene has appeared, and the example is no earlier version of it.
            fallback_.reset();
            watched_folder_.clear();
            last_good_.reset();
            preparing_ = {};
        }
    }
    // The engine may crash before it reports which files it has read.
    std::map<Path, FileStamp> stamps{{path_, system::disk().stamp(path_)}};
    for (const auto& entry : newest_->dependencies)
        stamps[entry.first] = system::disk().stamp(entry.first);
    watch(std::move(stamps));
    progress_ = 0;
    request_read(bypass_cache);
}

void LiveScene::request_read(bool bypass_cache) {
    reading_ = engine_->ask(engine::LoadScene{fallback_.value_or(path_), options_, bypass_cache,
                                              read_slice_seconds, system::initial_working_folder()});
}

void LiveScene::poll_reading() {
    auto reading = reading_.take();
    if (!reading)
        return;
    if (!*reading) {
        handle_failure({engine::EngineFailure::Kind::load_error, reading->error()});
    } else if (std::optional<load::SceneSummary>& summary = (*reading)->summary) {
        poll_preparing(); // Answers come in order, so any earlier compile has ended by now.
        newest_ = being_prepared_ = std::make_shared<load::SceneSummary>(std::move(*summary));
        if (!fallback_)
            path_ = newest_->path; // This has the letter case of the file on the disk.
        watch(newest_->dependencies);
        progress_.reset();
        preparing_ = engine_->ask(engine::CompileScene());
    } else {
        progress_ = (*reading)->fraction;
        request_read(false);
    }
}

void LiveScene::poll_preparing() {
    auto prepared = preparing_.take();
    if (prepared && *prepared)
        handle_version(being_prepared_, std::move(**prepared));
    else if (prepared)
        handle_failure({engine::EngineFailure::Kind::load_error, prepared->error()});
}

void LiveScene::handle_version(std::shared_ptr<const load::SceneSummary> summary,
                               engine::CompileResult prepared) {
    if (auto replaced = std::exchange(prepared.summary, std::nullopt))
        summary = std::make_shared<load::SceneSummary>(std::move(*replaced));
    version_problems_ = prepared.diagnostics;
    frame_error_.reset();
    newest_version_ =
        std::make_shared<SceneVersion>(SceneVersion{std::move(summary), std::move(prepared), engine_run_});
    if (newest_version_->prepared.is_good) {
        last_good_ = newest_version_;
        engine_has_last_good_ = true;
    }
    shown_ = version_problems_.has_errors() && last_good_ ? last_good_ : newest_version_;
    state_ = shows_older_version() && !engine_has_last_good_ ? State::waiting_for_fix : State::ready;
    if (state_ == State::waiting_for_fix)
        engine_failure_.reset(); // The errors in the files are now all that stops the picture.
    rebuild_problems();
}

void LiveScene::handle_failure(engine::EngineFailure failure) {
    if (preparing_.is_open())
        version_problems_ = being_prepared_->diagnostics;
    state_ = failure.kind == engine::EngineFailure::Kind::gpu_reset ? State::gpu_reset : State::failed;
    engine_failure_ = std::move(failure);
    ++engine_run_;
    engine_has_last_good_ = false;
    reading_ = {};
    preparing_ = {};
    progress_.reset();
    if (!shown_)
        shown_ = newest_version_ = std::make_shared<SceneVersion>(SceneVersion{newest_});
    rebuild_problems();
}

void LiveScene::rebuild_problems() {
    problems_ = version_problems_;
    if (engine_failure_) {
        Failure failure = engine_failure_->diagnostic();
        if (engine_failure_->kind == engine::EngineFailure::Kind::gpu_reset)
            failure.message += "; then save a file to try again";
        problems_.error(failure.code, {newest_->scene.source}, failure.message);
    }
    if (frame_error_)
        problems_.add(as_error(*frame_error_, "driver-error"_code));
    has_new_problems_ = true;
}

} // namespace glibview::app
