#pragma once

#include <compare>

namespace glibview::scene {

/// What a tessellation evaluation shader's `layout(...) in;` says.
struct Tessellation {
    enum class Domain { triangles, quads, isolines };
    enum class Spacing { equal, fractional_even, fractional_odd };

    Domain domain = Domain::triangles;
    Spacing spacing = Spacing::equal;
    bool is_clockwise = false;
    bool makes_points = false;

    auto operator<=>(const Tessellation&) const = default;
};

} // namespace glibview::scene
