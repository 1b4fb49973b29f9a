#pragma once

#include "geometry/pipeline/primitive_assembly.hpp"
#include "scene/tessellation.hpp"

#include <glm/glm.hpp>

#include <array>

// The tessellation primitive generator, which is the fixed stage between the two tessellation shaders. It
// follows section 11.2.2 of the OpenGL 4.6 specification. Where that leaves a choice, it follows Direct3D 11,
// as graphics cards and Mesa do.
namespace glibview::geometry {

struct TessellationLevels {
    std::array<float, 4> outer{1, 1, 1, 1};
    std::array<float, 2> inner{1, 1};

    bool operator==(const TessellationLevels&) const = default;
};

struct TessellatedPatch {
    std::vector<glm::vec3> coordinates; ///< The gl_TessCoord of each vertex.
    PrimitiveList primitive_list;
};

/// The result is empty if an outer level is not positive, as OpenGL discards such a patch.
TessellatedPatch tessellate(const scene::Tessellation& mode, const TessellationLevels& levels);

} // namespace glibview::geometry
