#pragma once

#include "engine/blocking_client.hpp"
#include "engine/scene_options.hpp"

namespace glibview {

enum class Opening { sound, errors, wrong_options, no_opengl };

/// A scene that an engine is ready to draw.
struct OpenScene {
    BlockingClient& engine;
    SceneSummary summary;
    engine::Prepared prepared; ///< Its id is 0 if there is nothing to draw with.
    Frame frame;               ///< As the options ask.
    Diagnostics diagnostics;
    Opening status = Opening::sound; ///< Unless it is, `diagnostics` says why.
    engine::ReadScene read_by;

    engine::Shot shot() const { return {prepared.id, frame}; }
};

/// Loads, compiles and links, with nothing taken from any scene before. It prints nothing.
OpenScene open_scene(BlockingClient& engine, const Path& path, const SceneOptions& options);

/// Opens the scene again in a new engine, and brings it to the same frame. Returns whether that worked.
bool reopen_scene(OpenScene& open);

/// Brings a scene that feeds on its own frames to `open.frame.seconds`, at 60 frames a second. Returns the
/// step that the next frame must take.
Result<engine::TextureStep> catch_up(OpenScene& open);

/// The scene, if a failure has cost the engine its life; otherwise nowhere.
Location place_of_failure(const OpenScene& open);

} // namespace glibview
