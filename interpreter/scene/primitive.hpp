#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace glibview::scene {

enum class Primitive {
    points,
    lines,
    line_strip,
    line_loop,
    triangles,
    triangle_strip,
    triangle_fan,
    quads,
    quad_strip,
    polygon,
    lines_adjacency,
    line_strip_adjacency,
    triangles_adjacency,
    triangle_strip_adjacency,
    patches,
};

/// The primitives' names, as GLSL's layout qualifiers spell them, and as OpenGL does after "GL_".
constexpr auto primitive_names = std::to_array<std::string_view>(
    {"points", "lines", "line_strip", "line_loop", "triangles", "triangle_strip", "triangle_fan", "quads",
     "quad_strip", "polygon", "lines_adjacency", "line_strip_adjacency", "triangles_adjacency",
     "triangle_strip_adjacency", "patches"});

constexpr std::string_view to_string(Primitive primitive) {
    return primitive_names[static_cast<std::size_t>(primitive)];
}

/// What a geometry shader receives when `primitive` is drawn.
constexpr Primitive assembled(Primitive primitive) {
    switch (primitive) {
    case Primitive::line_strip:
    case Primitive::line_loop: return Primitive::lines;
    case Primitive::triangle_strip:
    case Primitive::triangle_fan:
    case Primitive::quads:
    case Primitive::quad_strip:
    case Primitive::polygon: return Primitive::triangles;
    case Primitive::line_strip_adjacency: return Primitive::lines_adjacency;
    case Primitive::triangle_strip_adjacency: return Primitive::triangles_adjacency;
    default: return primitive;
    }
}

/// The number of vertices in a primitive that assembled() returns, other than a patch.
constexpr int corner_count(Primitive primitive) {
    switch (primitive) {
    case Primitive::points: return 1;
    case Primitive::lines: return 2;
    case Primitive::lines_adjacency: return 4;
    case Primitive::triangles_adjacency: return 6;
    default: return 3;
    }
}

} // namespace glibview::scene
