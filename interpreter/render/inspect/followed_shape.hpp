#pragma once

#include "geometry/projected.hpp"
#include "render/emulation/run_stages.hpp"
#include "render/inspect/replay.hpp"

// Captures what each stage before the fragment stage outputs for one shape, with transform feedback. The
// stages are emulated on every driver, since only then can one invocation be run again alone. The results are
// valid only while the replay is at that draw.
namespace glibview {

/// The stage outputs for one instance of a mesh, or of a part that has its own draw call.
struct FollowedPart {
    DrawInputs inputs;
    std::vector<StageRun> runs;
    Projected projected; ///< The last stage's primitives, in clip coordinates.
};

struct FollowedShape {
    Inspector* inspector = nullptr;
    std::size_t draw = 0;
    Viewport viewport;
    std::vector<FollowedPart> parts;
};

Result<FollowedShape> follow_shape(Inspector& inspector, const Frame& frame, std::size_t draw,
                                   const Target& target);

/// Names one primitive in a stage's output.
struct Made {
    const FollowedPart* part = nullptr;
    std::size_t run = 0;
    std::size_t primitive = 0;

    const StageRun& stage() const { return part->runs[run]; }
    /// The invocations that made the primitive's corners.
    std::vector<Job> jobs() const;
    /// The primitive that an invocation of this stage took as input. The vertex stage has none.
    Made taken_by(Job id) const { return {part, run - 1, static_cast<std::size_t>(id.x)}; }
};

/// Finds the primitive that made the fragment of that depth at a pixel.
std::optional<Made> primitive_at(const FollowedShape& shape, glm::ivec2 pixel, float depth);

/// Runs some invocations of a stage again with an instrumented shader. Returns glsl::page_words words of
/// debug output for each.
std::vector<std::uint32_t> ask_run(const FollowedShape& shape, const FollowedPart& part,
                                   std::size_t stage_index, const InstrumentedProgram& instrumented,
                                   std::span<const Job> invocation_ids);

/// Lists the values of those invocations of `stage` that a fragment comes from.
Result<std::vector<ListedRun>> list_runs(const FollowedShape& shape, glm::ivec2 pixel, float depth,
                                         Stage stage);

} // namespace glibview
