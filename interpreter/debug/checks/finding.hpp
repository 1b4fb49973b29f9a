#pragma once

#include "glsl/lint/evidence.hpp"
#include "load/loaded_scene.hpp"

namespace glibview::debug {

/// A likely mistake that a check proposes. It is reported only if drawing bears it out.
struct Finding {
    /// The first fix is the one that is measured, and the result is added to the message. It may edit
    /// shaders, and those numbers of the .glib that EditTrial follows. If there is no fix, the evidence needs
    /// a test or a proof.
    Diagnostic diagnostic;
    glsl::Evidence evidence;
    /// Some mistakes hide while the camera looks straight at the shapes. If this is set, a fix that changes
    /// nothing is tried again in a turned view, and is reported with this severity if it shows there.
    std::optional<Severity> severity_if_hidden;
};

/// Mixed spaces, wrong directions and the like. See glsl/lint/spaces/.
std::vector<Finding> find_space_mistakes(const load::LoadedScene& loaded, const glsl::ShaderProgram& shaders);

/// Small mistakes in the shaders, such as `=` for `+=`. See glsl/lint/slips/.
std::vector<Finding> find_slips(const load::LoadedScene& loaded, const glsl::ShaderProgram& shaders);

/// Small mistakes in the .glib: colours out of 255, radians, and surfaces that fight for depth.
std::vector<Finding> find_scene_slips(const load::LoadedScene& loaded);

} // namespace glibview::debug
