#pragma once

#include "glsl/front_end.hpp"
#include "render/gl/driver.hpp"
#include "render/resources/gpu_mesh.hpp"
#include "render/uniforms/uniform_blocks.hpp"

namespace glibview::render {

/// The status and the info log of compiling or linking.
struct ShaderBuildResult {
    bool failed = false;
    std::string log;
};

/// A program object, linked from lowered GLSL. It depends on that text alone, so reloads can share it.
struct LinkedProgram {
    GlProgram name;
    scene::PerStage<ShaderBuildResult> compiled;
    ShaderBuildResult linked; ///< If a stage failed to compile, this fails with no log.
    std::vector<ActiveUniform> uniforms;
    std::vector<UniformBlock> blocks;
    std::vector<AttributeSlot> attributes;

    /// Set if stages are emulated. Then `name` has the relay and the fragment stage, and each earlier stage
    /// is one of the `recorders`.
    std::optional<glsl::Emulation> emulation;
    std::vector<LinkedProgram> recorders;
    std::optional<scene::Stage> recorded_stage; ///< If this is a recorder, the stage that it runs.
};

LinkedProgram link_program(const glsl::RewrittenProgram& rewritten);

/// Fills in the logs of stages that compiled without one. A driver that finds a shader in its cache skips the
/// compiler, and so gives the shader's warnings only the first time that it ever sees it.
void recover_warnings(const Driver& driver, const glsl::RewrittenProgram& rewritten, LinkedProgram& program);

// The two steps of link_program(), which the recorders also use.
using AttributeNames = std::span<const std::pair<std::string, scene::Attribute>>;
ShaderBuildResult compile_and_attach(GLuint program, scene::Stage stage, const std::string& text);
void link_compiled(LinkedProgram& program, AttributeNames attributes);

/// Sets an int uniform, and leaves the program in use.
void set_uniform(const LinkedProgram& program, const char* uniform, int value);

/// Turns the driver's info logs into diagnostics at the user's own lines.
void report_build_logs(const LinkedProgram& linked, const glsl::ShaderProgram& shaders,
                       const glsl::RewrittenProgram& rewritten, Diagnostics& diagnostics);

/// Reports any stage that needs a later GLSL than the driver has.
bool driver_can_compile(const Driver& driver, const glsl::RewrittenProgram& rewritten,
                        Diagnostics& diagnostics);

/// Links one of glibview's own programs from two files of shaders/.
/// They are lowered as a scene's shaders are.
LinkedProgram link_internal_program(const Driver& driver, std::string_view vertex, std::string_view fragment);

} // namespace glibview::render
