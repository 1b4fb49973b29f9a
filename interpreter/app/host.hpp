#pragma once

#include "app/actions.hpp"
#include "engine/client/engine_client.hpp"
#include "system/file_watcher.hpp"
#include "tuning/snapshot.hpp"

namespace glibview::app {

struct FilePlace {
    Path file; ///< An absolute path, which can't be mistaken for an option.
    int line = 1;
    int column = 1;
};

/// What the application asks of its surroundings: a desktop, a web page or a test.
class Host {
public:
    virtual ~Host() = default;

    /// A monotonic time, with an arbitrary zero.
    virtual double now_seconds() const = 0;

    /// Starts an engine. The host must call Application::poll() after each answer, and after a failure.
    virtual std::unique_ptr<engine::EngineClient> start_engine() = 0;
    /// Makes a watcher of files. The host must call Application::poll() when that has found a change.
    virtual std::unique_ptr<system::FileWatcher> make_file_watcher() = 0;

    virtual Status open_in_editor(const FilePlace& place) = 0;
    /// Opens a picture, a video or a web page that has been made for the user.
    virtual Status open_in_viewer(const Path& file) = 0;

    /// Lets the host run an action in its own way, and returns whether it did. A web page has its own start
    /// screen, recorder and history.
    virtual bool take_over(Action /*action*/) { return false; }
    /// Reports each step that can be undone, to a host that keeps the history itself.
    virtual void record_step(const tuning::Step& /*step*/) {}
};

} // namespace glibview::app
