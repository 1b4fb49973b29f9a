#pragma once

#include "render/draw_inputs.hpp"
#include "render/draw_state.hpp"

namespace glibview {

/// Feeds `program` (the draw's own, or an instrumented one) its uniforms and textures as for `target`, and
/// draws the shape into whatever is bound. The draw's GpuDraw must not be null.
void draw_shape(const GpuScene& gpu, const Frame& frame, std::size_t draw, const BoundProgram& program,
                const Target& target);

} // namespace glibview
