#pragma once

#include "engine/blocking_client.hpp"
#include "grade/grading_options.hpp"
#include "grade/scene_result.hpp"

namespace glibview {

/// Loads the scene and draws one frame, within the time that the options allow.
SceneResult check_scene(BlockingClient& engine, const FoundScene& scene, const GradingOptions& options);

} // namespace glibview
