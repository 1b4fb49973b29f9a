#pragma once

#include "load/loaded_scene.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "render/frame_params.hpp"
#include "render/resources/linked_program.hpp"
#include "render/uniforms/fixed_function_state.hpp"
#include "scene/evaluated_scene.hpp"

namespace glibview::render {

/// A control that sets a uniform, or the part of an array from `first_number` on.
struct ControlSource {
    const load::Control* control = nullptr;
    const scene::Parameter* parameter = nullptr; ///< Null if the file gives no value.
    std::size_t first_number = 0;
    /// The uniform's type in this Program. For a Variable, the control's type may differ.
    glsl::Type type;
};

struct DrawInputs;

using AutoUniformValue = std::function<scene::Value(const DrawInputs&)>;

/// Where an active uniform's value comes from. Each field overrides those above it.
struct UniformSource {
    const ActiveUniform* uniform = nullptr;
    scene::Value initial;
    FixedFunctionValue fixed_function;
    std::optional<load::ReservedUniform> supplied;
    AutoUniformValue auto_value;
    std::vector<ControlSource> controls;
    std::optional<scene::TextureKind> texture_kind; ///< The kind of texture that a sampler is declared for.
};

struct BoundProgram;

/// A program's guarded loops, and the means to learn that a loop guard has stopped one.
/// See render/passes/loop_guard.hpp.
struct LoopGuards {
    scene::PerStage<std::vector<Location>> loops;
    int max_iterations = 0;
    std::shared_ptr<const GlBuffer> report; ///< Null unless a stage reports in a storage buffer.
    GLuint report_binding = 0;
    std::shared_ptr<const BoundProgram> vertex_prepass; ///< Records the stages before the fragment's.
    std::shared_ptr<const BoundProgram> fragment_prepass;
};

/// A linked program, tied to one Program of a loaded scene, which must outlive it.
struct BoundProgram {
    std::shared_ptr<const LinkedProgram> linked;
    std::vector<UniformSource> uniform_sources;
    std::vector<BoundProgram> recorders; ///< One for each of the linked program's recorders.
    LoopGuards guards;
};

BoundProgram bind_program(std::shared_ptr<const LinkedProgram> linked, const load::LoadedScene& loaded,
                          std::size_t program);

/// All that the uniforms of one draw depend on.
struct DrawInputs {
    const scene::Scene& scene;
    const FrameParams& frame;
    const scene::Draw& draw;
    FixedFunctionState fixed_function;
    glm::ivec2 target_size;
    const scene::EvaluatedScene& evaluated;
    std::vector<glm::mat4> cameras; ///< The world-to-clip matrix of each named camera.
    std::size_t face = 0;           ///< Which face of a soccer ball is drawn.
    int face_corners = 0;
    int instance = 0;                    ///< For emulated stages, which run once for each.
    bool has_vertex_colors = false;      ///< A model's materials give its vertices colours.
    int map_unit = load::white_map_unit; ///< The texture unit for this part of a model.
    std::size_t frames_passed = 0;       ///< Frames since the render targets were empty.
};

/// All the components of a uniform for one draw. For a sampler they are units, as the scene numbers them.
scene::Value uniform_value(const UniformSource& source, const DrawInputs& inputs);

/// The function that computes a uniform which glibview fills in by its name, such as a matrix or iTime. Empty
/// if `uniform` is not one of those.
AutoUniformValue auto_uniform_value(const load::LoadedScene& loaded, std::size_t program,
                                    const glsl::Uniform& uniform);

} // namespace glibview::render
