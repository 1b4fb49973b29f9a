#pragma once

#include <optional>
#include <string_view>

// GLSL's reserved words and extensions, from Khronos's specifications.
namespace glibview::glsl {

/// The GLSL version of every core context that glibview runs on.
constexpr int base_version = 410;
/// The GLSL ES version of WebGL 2.
constexpr int es_version = 300;

/// Whether the name `word` is among the blank-separated `words`. Symbols and keywords have token kinds.
bool is_one_of(std::string_view word, std::string_view words);

/// The version from which a word is reserved, or nothing if it never is. The names of types are not covered.
std::optional<int> reserved_since(std::string_view word);

/// The version that brought a qualifier, or an item of layout(...), if that is later than 4.10.
std::optional<int> qualifier_since(std::string_view word);

/// Whether what an extension adds is part of 4.10, or is rewritten to it.
bool is_provided_extension(std::string_view name);

} // namespace glibview::glsl
