#pragma once

#include "debug/checks/marked_pixels.hpp"
#include "debug/inspector.hpp"
#include "glsl/lint/hazard_messages.hpp"

// A closer look at a hazard that is known to change the picture. It draws the frame at its real size.
namespace glibview::debug {

struct RecordedHazard {
    glsl::HazardRecord record;
    PixelMask pixels; ///< The pixels of the window whose fragments went wrong. It is empty for other stages.
};

/// Counts the invocations in which a hazard goes wrong, and takes the values of one. `position` is the
/// hazard's place in what find_hazards() lists for the stage. The record is empty if no such invocation is
/// seen.
RecordedHazard record_hazard(Inspector& inspector, const render::FrameParams& frame, std::size_t program,
                             scene::Stage stage, int position);

/// Moves the diagnostic about a colour that is not finite to the place where that value arose, at one pixel.
void blame_non_finite_origin(Inspector& inspector, const render::FrameParams& frame, glm::ivec2 pixel,
                             Diagnostic& diagnostic);

} // namespace glibview::debug
