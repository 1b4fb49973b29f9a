#pragma once

#include "grade/scene_result.hpp"

namespace glibview {

/// Safe in an element and in a quoted attribute. Every piece of the user's text goes through it.
std::string html_text(std::string_view text);

/// One scene's <article>. The page's script fills in the instructor's picture, so that it is stored once.
std::string scene_card(const SceneResult& result, bool has_reference);

} // namespace glibview
