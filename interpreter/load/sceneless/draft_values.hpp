#pragma once

#include "load/sceneless/scene_draft.hpp"

namespace glibview::load {

/// Gives the draft's Programs their values, their textures and their targets. `passes` has one entry for each
/// Program. `plain` is a scene with no values, which tells the uniforms that glibview supplies by itself.
void choose_draft_values(const scene::Scene& plain, std::span<const GeneratedPass> passes, SceneDraft& draft);

} // namespace glibview::load
