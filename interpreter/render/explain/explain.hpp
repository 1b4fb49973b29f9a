#pragma once

#include "render/inspect/inspector.hpp"

// Why a picture, or all that a Program draws, shows nothing or only black. Each answer is measured, by
// drawing again.
namespace glibview {

struct Reason {
    Diagnostic diagnostic;
    std::optional<Transform> framed; ///< A View::eye with which it does show.
    bool is_of_picture = false;      ///< The whole picture is empty, and not only one Program's part.
};

/// At most one for each Program. `looked_empty` is of the frame's own picture.
Result<std::vector<Reason>> explain_picture(Inspector& inspector, const Frame& frame, bool looked_empty);

/// For a frame that has crashed another engine, finds a geometry shader that makes no whole primitive, which
/// some drivers don't survive. It draws nothing that it hasn't found safe.
Diagnostics explain_crash(Inspector& inspector, const Frame& frame);

/// One shape's way down the pipeline. A count is missing for a stage that it lacks, or where the driver can't
/// tell.
struct ShapeCounts {
    using Count = std::optional<std::uint64_t>;

    std::size_t draw = 0;
    Count vertices;
    Count primitives; ///< Or patches, from the vertex stage.
    Count tessellated;
    Count emitted; ///< Whole primitives, from the geometry stage.
    Count in_view;
    Count fragments; ///< That are run, or would be with no depth test.
    Count discarded;
    Count hidden;  ///< Behind another fragment, drawn over, or cleared.
    Count visible; ///< The last to be drawn at their pixels.
};

struct CountColumn {
    ShapeCounts::Count ShapeCounts::*count;
    const char* key; ///< In JSON.
    const char* title;
    const char* meaning;
};

inline constexpr std::array count_columns{
    CountColumn{&ShapeCounts::vertices, "vertices", "Vertices",
                "Vertices in the shape, counted once for each instance"},
    CountColumn{&ShapeCounts::primitives, "primitives", "Primitives",
                "Points, lines, triangles or patches that are made of the vertices"},
    CountColumn{&ShapeCounts::tessellated, "tessellated", "Tessellated", "Primitives from the tessellator"},
    CountColumn{&ShapeCounts::emitted, "emitted", "Emitted", "Whole primitives from the geometry shader"},
    CountColumn{&ShapeCounts::in_view, "in_view", "In view", "Primitives that are at least partly in view"},
    CountColumn{&ShapeCounts::fragments, "fragments", "Fragments",
                "Pixels that the primitives cover, counted once for each primitive"},
    CountColumn{&ShapeCounts::discarded, "discarded", "Discarded", "Fragments that reach 'discard'"},
    CountColumn{&ShapeCounts::hidden, "hidden", "Hidden",
                "Fragments that are behind another, drawn over, or cleared"},
    CountColumn{&ShapeCounts::visible, "visible", "Visible", "Fragments that are the last at their pixels"},
};

/// Of the first limits::followed_shapes that are drawn.
Result<std::vector<ShapeCounts>> count_shapes(Inspector& inspector, const Frame& frame);

} // namespace glibview
