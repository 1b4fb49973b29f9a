#pragma once

#include "cli/console.hpp"
#include "cli/engine_client.hpp"
#include "cli/scene_options.hpp"

namespace glibview {

/// A scene that an engine is ready to draw.
struct OpenScene {
    EngineClient& engine;
    SceneSummary summary;
    engine::Prepared prepared; ///< Its id is 0 if there is nothing to draw with.
    Frame frame;               ///< As the options ask.
    Diagnostics diagnostics;
    ExitCode status = ExitCode::success; ///< Unless it is, `diagnostics` says why.

    engine::Shot shot() const { return {prepared.id, frame}; }
};

/// Loads, compiles and links, with nothing taken from any scene before. It prints nothing.
OpenScene open_scene(EngineClient& engine, const Path& path, const SceneOptions& options);

/// Brings a scene that feeds on its own frames to `open.frame.seconds`, at 60 frames a second. Returns the
/// step that the next frame must take.
Result<engine::TextureStep> catch_up(OpenScene& open);

/// Fails if writing `output` would replace a file that the scene reads.
Status check_inputs_are_spared(const Path& output, const SceneSummary& summary);

/// Prints the diagnostics, and gives the exit code that they call for.
ExitCode report_opening(const OpenScene& open, bool strict);

/// Prints it as an error: of the scene, if that has cost the engine its life.
ExitCode fail(const OpenScene& open, const Failure& failure);

} // namespace glibview
