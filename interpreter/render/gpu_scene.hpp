#pragma once

#include "load/variant.hpp"
#include "render/bound_program.hpp"
#include "render/canvas.hpp"
#include "render/guides.hpp"
#include "render/storage_buffers.hpp"
#include "scene/pose.hpp"

#include <map>
#include <tuple>

namespace glibview {

/// GPU resources by what they were made from, for a reload to find. The scene keeps those sources alive.
struct GpuCache {
    using ProgramKey = std::tuple<std::array<std::string, all_stages.size()>, std::optional<glsl::Emulation>,
                                  std::vector<glsl::UniformInitialisers>>;
    using TextureKey =
        std::tuple<std::vector<std::shared_ptr<const Image>>, TextureKind, Wrap, bool, std::optional<bool>>;

    std::map<ProgramKey, std::shared_ptr<const LinkedProgram>> programs;
    std::map<const Mesh*, std::shared_ptr<const GpuMesh>> meshes;
    std::map<TextureKey, std::shared_ptr<const GpuTexture>> textures;
};

/// Both are null if the draw can't be made.
struct GpuDraw {
    const BoundProgram* program = nullptr;
    const GpuMesh* mesh = nullptr;
};

struct KeptPose {
    double seconds = 0;
    Values values;
    Pose pose;
};

/// Private to render/; renderer.hpp is its interface.
struct GpuScene {
    Driver driver;
    std::shared_ptr<const LoadedScene> loaded;
    GpuCache cache;

    std::map<std::pair<std::size_t, glsl::Variant>, std::optional<BoundProgram>> programs;
    std::vector<GpuDraw> draws;                              ///< One for each of the scene's.
    std::vector<std::shared_ptr<const GpuTexture>> textures; ///< Likewise; null where one failed.
    std::shared_ptr<const GpuTexture> noise2, noise3;
    RenderTargets targets;
    StorageBuffers buffers;
    std::vector<const BoundProgram*> dispatches; ///< For each of the scene's; null if it can't be run.
    std::vector<std::string> printed;            ///< By the latest run of the passes.
    std::size_t swaps_passed = 0;  ///< In an animation, how many SwapBuffers the frame goes beyond.
    std::size_t frames_passed = 0; ///< Since the targets were empty.

    GlVertexArray vertex_array;
    std::shared_ptr<const Guides> guides; ///< Made when first needed.

    mutable std::optional<KeptPose> pose;       ///< The latest.
    mutable std::vector<GLuint> compared_units; ///< Those that hold a comparer, during a draw.
    mutable Status frame_status;                ///< Why the frame under way can't go on.

    mutable std::map<std::size_t, GpuTexture> snapshots; ///< Of render targets, made when first needed.

    Canvas prepass_canvas;
    /// The loop prepass has found nothing in this frame, with the render targets as they now start.
    std::optional<Frame> prepassed_frame;
};

/// It holds until it is asked for with another time or other values.
const Pose& pose_for(const GpuScene& gpu, const Frame& frame);

} // namespace glibview
