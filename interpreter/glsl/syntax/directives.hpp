#pragma once

#include "glsl/syntax/macros.hpp"

namespace glibview::glsl {

/// The names that may follow a '#', but for the rare `line` and `error`, and for `if`, which is so short that
/// any word would be a misspelling of it.
const std::vector<std::string>& usual_directives();

/// Obeys an active directive that neither includes a file nor chooses a branch. `line` starts at the '#'.
/// `is_late` is true if other text of the shader's own file has come before it.
void obey_directive(TokenSpan line, bool is_late, Preprocessed& shader, MacroExpander& macros);

} // namespace glibview::glsl
