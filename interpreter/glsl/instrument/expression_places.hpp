#pragma once

#include "glsl/instrument/watch_selector.hpp"
#include "glsl/semantics/shader.hpp"

#include <set>

namespace glibview::glsl {

/// A place where a statement can be added.
struct StatementPlace {
    Index token = none; ///< The new statement goes before this token.
    /// A statement that must share a pair of braces with the new one, as the body of an `if` must. It may be
    /// empty.
    TokenRange companion;
    Index line_token = none; ///< A token on the line that the user would name for this place.
};

/// Where to compute an expression that uses variables of these names; see show_expression(). If no place can
/// see all of them, the place that sees most is returned. The list is empty if the selector's line has no
/// place in this shader.
std::vector<StatementPlace> find_expression_places(const Shader& shader,
                                                   const std::set<std::string_view>& names,
                                                   const WatchSelector& selector);

} // namespace glibview::glsl
