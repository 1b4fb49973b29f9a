#pragma once

#include "glsl/lower/rewrite.hpp"

namespace glibview::glsl {

struct Recording {
    bool is_wanted = false;         ///< Even where ES could do without.
    Stage teller = Stage::fragment; ///< As emulate_stages() takes it.
};

/// Turns core GLSL into GLSL ES 3.00, with the stages that ES lacks emulated.
void lower_to_es(const Variant& variant, const Recording& recording, RewrittenProgram& rewritten);

} // namespace glibview::glsl
