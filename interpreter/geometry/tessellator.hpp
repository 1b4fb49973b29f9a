#pragma once

#include "geometry/assembly.hpp"
#include "scene/tessellation.hpp"

#include <glm/glm.hpp>

#include <array>

// The fixed stage between the two tessellation shaders, after section 11.2.2 of the OpenGL 4.6 specification.
// Where that leaves a choice, this makes the one of Direct3D 11, as graphics cards and Mesa do.
namespace glibview {

struct TessellationLevels {
    std::array<float, 4> outer{1, 1, 1, 1};
    std::array<float, 2> inner{1, 1};

    bool operator==(const TessellationLevels&) const = default;
};

struct TessellatedPatch {
    std::vector<glm::vec3> coordinates; ///< gl_TessCoord.
    Assembly assembly;
};

/// Empty if an outer level is not positive.
TessellatedPatch tessellate(const Tessellation& mode, const TessellationLevels& levels);

} // namespace glibview
