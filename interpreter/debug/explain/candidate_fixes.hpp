#pragma once

#include "load/loaded_scene.hpp"
#include "render/frame_params.hpp"

// Guesses at an edit that would make an invisible shape show. A guess comes with a frame that imitates the
// edit, so that the caller can draw that frame and offer the fix only if it works.
namespace glibview::debug {

struct CandidateFix {
    Fix fix;
    render::FrameParams frame; ///< Drawing the unedited scene with this gives the picture of the edited one.
};

/// How far from its centre the eye must be to see all of a sphere, with a small margin.
float distance_to_see(float radius, const scene::Camera& camera);

/// Rewrites the scene's LookAt so that it looks at `world_bounds` from the same direction, and from the
/// distance_to_see() for half its longest side. Nothing if the scene has no plain LookAt, or the user has
/// moved the view.
std::optional<CandidateFix> look_at_fix(const scene::Scene& scene, const render::FrameParams& frame,
                                        const scene::Bounds& world_bounds);

/// Sets each component of a Program's uniform to 1, or to the nearest value that its slider allows. Nothing
/// if the value comes from anything but plain numbers in the scene file.
std::optional<CandidateFix> uniform_value_fix(const load::LoadedScene& loaded,
                                              const render::FrameParams& frame, std::size_t program,
                                              const std::string& uniform);

} // namespace glibview::debug
