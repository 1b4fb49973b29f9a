#pragma once

#include "glsl/flow/hazards.hpp"

#include <glm/glm.hpp>

namespace glibview::glsl {

/// What drawing has shown about a hazard that went wrong.
struct HazardRecord {
    /// The arguments of one faulty call, as DomainRule describes them; or the index that was out of range.
    std::optional<glm::vec3> values;
    std::string how_often; ///< Such as " at 3228 pixels". It may be empty.
};

/// The message about a hazard that went wrong, with its fixes. It is a note if lowering has made the hazard
/// safe, since the same shader is still wrong in glman and in the student's own program.
Diagnostic describe_hazard(const ShaderProgram& program, const Hazard& hazard, const HazardRecord& record);

} // namespace glibview::glsl
