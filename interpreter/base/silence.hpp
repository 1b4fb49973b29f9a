#pragma once

#include "base/diagnostic.hpp"

namespace glibview {

/// True if the diagnostic's line has a comment such as "// glibview: ignore mixed-spaces" that names its
/// code. For a diagnostic about a whole file, the comment may be on any line. An error can't be silenced.
bool is_silenced(const Diagnostic& diagnostic);

} // namespace glibview
