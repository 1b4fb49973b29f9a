#pragma once

#include "debug/inspector_state.hpp"
#include "geometry/pipeline/clip_space.hpp"
#include "render/emulation/run_stages.hpp"

// Captures what each stage before the fragment stage outputs for one shape, with transform feedback. The
// stages are emulated on every driver, since only then can one invocation be run again alone. The results are
// valid only while the replay is at that draw.
namespace glibview::debug {

/// The stage outputs for one instance of a mesh, or of a part that has its own draw call.
struct PostTransformPart {
    render::DrawInputs inputs;
    std::vector<render::StageOutput> stage_outputs;
    geometry::ClipSpaceMesh projected; ///< The last stage's primitives, in clip coordinates.
};

struct PostTransformMesh {
    Inspector* inspector = nullptr;
    std::size_t draw = 0;
    render::Viewport viewport;
    std::vector<PostTransformPart> parts;
};

Result<PostTransformMesh> capture_stage_outputs(Inspector& inspector, const render::FrameParams& frame,
                                                std::size_t draw, const render::DrawTarget& target);

/// Names one primitive in a stage's output.
struct PrimitiveRef {
    const PostTransformPart* part = nullptr;
    std::size_t stage_index = 0;
    std::size_t primitive = 0;

    const render::StageOutput& stage_output() const { return part->stage_outputs[stage_index]; }
    /// The invocations that made the primitive's corners.
    std::vector<render::InvocationId> corner_invocations() const;
    /// The primitive that an invocation of this stage took as input. The vertex stage has none.
    PrimitiveRef input_of(render::InvocationId id) const {
        return {part, stage_index - 1, static_cast<std::size_t>(id.x)};
    }
};

/// Finds the primitive that made the fragment of that depth at a pixel.
std::optional<PrimitiveRef> primitive_at(const PostTransformMesh& shape, glm::ivec2 pixel, float depth);

inline constexpr std::size_t debug_output_words = 4 * glsl::debug_output_texels;

/// Runs some invocations of a stage again with an instrumented shader. Returns `debug_output_words` for each.
std::vector<std::uint32_t> read_debug_outputs(const PostTransformMesh& shape, const PostTransformPart& part,
                                              std::size_t stage_index,
                                              const InstrumentedProgram& instrumented,
                                              std::span<const render::InvocationId> invocation_ids);

} // namespace glibview::debug
