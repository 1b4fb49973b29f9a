#pragma once

#include "glsl/semantics/type.hpp"

// Name mangling. "glv_X" stands for gl_X. With a letter before the underscore, as in "glvu_X", a name stands
// for the user's X.
namespace glibview::glsl {

/// "glv_Vertex" for "gl_Vertex".
std::string core_name(std::string_view built_in);

/// "glvu_half" for 'u' and "half". Each purpose has its own mark.
std::string mangled_name(char mark, std::string_view name);

/// A user's name for a variable or a structure, changed if the rewritten text needs the word. The result
/// depends only on the name, so all stages agree on it.
std::string safe_name(std::string_view name);

/// A type as the rewritten text writes it.
std::string type_text(const Type& type);

/// "vec4 name[8]".
std::string declarator_text(const Type& type, std::string_view name);

/// "struct S { float a; };"
std::string structure_text(const Type& type);

/// A constant of this type with every number 0. Empty for a structure or a size that isn't known.
std::string zero_text(const Type& type);

/// WebGL refuses a name that has two underscores in a row.
std::string without_double_underscores(std::string text);

/// Returns `text` with each mangled name changed back.
std::string demangle_names(std::string_view text);

} // namespace glibview::glsl
