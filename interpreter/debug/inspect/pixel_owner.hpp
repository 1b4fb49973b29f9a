#pragma once

#include "debug/inspector_state.hpp"

namespace glibview::debug {

/// Picking: finds what shows at a pixel of a surface. The answer is kept with the frame's analysis. Fails if
/// the pixel is outside the surface.
Result<PixelOwner> find_pixel_owner(Inspector& inspector, const render::FrameParams& frame,
                                    const Surface& surface, glm::ivec2 pixel,
                                    bool includes_discarded = false);

} // namespace glibview::debug
