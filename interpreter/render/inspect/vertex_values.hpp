#pragma once

#include "render/inspect/followed_shape.hpp"

// A variable of a stage before the fragment's, at the vertices that are drawn.
namespace glibview {

struct VertexValues {
    Projected shape;
    std::vector<glm::vec4> values; ///< One for each position. glsl::never_ran where the variable got none.
    FixedState fixed;
    Viewport viewport;
};

/// One for each part. A later stage takes a vertex's value along: a tessellated triangle or quad blends its
/// corners', and a geometry shader that emits as many vertices as it takes keeps each one's. Any other has
/// their mean.
Result<std::vector<VertexValues>> values_at_vertices(Inspector& inspector, const Frame& frame,
                                                     std::size_t draw, const Target& target,
                                                     const glsl::Chosen& chosen);

/// Draws their bits, blended across each primitive.
void paint_vertices(Inspector& inspector, const Frame& frame, std::size_t draw, const VertexValues& part,
                    const Target& target);

/// Arrows for vectors at vertices. The longest is about `spacing` pixels long.
class ArrowField {
public:
    ArrowField(Space space, float spacing) : space_(space), spacing_(spacing) {}

    /// Returns each vertex's place in eye coordinates.
    std::vector<glm::vec4> add(const VertexValues& part);

    /// `places` is those, as painted on a surface of `size`.
    std::vector<Arrow> visible(std::span<const glm::vec4> places, glm::ivec2 size) const;

private:
    struct Candidate {
        glm::vec2 pixel;
        glm::vec2
            step; ///< On the screen, for a vector of this length that was 1 pixel long if seen from the side.
        float length;
        float eye_z;
        float pixel_span; ///< In eye units.
    };

    Space space_;
    float spacing_;
    std::vector<Candidate> candidates_;
};

} // namespace glibview
