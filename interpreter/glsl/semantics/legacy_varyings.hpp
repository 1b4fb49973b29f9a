#pragma once

#include "glsl/semantics/shader.hpp"

// The built-in varyings of the compatibility profile, such as gl_FrontColor and gl_TexCoord. A stage can
// refer to each in several ways.
namespace glibview::glsl {

/// The type of each varying, by its name as an output. gl_TexCoord has only as many elements as are needed.
using LegacyVaryings = std::map<std::string_view, Type>;

/// The built-in varyings that a stage mentions among its inputs or its outputs.
LegacyVaryings legacy_varyings(const Shader& shader, Storage storage);

/// "gl_FrontColor" for the fragment stage's gl_Color or the geometry stage's gl_FrontColorIn.
std::string output_feeding(const BuiltIn& input);

/// Whether this is `gl_in[i].gl_FrontColor` or a similar member, among a stage's inputs or outputs.
bool is_legacy_member(const Shader& shader, const Expression& member, Storage storage);

/// One more than the highest index applied to an expression that satisfies `is_array`, or `most` if an index
/// is not constant.
int elements_needed(const Shader& shader, const std::function<bool(const Expression&)>& is_array, int most);

} // namespace glibview::glsl
