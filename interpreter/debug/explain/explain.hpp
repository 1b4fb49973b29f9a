#pragma once

#include "debug/inspector.hpp"

// Explains why a picture, or all that one Program draws, is invisible or black: a shape may be out of view,
// too small, culled, discarded, transparent, or hidden (occluded) by another. Each answer is measured, by
// drawing the frame again.
namespace glibview::debug {

/// An ordinary diagnostic about something invisible,
/// with two facts that the window needs in order to show it.
struct DiagnosticWithViewHint {
    Diagnostic diagnostic;
    std::optional<scene::Transform> suggested_eye; ///< A View::eye with which the Program does show.
    bool is_picture_empty = false;                 ///< False if other Programs still show.
};

/// Gives at most one diagnostic for each Program.
/// `looked_empty` is true if classify_pixels() found no detail in the frame's picture.
Result<std::vector<DiagnosticWithViewHint>>
explain_picture(Inspector& inspector, const render::FrameParams& frame, bool looked_empty);

/// Looks for the cause of a frame that crashed another engine: a geometry shader that emits no whole
/// primitive, which crashes some drivers. It draws only shapes that it has found to be safe.
Diagnostics explain_crash(Inspector& inspector, const render::FrameParams& frame);

/// How much of one shape reaches each step of the pipeline. A count is missing if the shape lacks that stage,
/// or the driver can't measure it.
struct PipelineStatistics {
    using Count = std::optional<std::uint64_t>;

    std::size_t draw = 0;
    Count vertices;
    Count primitives; ///< Primitives or patches after the vertex stage.
    Count tessellated;
    Count emitted; ///< Whole primitives, from the geometry stage.
    Count in_view;
    Count fragments; ///< Fragments that are shaded, or would be with no depth test.
    Count discarded;
    Count hidden;  ///< Fragments that are occluded, drawn over, or cleared.
    Count visible; ///< Fragments that are the last to be drawn at their pixels.
};

struct StatisticsColumn {
    PipelineStatistics::Count PipelineStatistics::*count;
    const char* json_key; ///< The name of the field in the JSON.
    const char* title;
    const char* meaning;
};

inline constexpr std::array statistics_columns{
    StatisticsColumn{&PipelineStatistics::vertices, "vertices", "Vertices",
                     "Vertices in the shape, counted once for each instance"},
    StatisticsColumn{&PipelineStatistics::primitives, "primitives", "Primitives",
                     "Points, lines, triangles or patches that are made of the vertices"},
    StatisticsColumn{&PipelineStatistics::tessellated, "tessellated", "Tessellated",
                     "Primitives from the tessellator"},
    StatisticsColumn{&PipelineStatistics::emitted, "emitted", "Emitted",
                     "Whole primitives from the geometry shader"},
    StatisticsColumn{&PipelineStatistics::in_view, "in_view", "In view",
                     "Primitives that are at least partly in view"},
    StatisticsColumn{&PipelineStatistics::fragments, "fragments", "Fragments",
                     "Pixels that the primitives cover, counted once for each primitive"},
    StatisticsColumn{&PipelineStatistics::discarded, "discarded", "Discarded",
                     "Fragments that reach 'discard'"},
    StatisticsColumn{&PipelineStatistics::hidden, "hidden", "Hidden",
                     "Fragments that are behind another, drawn over, or cleared"},
    StatisticsColumn{&PipelineStatistics::visible, "visible", "Visible",
                     "Fragments that are the last at their pixels"},
};

/// Measures the shapes that are drawn, up to the first limits::analysed_draws of them.
Result<std::vector<PipelineStatistics>> collect_pipeline_statistics(Inspector& inspector,
                                                                    const render::FrameParams& frame);

} // namespace glibview::debug
