#pragma once

#include "glsl/lower/passes.hpp"

// Edits that keep a shader clear of bugs in Mesa's llvmpipe. None changes what the shader means.
namespace glibview::glsl {

/// Mesa 25.0 and 26.2 misread a geometry shader's input at an index that it can't work out as it compiles.
/// Each such read becomes a choice among reads at constant indices.
/// Call it before any pass that wraps expressions.
void index_geometry_inputs_by_constants(const LoweringContext& context);

/// llvmpipe misreads an array of one element at a computed index, if that element was written a component at
/// a time. The only valid index is 0, so each such index is multiplied by 0. Any driver gets this edit, since
/// a browser doesn't say which driver is under it.
void index_single_elements_by_zero(const LoweringContext& context);

/// A lookup without filtering crashes if the compiler finds that its coordinates are NaN or infinite, as
/// normalize() of an unwritten input is.
/// Their bits are combined with a uniform zero, so that it can't find that.
void hide_texture_coordinates(const LoweringContext& context);

} // namespace glibview::glsl
