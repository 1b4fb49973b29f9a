#pragma once

#include "render/inspect/inspector.hpp"

// Why a picture, or all that a Program draws, shows nothing or only black. Each answer is measured, by drawing again.
namespace glibview {

struct Reason {
    Diagnostic diagnostic;
    std::optional<Transform> framed; ///< A View::eye with which it does show.
};

/// Whether it has only black and the background, or is all one colour. It stops at the first sign of more.
bool looks_empty(const Picture& picture, glm::vec3 background);

/// At most one for each Program.
Result<std::vector<Reason>> explain_picture(Inspector& inspector, const Frame& frame);

/// The loops that the driver ends by itself, in a frame that is known to end.
Diagnostics find_cut_loops(Inspector& inspector, const Frame& frame, bool on_every_pixel);

/// For a frame that has crashed or stalled another engine: an endless loop, or a geometry shader that makes no whole
/// primitive. It draws nothing that it hasn't found safe.
Diagnostics explain_breakdown(Inspector& inspector, const Frame& frame);

/// One shape's way down the pipeline. A count is missing for a stage that it lacks, or where the driver can't tell.
struct ShapeCounts {
    using Count = std::optional<std::uint64_t>;

    std::size_t draw = 0;
    std::uint64_t vertices = 0;
    Count primitives; ///< Or patches, from the vertex stage.
    Count tessellated;
    Count emitted; ///< Whole primitives, from the geometry stage.
    Count in_view;
    Count fragments; ///< That are run, or would be with no depth test.
    Count discarded;
    Count hidden;  ///< Behind another fragment, drawn over, or cleared.
    Count visible; ///< The last to be drawn at their pixels.
};

/// Of the first limits::followed_shapes that are drawn.
Result<std::vector<ShapeCounts>> count_shapes(Inspector& inspector, const Frame& frame);

} // namespace glibview
