#pragma once

#include "output/recorder.hpp"

namespace glibview::app {

struct Workspace;

/// A video of the scene's view that is being recorded. In a web page, the browser records the canvas instead.
struct VideoRecording {
    std::unique_ptr<output::VideoRecorder> recorder;
    glm::ivec2 size{1}; ///< The video's size in pixels, which the view keeps while it is recorded.
    double started_at = 0;
    bool is_stopped = false; ///< The file is being completed.
};

/// Starts a recording, beside the scene and under an unused name, or stops the current one.
void toggle_recording(Workspace& workspace);
void stop_recording(Workspace& workspace);

/// Call this once a frame. It passes the picture to the recorder, and reports how the recording has ended.
void update_recording(Workspace& workspace);

/// Call this as the window closes. It waits for any recording to be saved,
/// and prints its path on standard error.
void finish_recording(Workspace& workspace);

} // namespace glibview::app
