#pragma once

#include "debug/inspector_state.hpp"

namespace glibview::debug {

/// Finds the variable or the expression that a selector names, in each draw on a surface. All are from one
/// stage: the last, up to `last_stage`, in which any draw has it. The result is valid until the next call.
Result<PaintedWatch*> find_painted_watch(Inspector& inspector, const Surface& surface,
                                         const glsl::WatchSelector& selector, scene::Stage last_stage);

/// The program that paints a watch in one of the draws that have it.
const Result<InstrumentedProgram>& painter_for(Inspector& inspector, PaintedWatch& painted, std::size_t draw);

} // namespace glibview::debug
