#pragma once

#include "output/recorder.hpp"

namespace glibview::ui {

struct Workspace;

/// The scene's view on its way into a video. On a page, the browser records the canvas instead.
struct Recording {
    std::unique_ptr<Recorder> recorder;
    glm::ivec2 size{1}; ///< The view keeps it meanwhile.
    double started_at = 0;
    bool is_stopped = false; ///< The file is being completed.
};

struct RecordingOptions {
    std::string extension = ".mp4";
    bool labels = true;
};

/// Starts one, beside the scene and under a name that is free; or stops it.
void toggle_recording(Workspace& workspace);
void stop_recording(Workspace& workspace);

/// Once a frame: passes the picture on, and says how the recording has ended.
void follow_recording(Workspace& workspace);

/// For a window that is closing: waits for any recording to be saved, and says on standard error where it is.
void finish_recording(Workspace& workspace);

} // namespace glibview::ui
