#pragma once

#include "engine/client/blocking_client.hpp"
#include "grade/find_scenes.hpp"
#include "grade/grading_options.hpp"
#include "rubric/score.hpp"

namespace glibview::grade {

/// Scores a scene by `options.rubric`, with a time limit of its own. The engine must be new, or have just
/// checked this scene, whose files and programs are then reused.
rubric::Score score_scene(engine::BlockingClient& engine, const FoundScene& scene,
                          const GradingOptions& options);

/// The score of a folder or a zip that gave no scene.
rubric::Score score_without_scene(const FoundScene& entry, const rubric::Rubric& rubric);

} // namespace glibview::grade
