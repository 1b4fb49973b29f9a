#pragma once

#include "engine/client/blocking_client.hpp"
#include "engine/scene_options.hpp"

namespace glibview::engine {

enum class OpenStatus { ok, errors, wrong_options, no_opengl };

/// A scene that a subcommand has loaded and compiled in an engine.
struct OpenScene {
    BlockingClient& engine;
    load::SceneSummary summary;
    engine::CompileResult compiled; ///< The id is 0 if the scene could not be compiled at all.
    render::FrameParams frame;      ///< The frame that the command line asks for.
    Diagnostics diagnostics;
    OpenStatus status = OpenStatus::ok; ///< If the status is not `ok`, `diagnostics` says why.
    engine::LoadScene load_request;

    engine::FrameRequest frame_request() const { return {compiled.id, frame}; }
};

/// Loads, compiles and links a scene, reusing nothing from earlier scenes. It prints nothing.
OpenScene open_scene(BlockingClient& engine, const Path& path, const SceneOptions& options);

/// Opens the scene again in a new engine, and brings it to the same frame. Returns whether that worked.
bool reopen_scene(OpenScene& open);

/// Draws the frames before `open.frame.seconds`, if the scene has `Animate`. Returns the step that the next
/// frame must take.
Result<engine::RenderTargetStep> catch_up(OpenScene& open);

/// The location for an error: the scene's file if the scene has made the engine fail, and otherwise nowhere.
Location failure_location(const OpenScene& open);

/// Implements --frame. If the camera misses the shapes or is among them, this moves the shapes into view and
/// adds a note. Any other scene is left as it is.
void auto_frame_camera(OpenScene& open);

} // namespace glibview::engine
