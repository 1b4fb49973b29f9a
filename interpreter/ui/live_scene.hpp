#pragma once

#include "engine/service.hpp"
#include "system/file_watcher.hpp"

namespace glibview::ui {

/// One version of a scene, as the engine has told of it.
struct SceneVersion {
    std::shared_ptr<const SceneSummary> summary;
    engine::Prepared prepared; ///< Its id is 0 if the engine never got that far.
};

/// A scene in an engine of its own, which follows its files. Nothing here waits, whatever the engine does:
/// it is started anew if it crashes, or if a save finds it stuck.
class LiveScene {
public:
    /// Until `path` exists, any `fallback` is loaded instead. `wake` is called, on any thread, when it is
    /// time to update().
    LiveScene(Path path, std::optional<Path> fallback, LoadOptions options,
              const std::function<void()>& wake);

    struct News {
        bool has_problems = false; ///< problems() has been made anew, and shown() may be another.
        bool has_answers = false;  ///< To ask().
    };
    News update();

    /// Whether update() has to be called now and then, besides after `wake`.
    bool is_waiting() const { return engine_->has_requests(); }

    const Path& path() const { return path_; }
    const LoadOptions& options() const { return options_; }
    /// The bundled example that stands in for it.
    const std::optional<Path>& fallback() const { return fallback_; }

    /// The newest version unless that has errors, and then the last good one. Null until a load has ended.
    const std::shared_ptr<const SceneVersion>& shown() const { return shown_; }
    const SceneSummary& newest() const { return *newest_; }
    /// Of the newest version.
    const Diagnostics& problems() const { return problems_; }
    /// Whether the picture is other than the files would give.
    bool is_stale() const { return is_stale_ || breakdown_ || frame_fault_; }

    bool is_loading() const { return reading_.is_open() || preparing_.is_open(); }
    /// How much of its model the load under way has read; nothing between loads.
    std::optional<float> progress() const { return progress_; }
    /// How long the driver has been at what it is doing, if anything.
    std::optional<double> busy_seconds() const { return engine_->busy_seconds(); }

    /// Loads again now, with nothing taken from earlier loads.
    void reload();
    /// For shaders without a scene; see LoadOptions::shape.
    void choose_shape(std::string shape);

    /// Whether the last good version went with an earlier engine, and the files give no other.
    bool is_frozen() const { return is_stale_ && !has_shown_; }
    /// Whether the engine has shown(), and is free of loads that would replace it.
    bool takes_requests() const { return has_shown_ && !preparing_.is_open(); }

    /// The scene is not to blame for a crash in an explanation, and gets no more of them until a save.
    bool takes_explaining() const { return takes_requests() && !has_crashed_explaining_; }
    /// Whether the engine has ended, and the scene is to blame.
    bool has_broken_down() const { return breakdown_ && !has_shown_; }
    bool has_crashed() const {
        return has_broken_down() && breakdown_->kind == engine::Breakdown::Kind::crash;
    }

    template <class Request>
    engine::Pending<typename Request::Answer> ask(Request request) {
        return engine_->ask(std::move(request));
    }

    /// A frame has come, after `seconds`; or else `fault` has.
    void note_frame(double seconds, std::optional<Failure> fault);

    /// The user has changed what is to be drawn. If the engine is down, or stuck, that is worth another try,
    /// unless the GPU was reset. Returns whether it makes one.
    bool retry_if_stuck();

private:
    void start_reading(bool afresh);
    void ask_to_read(bool afresh);
    void follow_reading();
    void follow_preparing();
    void take_version(std::shared_ptr<const SceneSummary> summary, engine::Prepared prepared);
    void take_breakdown(engine::Breakdown breakdown);
    void restart_engine();
    void list_problems();
    void watch(std::map<Path, FileStamp> stamps);

    Path path_;
    std::optional<Path> fallback_;
    std::map<Path, FileStamp> awaited_; ///< The folder in which `path_` may appear.
    LoadOptions options_;
    const std::unique_ptr<engine::Service> engine_;
    const std::unique_ptr<FileWatcher> watcher_;

    engine::Pending<engine::Reading> reading_;
    engine::Pending<engine::Prepared> preparing_;
    std::shared_ptr<const SceneSummary> being_prepared_;
    std::optional<float> progress_;
    bool wants_afresh_ = false;

    std::shared_ptr<const SceneSummary> newest_;
    std::shared_ptr<const SceneVersion> shown_;
    std::shared_ptr<const SceneVersion> last_good_;
    bool has_shown_ = false;     ///< The engine does.
    bool has_last_good_ = false; ///< Likewise.
    bool is_stale_ = false;
    bool has_crashed_explaining_ = false;

    Diagnostics version_problems_;
    std::optional<engine::Breakdown> breakdown_; ///< Listed until a save, or until a frame comes after all.
    std::optional<Failure> frame_fault_;         ///< Of the latest frame.
    Diagnostics problems_;
    bool has_new_problems_ = false;
    double frame_seconds_ = 0; ///< What a frame may be expected to take.
    int retries_ = 0;          ///< Since a frame last came.
};

} // namespace glibview::ui
