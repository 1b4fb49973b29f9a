#pragma once

#include "geometry/projected.hpp"
#include "render/emulation/run_stages.hpp"
#include "render/inspect/replay.hpp"

// A shape's way through the stages before the fragment's. They are emulated, on any driver, since only so can
// each be asked about one vertex. All of this holds only during the draw's turn in a replay.
namespace glibview {

/// One instance of a mesh, or of a part that is drawn by itself.
struct FollowedPart {
    DrawInputs inputs;
    std::vector<StageRun> runs;
    Projected projected; ///< What the last of them made.
};

struct FollowedShape {
    Inspector* inspector = nullptr;
    std::size_t draw = 0;
    Viewport viewport;
    std::vector<FollowedPart> parts;
};

Result<FollowedShape> follow_shape(Inspector& inspector, const Frame& frame, std::size_t draw,
                                   const Target& target);

/// A primitive that a stage made.
struct Made {
    const FollowedPart* part = nullptr;
    std::size_t run = 0;
    std::size_t primitive = 0;

    const StageRun& stage() const { return part->runs[run]; }
    /// Of its corners.
    std::vector<Job> jobs() const;
    /// What a job of its stage took. Not for the vertex stage.
    Made taken_by(Job job) const { return {part, run - 1, static_cast<std::size_t>(job.x)}; }
};

/// The one that made the fragment of that depth at a pixel.
std::optional<Made> primitive_at(const FollowedShape& shape, glm::ivec2 pixel, float depth);

/// What each job of a run tells, with `teller` as its shader: glsl::page_words for each.
std::vector<std::uint32_t> ask_run(const FollowedShape& shape, const FollowedPart& part, std::size_t run,
                                   const InstrumentedProgram& teller, std::span<const Job> jobs);

/// The listings of the runs of `stage` that a fragment comes from.
Result<std::vector<ListedRun>> list_runs(const FollowedShape& shape, glm::ivec2 pixel, float depth,
                                         Stage stage);

} // namespace glibview
