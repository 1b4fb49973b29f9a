#pragma once

#include "debug/post_transform_mesh.hpp"
#include "glsl/trace/origin.hpp"

// The steps of finding why one shape is invisible. Only this folder uses them; explain.hpp is the interface.
namespace glibview::debug {

/// Why one draw leaves nothing to see. explain.cpp turns the most telling one
/// for each Program into a diagnostic.
struct InvisibleDrawCause {
    /// The step of the pipeline at which the shape was lost, in order.
    enum class PipelineStep { assembly, position, view, coverage, discard, color, display };

    PipelineStep step = PipelineStep::assembly;
    Code code;
    Location where;
    std::string description;
    std::optional<glsl::ValueOrigin> origin; ///< Where the bad value arose, if that is known.
    bool is_black = false;
    std::optional<scene::Transform> suggested_eye; ///< A View::eye that may make the shape show.
    std::string deciding_uniform;                  ///< The uniform that alone decides a discard, if any.
    std::vector<RelatedPlace> related;
    std::vector<Fix> fixes;
    /// Where the shape is in the world. It is set only if aiming the scene's camera there may help.
    std::optional<scene::Bounds> world_bounds;
};

/// The related place for a message that says "the shape of line 7".
inline RelatedPlace shape_place(const scene::Draw& draw) {
    return {draw.where, "the shape is drawn here"};
}

/// The place of `span` in the scene file, or the draw's own place if `span` is empty.
inline Location location_or_draw(scene::TextSpan span, const scene::Draw& draw) {
    return span.length > 0 ? Location{draw.where.file, span.offset, span.length} : draw.where;
}

/// Finds a cause if some stage made no whole primitive.
std::optional<InvisibleDrawCause> diagnose_no_primitives(const DrawReplayContext& context,
                                                         const PostTransformMesh& shape);

/// Explains primitives that gave no fragment: they are clipped, too small, or have a bad gl_Position.
std::optional<InvisibleDrawCause> diagnose_no_fragments(const DrawReplayContext& context,
                                                        const PostTransformMesh& shape);

/// Finds a cause if the shape surrounds the eye. The caller must draw the suggested view to learn whether
/// that is the real problem.
std::optional<InvisibleDrawCause> diagnose_eye_inside(const DrawReplayContext& context,
                                                      const PostTransformMesh& shape);

/// What a shape gives when it is drawn alone.
struct DrawCoverage {
    std::vector<glm::ivec2> sample_pixels;   ///< A few of its pixels. Empty if it gave no fragment.
    glm::vec4 color{0};                      ///< The colour at one of the shape's pixels.
    std::optional<InvisibleDrawCause> cause; ///< Set if none of its fragments can be seen.
};

/// Draws the shape alone and looks at its fragments.
/// `shape` is null if its stage outputs couldn't be captured.
DrawCoverage diagnose_fragments(const DrawReplayContext& context, const PostTransformMesh* shape);

/// Finds what hides a shape that would show if it were drawn alone. This replays the frame, so don't call it
/// during a replay.
std::optional<InvisibleDrawCause> diagnose_hidden_draw(Inspector& inspector, const render::FrameParams& frame,
                                                       std::size_t draw, const DrawCoverage& coverage);

} // namespace glibview::debug
