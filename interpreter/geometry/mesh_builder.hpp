#pragma once

#include "geometry/mesh.hpp"

#include <initializer_list>

namespace glibview::geometry {

/// Appends one vertex's value of an attribute to `mesh`. A position also widens the bounds.
template <glm::length_t Components>
void append(Mesh& mesh, scene::Attribute attribute, const glm::vec<Components, float>& value) {
    VertexArray& array = mesh[attribute];
    array.components = Components;
    for (glm::length_t i = 0; i < Components; ++i)
        array.values.push_back(value[i]);
    if constexpr (Components == 3) {
        if (attribute == scene::Attribute::position)
            mesh.bounds.include(value);
    }
}

/// Normalises `direction`. The zero vector becomes +Z.
glm::vec3 normalize_or_z(glm::dvec3 direction);

/// The point of the unit circle `turns` of the way round from +X towards +Y. Whole turns agree exactly, so
/// seams close.
glm::vec2 unit_circle_point(float turns);

struct SurfacePoint {
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1};
    glm::vec3 stp{0};
    glm::vec3 tangent{0};
};

/// A rectangle of vertices in a MeshBuilder. `columns` and `rows` count cells, so there is one more vertex
/// each way.
struct VertexGrid {
    std::uint32_t first = 0;
    int columns = 0;
    int rows = 0;

    std::uint32_t at(int column, int row) const {
        return first + static_cast<std::uint32_t>(row * (columns + 1) + column);
    }
};

/// Collects a surface's vertices and faces. A face's last corner is its provoking vertex, which Flat uses.
class MeshBuilder {
public:
    struct Options {
        bool wire = false; ///< Faces become their outlines.
        bool tex_coords = true;
        bool tangents = false;
    };

    explicit MeshBuilder(Options options);

    std::uint32_t add(const SurfacePoint& point);

    /// Adds the vertices `surface(s, t)` for s and t from 0 to 1, and no faces.
    template <class Surface>
    VertexGrid add_grid(int columns, int rows, const Surface& surface) {
        const VertexGrid grid{static_cast<std::uint32_t>(mesh_.vertex_count()), columns, rows};
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column)
                add(surface(static_cast<float>(column) / static_cast<float>(columns),
                            static_cast<float>(row) / static_cast<float>(rows)));
        }
        return grid;
    }

    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d);

    /// Makes faces of a grid's cells, anticlockwise where s runs right and t up.
    void fill_row(const VertexGrid& grid, int row);
    void fill(const VertexGrid& grid);
    /// Makes faces of a grid's cells as OpenGL 1 splits a quad strip along each row, which is clockwise.
    /// Shaders can see the difference through gl_FrontFacing and `flat`.
    void fill_strips(const VertexGrid& grid);
    /// Makes faces of a grid's cells as a triangle strip along each row does: clockwise, and with the other
    /// diagonal than a quad strip's.
    void fill_triangle_strips(const VertexGrid& grid);

    Mesh finish() { return std::move(mesh_); }

private:
    void push(std::initializer_list<std::uint32_t> indices);

    Options options_;
    Mesh mesh_;
};

} // namespace glibview::geometry
