#pragma once

#include "load/loaded_scene.hpp"
#include "load/supplied_uniforms.hpp"
#include "render/fixed_state.hpp"
#include "render/frame.hpp"
#include "render/linked_program.hpp"
#include "render/offered_values.hpp"
#include "scene/pose.hpp"

namespace glibview {

/// A control that sets a uniform, or the part of an array from `first_number` on.
struct ControlFeed {
    const Control* control = nullptr;
    const Parameter* parameter = nullptr; ///< Null if the file gives no value.
    std::size_t first_number = 0;
    glsl::Type type; ///< In this Program, which for a Variable may not be its control's.
};

/// Where an active uniform's value comes from. Later sources win.
struct UniformFeed {
    const ActiveUniform* uniform = nullptr;
    Value initial;
    FixedValue fixed;
    std::optional<Supplied> supplied;
    OfferedValue offered;
    std::vector<ControlFeed> controls;
    std::optional<TextureKind> reads; ///< Of a sampler, as the user declared it.
};

struct BoundProgram;

/// A program's guarded loops, and the means to learn that one was cut. See render/cut_loops.hpp.
struct LoopGuards {
    PerStage<std::vector<Location>> loops;
    int budget = 0;
    std::shared_ptr<const GlBuffer> report; ///< Null unless a stage reports in a storage buffer.
    GLuint report_binding = 0;
    std::shared_ptr<const BoundProgram> vertex_prepass; ///< Records the stages before the fragment's.
    std::shared_ptr<const BoundProgram> fragment_prepass;
};

/// A linked program, tied to one Program of a loaded scene, which must outlive it.
struct BoundProgram {
    std::shared_ptr<const LinkedProgram> linked;
    std::vector<UniformFeed> feeds;
    std::vector<BoundProgram> recorders; ///< One for each of the linked program's.
    LoopGuards guards;
};

BoundProgram bind_program(std::shared_ptr<const LinkedProgram> linked, const LoadedScene& loaded,
                          std::size_t program);

/// All that the uniforms of one draw depend on.
struct DrawInputs {
    const Scene& scene;
    const Frame& frame;
    const Draw& draw;
    FixedState fixed;
    glm::ivec2 target_size;
    const Pose& pose;
    std::vector<glm::mat4> cameras; ///< World to clip, for each of the scene's named ones.
    std::size_t face = 0;           ///< Of a soccer ball.
    int face_corners = 0;
    int instance = 0;               ///< For emulated stages, which run once for each.
    bool has_vertex_colors = false; ///< From a model's materials.
    int map_unit = white_map_unit;  ///< Of the part of a model.
    std::size_t frames_passed = 0;  ///< Since the render targets were empty.
};

/// All the numbers of the uniform; for a sampler, units as the scene numbers them.
Value uniform_value(const UniformFeed& feed, const DrawInputs& inputs);

} // namespace glibview
