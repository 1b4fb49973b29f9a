#pragma once

#include "glsl/semantics/shader.hpp"

// gl_FrontColor, gl_TexCoord and their kin, which a stage may reach in several ways.
namespace glibview::glsl {

/// By their names as outputs. gl_TexCoord is only as long as is needed.
using LegacyVaryings = std::map<std::string_view, Type>;

/// Those that a stage mentions among its inputs or outputs.
LegacyVaryings legacy_varyings(const Shader& shader, Storage storage);

/// "gl_FrontColor" for the fragment stage's gl_Color or the geometry stage's gl_FrontColorIn.
std::string output_behind(const BuiltIn& input);

/// Whether this is `gl_in[i].gl_FrontColor` or the like, among a stage's inputs or outputs.
bool is_legacy_member(const Shader& shader, const Expression& member, Storage storage);

/// One more than the highest index put to the expressions that `is_array`; `most` if that can't be told.
int elements_needed(const Shader& shader, const std::function<bool(const Expression&)>& is_array, int most);

} // namespace glibview::glsl
