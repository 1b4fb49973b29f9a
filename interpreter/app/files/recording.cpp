#include "app/files/recording.hpp"

#include "app/workspace.hpp"
#include "load/controls/value_text.hpp"
#include "system/environment.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

namespace glibview::app {
namespace {

std::vector<std::string> recorded_labels(const Workspace& workspace) {
    const Document& document = *workspace.document;
    const render::FrameParams* drawn = document.picture.frame();
    if (!workspace.recording_options.labels || drawn == nullptr)
        return {};
    return load::value_labels(document.summary(), drawn->values, drawn->seconds);
}

void start_recording(Workspace& workspace) {
    if constexpr (system::this_system != system::System::browser) {
        const Document& document = *workspace.document;
        const std::shared_ptr<const image::Image>& image = document.picture.image();
        if (!image)
            return toast_if_failed(workspace, Failure{"there is no picture to record yet"});
        const Path path =
            unused_path(output_folder(document) / document.live.path().filename(),
                        workspace.recording_options.format == VideoFormat::gif ? ".gif" : ".mp4");
        auto recorder = output::start_video_recorder(path, image, recorded_labels(workspace));
        if (!recorder)
            return toast_if_failed(workspace, recorder.failure());
        workspace.recording = {std::move(*recorder), glm::ivec2(image->size), workspace.host.now_seconds()};
    }
}

void report_recording(Workspace& workspace, const output::VideoOutcome& outcome) {
    if constexpr (system::this_system != system::System::browser) {
        print_if_failed(outcome.status);
        std::fputs(
            to_string(Diagnostic{.message = outcome.saved_location_message(), .severity = Severity::note})
                .c_str(),
            stderr);
        if (outcome.status)
            return show_file_toast(workspace, fmt::format("Saved {}", to_utf8(outcome.saved.filename())),
                                   outcome.saved);
        // This toast stays until it is dismissed, since it may be the only sign of where the video is.
        workspace.toast = {
            .text = fmt::format("{}; {}", outcome.status.error(), outcome.saved_location_message()),
            .is_failure = true,
            .expires_at = HUGE_VAL,
            .file = outcome.saved};
    }
}

} // namespace

void toggle_recording(Workspace& workspace) {
    if (workspace.recording)
        stop_recording(workspace);
    else
        start_recording(workspace);
}

void stop_recording(Workspace& workspace) {
    if (workspace.recording && !std::exchange(workspace.recording->is_stopped, true))
        workspace.recording->recorder->stop();
}

void update_recording(Workspace& workspace) {
    if (!workspace.recording)
        return;
    VideoRecording& recording = *workspace.recording;
    if (const auto outcome = recording.recorder->take_outcome()) {
        report_recording(workspace, *outcome);
        workspace.recording.reset();
        workspace.has_changed = true;
    } else if (!recording.is_stopped && workspace.has_scene()) {
        const std::shared_ptr<const image::Image>& image = workspace.document->picture.image();
        if (image && glm::ivec2(image->size) == recording.size)
            recording.recorder->show(image, recorded_labels(workspace));
    }
}

void finish_recording(Workspace& workspace) {
    if (workspace.recording)
        report_recording(workspace, workspace.recording->recorder->finish());
}

} // namespace glibview::app
