#pragma once

#include "grade/scene_result.hpp"

namespace glibview::grade {

/// Escapes text for an HTML element or a quoted attribute.
/// All text from a user must go through this function.
std::string html_text(std::string_view text);

/// Returns one scene's <article>. The page's script fills in the instructor's picture, so that it is stored
/// only once.
std::string scene_card(const SceneResult& result, bool has_reference);

} // namespace glibview::grade
