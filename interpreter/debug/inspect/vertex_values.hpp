#pragma once

#include "debug/post_transform_mesh.hpp"

// The values that a variable of a stage before the fragment stage has at the vertices that are drawn.
namespace glibview::debug {

struct VertexValues {
    geometry::ClipSpaceMesh shape;
    /// One value for each position. It has the bits of glsl::never_ran where the variable was never written.
    std::vector<glm::vec4> values;
    render::FixedFunctionState fixed;
    render::Viewport viewport;
};

/// Gives one result for each part of the shape. Values are carried through later stages: a tessellated
/// triangle or quad interpolates its corners' values, and a geometry shader that emits as many vertices as it
/// takes keeps each vertex's value. Any other stage uses the mean of its input.
Result<std::vector<VertexValues>> values_at_vertices(const DrawReplayContext& context,
                                                     const InstrumentedProgram& painter, scene::Stage stage);

/// The value at each vertex that the stage itself makes, in all parts of the shape.
Result<std::vector<glm::vec4>> values_at_invocations(const DrawReplayContext& context,
                                                     const InstrumentedProgram& painter, scene::Stage stage);

/// Draws the bits of the values, interpolated across each primitive.
void draw_vertex_values(Inspector& inspector, const render::FrameParams& frame, std::size_t draw,
                        const VertexValues& part, const render::DrawTarget& target);

/// Makes arrows for vectors at vertices. The longest is about `spacing_pixels` long.
class ArrowField {
public:
    ArrowField(CoordinateSpace space, float spacing_pixels)
        : space_(space), spacing_pixels_(spacing_pixels) {}

    /// Adds a part's vectors. Returns each vertex's position in eye coordinates.
    std::vector<glm::vec4> add(const VertexValues& part);

    /// The arrows whose vertices are not occluded. `places` holds the positions from add(), as drawn on a
    /// surface of `size`.
    std::vector<VectorArrow> visible(std::span<const glm::vec4> places, glm::ivec2 size) const;

private:
    struct Candidate {
        glm::vec2 pixel;
        /// The vector on the screen, at a scale where a unit vector that is seen from the side
        /// is 1 pixel long.
        glm::vec2 step;
        float length;
        float eye_z;
        float pixel_span; ///< The width of one pixel here, in eye coordinates.
    };

    CoordinateSpace space_;
    float spacing_pixels_;
    std::vector<Candidate> candidates_;
};

} // namespace glibview::debug
