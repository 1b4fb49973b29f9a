#pragma once

#include "app/options.hpp"
#include "app/view_models.hpp"
#include "glsl/trace/trace.hpp"
#include "pack/export_manifest.hpp"

// app/ is all that a user sees and can do, with no toolkit. A *view* is what draws it: Dear ImGui on a
// desktop, and HTML in a web page. A view holds no rules. It shows the *view models* (view_models.hpp), which
// are plain data that is ready to be read, and it turns the user's input into *commands* (commands.hpp),
// which are plain data too. So what a slider's range is, what undo takes back, and when a file may be saved
// are each decided once, and are tested with no window. This layer never draws the scene either: it asks an
// engine for pictures, and never waits for one. A view's frame goes like this:
//
//     application.poll();                       // also whenever the engine or a file has news
//     application.begin_frame();
//     show(application.view_models());
//     application.send(command::MoveSlider{slider, 0.5});
//     application.end_frame();                  // asks the engine for what has become out of date
//
//     workspace.hpp  all of the state, which only this layer sees
//     document/      the open scene: its reloading, its picture, and the inspector's queries
//     files/         what is written or listed for the user: saving, hardcopy, export and recording
//     panels/        for each panel, its model and the commands that change it
namespace glibview::app {

class Host;

class Application {
public:
    /// While is_waiting(), poll() must be called this often, so that a slow frame is noticed.
    static constexpr double poll_seconds = 0.1;

    /// `host` must outlive this object.
    Application(Host& host, Environment environment);
    ~Application();

    /// Closes any scene, and opens the one that the options name, if they name one.
    void open(StartOptions options);
    /// Stores the unsaved values, and waits for any recording to be saved. Call this before quitting.
    void shut_down();

    /// Carries a command out at once. Models that were made earlier stay as they are.
    void send(const Command& command);

    struct News {
        bool has_changed = false; ///< A load has ended, or something else has changed the models.
        bool has_answers = false; ///< The engine has answered, and is idle until the next frame.
    };
    /// Takes the engine's answers, and the changes to the files.
    News poll();

    /// Moves the clock on, and takes the picture and any file that has been finished.
    void begin_frame();
    /// Asks the engine for what the models need. Returns whether the models have changed since begin_frame()
    /// for any reason but a command.
    bool end_frame();

    ViewModels view_models();
    Pictures pictures() const;

    /// The run of the pinned pixel, for an editor's own debugger. Call this after end_frame(), in each frame
    /// that needs it. It is null until the engine has answered, and has a new address whenever it has
    /// changed.
    std::shared_ptr<const Result<glsl::PipelineTrace>> pinned_trace();

    /// Makes the next frame draw the picture, even if nothing has changed.
    void redraw();
    /// The values that the user has set and not saved.
    tuning::Snapshot users_values() const;
    /// The values, the view and the clock, as an exported page would have them. Unset until the user is at
    /// rest.
    std::optional<pack::ExportManifest> presentation() const;

    bool is_loading() const;
    bool is_animating() const;
    /// Whether an animation is ready for its next frame.
    bool wants_frame() const;
    /// The host's time at which a frame is due even if nothing happens. Infinite if there is none.
    double next_frame_seconds() const;
    bool is_waiting() const;
    bool is_quitting() const;

private:
    struct TraceQuery;

    std::unique_ptr<Workspace> workspace_;
    std::shared_ptr<TraceQuery> trace_query_; ///< Null until pinned_trace() needs it.
};

} // namespace glibview::app
