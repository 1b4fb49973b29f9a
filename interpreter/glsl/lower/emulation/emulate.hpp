#pragma once

#include "glsl/lower/rewrite.hpp"

namespace glibview::glsl {

/// Turns each of `stages` before the fragment stage, which were read as `core`, into a core vertex shader
/// that writes records. emulation.hpp says how they are run.
/// `teller` is the stage that has a `told_function`, if any but the fragment stage has.
Emulation emulate_stages(const Program& core, const Variant& variant, Stage teller,
                         PerStage<std::optional<RewrittenShader>>& stages);

} // namespace glibview::glsl
