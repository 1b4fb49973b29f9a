#pragma once

#include <cstddef>

namespace glibview::scene {

/// What a shape can supply at each vertex.
enum class Attribute { position, normal, color, tex_coord, tangent };

constexpr std::size_t attribute_count = 5;

} // namespace glibview::scene
