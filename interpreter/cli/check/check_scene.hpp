#pragma once

#include "cli/check/scene_result.hpp"
#include "cli/check_command.hpp"
#include "cli/engine_client.hpp"

namespace glibview {

/// Loads the scene and draws one frame, within the time that the options allow.
SceneResult check_scene(EngineClient& engine, const FoundScene& scene, const CheckOptions& options);

} // namespace glibview
