#pragma once

#include "scene/scene.hpp"

namespace glibview {

/// For each draw, the first whose mesh it can share, which may be itself. That is the same command with the
/// same numbers and the same Program, run again by a loop or an object.
std::vector<std::size_t> first_alike(const Scene& scene);

} // namespace glibview
