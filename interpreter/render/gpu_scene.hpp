#pragma once

#include "load/loaded_scene.hpp"
#include "render/passes/guide_lines.hpp"
#include "render/resources/canvas.hpp"
#include "render/resources/storage_buffers.hpp"
#include "render/uniforms/bound_program.hpp"
#include "scene/evaluated_scene.hpp"

#include <map>
#include <tuple>

namespace glibview::render {

/// GPU resources, keyed by what they were made from, so that a reload can reuse them. The scene keeps those
/// sources alive.
struct GpuCache {
    using ProgramKey = std::tuple<std::array<std::string, scene::all_stages.size()>,
                                  std::optional<glsl::Emulation>, std::vector<glsl::UniformInitialisers>>;
    using TextureKey = std::tuple<std::vector<std::shared_ptr<const image::Image>>, scene::TextureKind,
                                  scene::Wrap, bool, std::optional<bool>>;

    std::map<ProgramKey, std::shared_ptr<const LinkedProgram>> programs;
    std::map<const geometry::Mesh*, std::shared_ptr<const GpuMesh>> meshes;
    std::map<TextureKey, std::shared_ptr<const GpuTexture>> textures;
};

/// The program and the mesh of one draw. Both are null if the shape can't be drawn.
struct GpuDraw {
    const BoundProgram* program = nullptr;
    const GpuMesh* mesh = nullptr;
};

/// The scene's expressions as evaluated for one time and one set of control values.
struct CachedEvaluation {
    double seconds = 0;
    scene::Values values;
    scene::EvaluatedScene evaluated;
};

/// A loaded scene's resources on the GPU.
/// Only render/ and debug/ look inside it; other layers use renderer.hpp.
struct GpuScene {
    Driver driver;
    std::shared_ptr<const load::LoadedScene> loaded;
    GpuCache cache;

    std::map<std::pair<std::size_t, glsl::ShaderVariant>, std::optional<BoundProgram>> programs;
    std::vector<GpuDraw> draws; ///< One for each of the scene's draws.
    /// One for each of the scene's textures; null where one failed.
    std::vector<std::shared_ptr<const GpuTexture>> textures;
    std::shared_ptr<const GpuTexture> noise2, noise3;
    RenderTargets targets;
    StorageBuffers buffers;
    /// One for each Dispatch; null if it can't be run.
    std::vector<const BoundProgram*> dispatches;
    std::vector<std::string> printed; ///< The lines that the latest frame printed.
    std::size_t swaps_passed = 0;     ///< In an animation, how many SwapBuffers the frame goes beyond.
    std::size_t frames_passed = 0;    ///< Frames since the render targets were empty.
    std::size_t start_generation = 0; ///< Counts the changes to the state that a frame starts from.

    GlVertexArray vertex_array;
    std::shared_ptr<const GuideLines> guides; ///< Made when first needed.

    mutable std::optional<CachedEvaluation> cached_evaluation; ///< Kept from the latest frame.
    /// The units that a draw has bound for shadow samplers.
    mutable std::vector<GLuint> compare_sampler_units;
    mutable Status frame_status; ///< Holds a failure if the current frame can't go on.

    /// Copies of render targets, for draws that read what they write. Each is made when first needed.
    mutable std::map<std::size_t, GpuTexture> snapshots;

    Canvas prepass_canvas;
    /// The frame in which the loop guard's prepass found nothing, with the render targets as they now start.
    std::optional<FrameParams> prepassed_frame;
};

/// A copy that shares the programs, the meshes and the unchanging textures, but has render targets and
/// buffers of its own. Drawing it leaves `original` alone. `original` must outlive it.
std::shared_ptr<GpuScene> fork_scene(const GpuScene& original);

/// Makes the next frame of a copy start from the state that the present frame of `original` starts from.
void start_as(GpuScene& fork, const GpuScene& original);

/// The scene's expressions, evaluated for a frame. The reference is valid until this is called with another
/// time or other values.
const scene::EvaluatedScene& evaluated_scene_for(const GpuScene& gpu, const FrameParams& frame);

} // namespace glibview::render
