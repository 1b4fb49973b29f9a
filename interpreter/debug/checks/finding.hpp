#pragma once

#include "load/loaded_scene.hpp"

namespace glibview::debug {

/// A likely mistake that a check proposes. It is reported only if drawing bears it out.
struct Finding {
    /// The first fix is the one that is measured. It may edit only shaders. The evidence is added to the
    /// message.
    Diagnostic diagnostic;
    /// Some mistakes hide while the camera looks straight at the shapes. If this is set, a fix that changes
    /// nothing is tried again in a turned view, and is reported with this severity if it shows there.
    std::optional<Severity> severity_if_hidden;
    /// True if the fix must make the picture brighter, and not only different.
    bool needs_brighter_picture = false;
    /// Edits that change the picture only if the finding is true. If there are any, they must change about as
    /// many pixels as the fix does.
    std::vector<TextEdit> test;
};

/// Mixed spaces, wrong directions and the like. See glsl/lint/spaces/.
std::vector<Finding> find_space_mistakes(const load::LoadedScene& loaded, const glsl::ShaderProgram& shaders);

} // namespace glibview::debug
