#include "ui/live_scene.hpp"

#include "base/find_file.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "ui/host.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

/// While a large model is read, frames of the scene before it get their turn this often.
constexpr double reading_turn = 0.02;

/// A new engine must read everything again, so a frame that seems to be only slow is given a chance to end.
double patience_of_a_save(double frame_seconds) {
    return std::clamp(2 * frame_seconds, 0.5, 1.5);
}

/// It grows, so that a frame which is only slow does end at some try.
double patience_of_a_control(double frame_seconds, int retries) {
    return std::max(4 * frame_seconds, 3.0) * (1 + retries * retries / 4.0);
}

} // namespace

LiveScene::LiveScene(Path path, std::optional<Path> fallback, LoadOptions options,
                     const std::function<void()>& wake)
    : path_(std::move(path)), fallback_(std::move(fallback)), options_(std::move(options)),
      engine_(start_engine(wake)), watcher_(make_file_watcher(wake)),
      newest_(std::make_shared<SceneSummary>(empty_summary(path_))) {
    start_reading(true);
}

LiveScene::News LiveScene::update() {
    const bool has_answers = engine_->take_news();
    if (const auto breakdown = engine_->take_breakdown()) {
        const bool was_saved_since = reading_.is_open() && breakdown->activity != engine::Activity::reading;
        has_crashed_explaining_ =
            breakdown->activity == engine::Activity::explaining && !breakdown->is_innocent;
        if (was_saved_since || breakdown->is_innocent || has_crashed_explaining_)
            restart_engine();
        else
            take_breakdown(*breakdown);
    }
    follow_preparing();
    follow_reading();
    if (!reading_.is_open() && (watcher_->take_change() || wants_afresh_)) {
        breakdown_.reset();
        has_crashed_explaining_ = false;
        start_reading(std::exchange(wants_afresh_, false));
    }
    if (reading_.is_open() && engine_->busy_seconds() > patience_of_a_save(frame_seconds_))
        restart_engine();
    return {std::exchange(has_new_problems_, false), has_answers};
}

void LiveScene::reload() {
    wants_afresh_ = true;
}

void LiveScene::choose_shape(std::string shape) {
    options_.shape = std::move(shape);
    reload();
}

void LiveScene::note_frame(double seconds, std::optional<Failure> fault) {
    frame_seconds_ = seconds;
    retries_ = 0;
    const auto place_of = [](const std::optional<Failure>& one) {
        return one ? std::pair(one->where.file->path(), one->where.offset) : std::pair<Path, std::size_t>();
    };
    const auto earlier = std::exchange(frame_fault_, std::move(fault));
    if (place_of(earlier) != place_of(frame_fault_))
        list_problems();
    if (has_shown_ && std::exchange(breakdown_, std::nullopt)) // Or it is the last picture of a dead engine.
        list_problems();
}

bool LiveScene::retry_if_stuck() {
    const bool is_stuck = engine_->busy_seconds() > patience_of_a_control(frame_seconds_, retries_);
    // Windows stops the whole machine after six resets in a minute, which dragging a slider would soon cause.
    const bool is_down = has_broken_down() && breakdown_->kind != engine::Breakdown::Kind::gpu_reset;
    if (reading_.is_open() || preparing_.is_open() || !(is_stuck || is_down))
        return false;
    retries_ += is_stuck ? 1 : 0;
    restart_engine();
    return true;
}

void LiveScene::restart_engine() {
    engine_->abandon();
    has_shown_ = has_last_good_ = false;
    preparing_ = {};
    start_reading(false);
}

void LiveScene::watch(std::map<Path, FileStamp> stamps) {
    stamps.insert(awaited_.begin(), awaited_.end());
    watcher_->watch(std::move(stamps));
}

void LiveScene::start_reading(bool afresh) {
    enter_folder(first_working_folder());
    awaited_.clear();
    if (fallback_) {
        const Path folder = full_path(path_).parent_path();
        awaited_[folder] = disk().stamp(folder);
        if (find_file(disk(), to_utf8(path_.filename()), folder)
                .found) { // Nothing of the example is the user's.
            fallback_.reset();
            awaited_.clear();
            last_good_.reset();
            preparing_ = {};
        }
    }
    // The engine may crash before it tells which files it has read.
    std::map<Path, FileStamp> stamps{{path_, disk().stamp(path_)}};
    for (const auto& entry : newest_->dependencies)
        stamps[entry.first] = disk().stamp(entry.first);
    watch(std::move(stamps));
    progress_ = 0;
    ask_to_read(afresh);
}

void LiveScene::ask_to_read(bool afresh) {
    reading_ = engine_->ask(
        engine::ReadScene{fallback_.value_or(path_), options_, afresh, reading_turn, first_working_folder()});
}

void LiveScene::follow_reading() {
    auto reading = reading_.take();
    if (!reading)
        return;
    if (!*reading) {
        take_breakdown({engine::Breakdown::Kind::refusal, reading->error()});
    } else if (std::optional<SceneSummary>& summary = (*reading)->summary) {
        follow_preparing(); // One that was asked for earlier has been answered by now.
        newest_ = being_prepared_ = std::make_shared<SceneSummary>(std::move(*summary));
        if (!fallback_)
            path_ = newest_->path; // In its true letter case.
        watch(newest_->dependencies);
        progress_.reset();
        preparing_ = engine_->ask(engine::PrepareScene());
    } else {
        progress_ = (*reading)->fraction;
        ask_to_read(false);
    }
}

void LiveScene::follow_preparing() {
    auto prepared = preparing_.take();
    if (prepared && *prepared)
        take_version(being_prepared_, std::move(**prepared));
    else if (prepared)
        take_breakdown({engine::Breakdown::Kind::refusal, prepared->error()});
}

void LiveScene::take_version(std::shared_ptr<const SceneSummary> summary, engine::Prepared prepared) {
    if (auto replaced = std::exchange(prepared.summary, std::nullopt))
        summary = std::make_shared<SceneSummary>(std::move(*replaced));
    version_problems_ = prepared.diagnostics;
    frame_fault_.reset();
    const auto version =
        std::make_shared<SceneVersion>(SceneVersion{std::move(summary), std::move(prepared)});
    if (version->prepared.is_good) {
        last_good_ = version;
        has_last_good_ = true;
    }
    is_stale_ = version_problems_.has_errors() && last_good_;
    shown_ = is_stale_ ? last_good_ : version;
    has_shown_ = !is_stale_ || has_last_good_;
    if (!has_shown_)
        breakdown_.reset(); // Another try is of no use.
    list_problems();
}

void LiveScene::take_breakdown(engine::Breakdown breakdown) {
    if (preparing_.is_open())
        version_problems_ = being_prepared_->diagnostics;
    breakdown_ = std::move(breakdown);
    has_shown_ = has_last_good_ = false;
    reading_ = {};
    preparing_ = {};
    progress_.reset();
    if (!shown_)
        shown_ = std::make_shared<SceneVersion>(SceneVersion{newest_});
    list_problems();
}

void LiveScene::list_problems() {
    problems_ = version_problems_;
    if (breakdown_) {
        Failure failure = breakdown_->failure();
        if (breakdown_->kind == engine::Breakdown::Kind::gpu_reset)
            failure.message += "; then save a file to try again";
        problems_.error(failure.code, {newest_->scene.source}, failure.message);
    }
    if (frame_fault_)
        problems_.add(as_error(*frame_fault_, "driver-error"_code));
    has_new_problems_ = true;
}

} // namespace glibview::ui
