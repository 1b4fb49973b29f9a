#pragma once

#include "glsl/syntax/preprocessor.hpp"

// C++ has nearly the tokens and the macros of GLSL, so this layer shares GLSL's tokenizer and macro expander.
namespace glibview::cpp {

namespace tok = glsl::tok;
using glsl::Index;
using glsl::none;
using glsl::Token;

/// Expands the macros and the program's own includes. The headers of libraries are left out, and so is a file
/// that can't be read. A header brings the source file of its name, since that is compiled with it.
///
/// A character literal is a `quoted` token, "->" is a `dot`, and "::" is a `hash_hash`.
glsl::Preprocessed preprocess(const Source& source, const glsl::IncludeReader& read_include);

inline constexpr tok::Kind scope_operator = tok::hash_hash;

/// The characters of a string or a character literal, without the quotes and with the escapes replaced.
std::string unescaped(std::string_view literal);

} // namespace glibview::cpp
