#pragma once

#include "glsl/inspect/origin.hpp"
#include "render/inspect/followed_shape.hpp"

// Private to render/explain/: where one shape was lost.
namespace glibview {

struct Loss {
    /// How far down the pipeline it got.
    enum class Step { assembly, position, view, coverage, discard, color, display };

    Step step = Step::assembly;
    Code code;
    Location where;
    std::string fact;
    std::optional<glsl::Origin> origin; ///< If it is known, the blame is there.
    bool is_black = false;
    std::optional<Transform> framed; ///< Worth a try.
    std::string deciding_uniform;    ///< If nothing else decides that it is discarded.
    std::vector<RelatedPlace> related;
    std::vector<Fix> fixes;
    /// Where the shape is in the world. It is set only if aiming the scene's camera there may help.
    std::optional<Bounds> world_bounds;
};

/// The related place for a message that says "the shape of line 7".
inline RelatedPlace shape_place(const Draw& draw) {
    return {draw.where, "the shape is drawn here"};
}

/// A draw at its turn in a replay.
struct Suspect {
    Inspector& inspector;
    const Frame& frame;
    std::size_t draw;
    const Target& target;

    const GpuScene& gpu() const { return *inspector.gpu; }
    const Draw& drawn() const { return gpu().loaded->scene.draws[draw]; }
    const glsl::Program& shaders() const { return *gpu().loaded->shaders[drawn().program]; }
};

/// That place in the scene, or else the draw's own.
inline Location place_or_shape(TextSpan span, const Draw& draw) {
    return span.length > 0 ? Location{draw.where.file, span.offset, span.length} : draw.where;
}

/// If some stage made no whole primitive.
std::optional<Loss> find_nothing_made(const Suspect& suspect, const FollowedShape& shape);

/// For primitives that gave no fragment.
std::optional<Loss> find_misplaced(const Suspect& suspect, const FollowedShape& shape);

/// If the shape is all around the eye. Whether that is the trouble is for its `framed` view to show.
std::optional<Loss> find_eye_inside(const Suspect& suspect, const FollowedShape& shape);

/// What a shape gives when it is drawn alone.
struct Coverage {
    std::vector<glm::ivec2> samples; ///< A few of its pixels. None if it gave no fragment.
    glm::vec4 color{0};              ///< At the first of them.
    std::optional<Loss> loss;        ///< Of all its fragments.
};

/// `shape` is null if it couldn't be followed.
Coverage examine_fragments(const Suspect& suspect, const FollowedShape* shape);

/// For a shape that would show by itself. Not during a replay.
std::optional<Loss> find_hider(Inspector& inspector, const Frame& frame, std::size_t draw,
                               const Coverage& coverage);

} // namespace glibview
