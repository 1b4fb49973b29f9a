#pragma once

#include "engine/client/engine_client.hpp"
#include "system/file_watcher.hpp"

namespace glibview::app {

/// The result of one load of a scene's files.
struct SceneVersion {
    std::shared_ptr<const load::SceneSummary> summary;
    engine::CompileResult prepared; ///< The id is 0 if the engine failed before it had compiled the scene.
    std::size_t engine_run = 0;     ///< Counts the restarts of the engine, since each counts its ids from 1.
};

/// A scene that is loaded again whenever one of its files is saved (hot reloading), in an engine of its own.
/// No call blocks, whatever the engine does.
/// The engine is restarted after a crash, or if a save finds it hung.
class LiveScene {
public:
    /// What the engine can do with shown(). A load that follows a save may be under way in `ready` and in
    /// `waiting_for_fix` too, since the version before it is still on show.
    ///
    ///     starting --loaded--> ready --crash, or no memory--> failed --control--> retrying --loaded--> ready
    ///                          ready --reset of the GPU-----> gpu_reset
    ///     failed, retrying or gpu_reset --save--> starting
    enum class State {
        starting,        ///< A new engine is loading the scene.
        ready,           ///< The engine has shown() loaded, and can draw it.
        waiting_for_fix, ///< The files have errors, and the last good version was lost with an earlier
                         ///< engine.
        failed,          ///< The engine crashed, ran out of memory or refused the scene.
        retrying,        ///< A new engine is loading the scene, while the last one's failure is still listed.
        /// The system reset the GPU. Only a save tries again: Windows stops the whole machine after six
        /// resets in a minute, which dragging a slider would soon cause.
        gpu_reset,
    };

    /// Until `path` exists, any `fallback` is loaded instead.
    LiveScene(Path path, std::optional<Path> fallback, load::LoadOptions options,
              std::unique_ptr<engine::EngineClient> client, std::unique_ptr<system::FileWatcher> watcher);

    struct Changes {
        bool has_problems = false; ///< problems() has been rebuilt, and shown() may be another version.
        bool has_answers = false;  ///< The engine has answered a request from ask().
    };
    /// Takes the engine's answers and the changes to the files, and moves on to the next state.
    Changes update();

    /// Whether problems() has been rebuilt since the last update().
    bool has_new_problems() const { return has_new_problems_; }

    State state() const { return state_; }

    /// Whether update() must also be polled, besides being called when the engine or the watcher has news.
    bool is_waiting() const { return engine_->has_requests(); }

    const Path& path() const { return path_; }
    const load::LoadOptions& options() const { return options_; }
    /// The bundled example that is loaded while path() does not exist.
    const std::optional<Path>& fallback() const { return fallback_; }

    /// The newest version, or the last good one if the newest has errors. Null until a load has ended.
    const std::shared_ptr<const SceneVersion>& shown() const { return shown_; }
    const load::SceneSummary& newest() const { return *newest_; }
    /// The problems of the newest version, and any failure of the engine or of the latest frame.
    const Diagnostics& problems() const { return problems_; }
    /// Whether the picture on show is older than the files.
    bool is_stale() const { return shows_older_version() || engine_failure_ || frame_error_; }

    bool is_loading() const { return reading_.is_open() || preparing_.is_open(); }
    /// The fraction of a model that the current load has read. There is none between loads.
    std::optional<float> progress() const { return progress_; }
    /// How long the driver has worked on the current request, if there is one.
    std::optional<double> busy_seconds() const { return engine_->busy_seconds(); }

    /// Loads the scene again, and bypasses the cache of earlier loads.
    void reload();
    /// Sets the shape for shaders that have no scene; see LoadOptions::shape.
    void choose_shape(std::string shape);

    /// Whether the picture is of the last good version, which the engine can no longer draw.
    bool is_frozen() const { return shows_older_version() && state_ != State::ready; }
    /// Whether the engine has shown() loaded, and is not compiling a version that would replace it.
    bool accepts_requests() const { return state_ == State::ready && !preparing_.is_open(); }

    /// Whether the engine may be asked to explain a frame. A crash in an explanation is not the scene's
    /// fault, and only turns explanations off until the next save.
    bool accepts_explanations() const { return accepts_requests() && explanations_enabled_; }
    /// Whether the scene has ended an engine, and no new engine has loaded it since.
    bool has_engine_failed() const {
        return state_ == State::failed || state_ == State::retrying || state_ == State::gpu_reset;
    }
    bool has_crashed() const {
        return has_engine_failed() && engine_failure_ &&
               engine_failure_->kind == engine::EngineFailure::Kind::crash;
    }

    template <class Request>
    engine::Pending<typename Request::Answer> ask(Request request) {
        return engine_->ask(std::move(request));
    }

    /// Records that a frame took `seconds`, and any `error` that it found in the user's files.
    void record_frame(double seconds, std::optional<Failure> error);

    /// Call this after the user has changed a control. It restarts an engine that has failed or hung, except
    /// after a reset of the GPU. Returns whether it did.
    bool restart_if_failed_or_hung();

private:
    bool shows_older_version() const { return shown_ != newest_version_; }

    void handle_save();
    void start_reading(bool bypass_cache);
    void request_read(bool bypass_cache);
    void poll_reading();
    void poll_preparing();
    void handle_version(std::shared_ptr<const load::SceneSummary> summary, engine::CompileResult prepared);
    void handle_failure(engine::EngineFailure failure);
    void restart_engine();
    void rebuild_problems();
    void watch(std::map<Path, FileStamp> stamps);

    Path path_;
    std::optional<Path> fallback_;
    std::map<Path, FileStamp> watched_folder_; ///< The folder in which `path_` may appear.
    load::LoadOptions options_;
    const std::unique_ptr<engine::EngineClient> engine_;
    const std::unique_ptr<system::FileWatcher> watcher_;

    State state_ = State::starting;
    engine::Pending<engine::LoadProgress> reading_;
    engine::Pending<engine::CompileResult> preparing_;
    std::shared_ptr<const load::SceneSummary> being_prepared_;
    std::optional<float> progress_;
    bool is_reload_requested_ = false;
    bool explanations_enabled_ = true;

    std::shared_ptr<const load::SceneSummary> newest_;
    std::shared_ptr<const SceneVersion> newest_version_;
    std::shared_ptr<const SceneVersion> shown_;
    std::shared_ptr<const SceneVersion> last_good_;
    /// True if the running engine still has `last_good_` loaded. False after it restarts.
    bool engine_has_last_good_ = false;

    Diagnostics version_problems_;
    /// The last engine's failure, which is listed until a save, or until a new engine draws a frame.
    std::optional<engine::EngineFailure> engine_failure_;
    std::optional<Failure> frame_error_; ///< The error that the latest frame found in the user's files.
    Diagnostics problems_;
    bool has_new_problems_ = false;
    std::size_t engine_run_ = 0;
    double frame_seconds_ = 0; ///< How long the latest frame took, and so the next may be expected to.
    int retries_ = 0;          ///< Restarts of a hung engine since a frame last arrived.
};

} // namespace glibview::app
