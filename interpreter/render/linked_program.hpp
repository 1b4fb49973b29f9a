#pragma once

#include "glsl/front_end.hpp"
#include "render/driver.hpp"
#include "render/gpu_mesh.hpp"
#include "render/uniform_blocks.hpp"

namespace glibview {

struct DriverVerdict {
    bool failed = false;
    std::string log;
};

/// What the driver made of some lowered GLSL. It depends on that text alone, so reloads can share it.
struct LinkedProgram {
    GlProgram name;
    PerStage<DriverVerdict> compiled;
    DriverVerdict linked; ///< Failed too, with no log, if a stage did.
    std::vector<ActiveUniform> uniforms;
    std::vector<UniformBlock> blocks;
    std::vector<AttributeSlot> attributes;

    /// With emulated stages, `name` has the relay and the fragment stage, and each earlier one is a program.
    std::optional<glsl::Emulation> emulation;
    std::vector<LinkedProgram> recorders;
    std::optional<Stage> records; ///< Of one of those.
};

LinkedProgram link_program(const glsl::RewrittenProgram& rewritten);

/// Fills in the logs of stages that compiled without one. A driver that finds a shader in its cache skips the
/// compiler, and so gives the shader's warnings only the first time that it ever sees it.
void recover_warnings(const Driver& driver, const glsl::RewrittenProgram& rewritten, LinkedProgram& program);

// The steps of linking.
using AttributeNames = std::span<const std::pair<std::string, Attribute>>;
DriverVerdict compile_and_attach(GLuint program, Stage stage, const std::string& text);
void link_compiled(LinkedProgram& program, AttributeNames attributes);

/// Leaves the program in use.
void set_uniform(const LinkedProgram& program, const char* uniform, int value);

/// Reports the driver's objections in the user's terms.
void explain_verdicts(const LinkedProgram& linked, const glsl::Program& shaders,
                      const glsl::RewrittenProgram& rewritten, Diagnostics& diagnostics);

/// Reports any stage that needs a later GLSL than the driver has.
bool driver_can_compile(const Driver& driver, const glsl::RewrittenProgram& rewritten,
                        Diagnostics& diagnostics);

} // namespace glibview
