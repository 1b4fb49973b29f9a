#include "geometry/mesh_builder.hpp"

#include <cmath>
#include <numbers>

namespace glibview::geometry {

glm::vec3 normalize_or_z(glm::dvec3 direction) {
    const double length = glm::length(direction);
    return length > 0 ? glm::vec3(direction / length) : glm::vec3(0, 0, 1);
}

glm::vec2 unit_circle_point(float turns) {
    const double angle = 2 * std::numbers::pi * (turns - std::floor(turns));
    return {std::cos(angle), std::sin(angle)};
}

MeshBuilder::MeshBuilder(Options options) : options_(options) {
    mesh_.primitive = options.wire ? scene::Primitive::lines : scene::Primitive::triangles;
}

std::uint32_t MeshBuilder::add(const SurfacePoint& point) {
    append(mesh_, scene::Attribute::position, point.position);
    append(mesh_, scene::Attribute::normal, point.normal);
    if (options_.tex_coords)
        append(mesh_, scene::Attribute::tex_coord, point.stp);
    if (options_.tangents)
        append(mesh_, scene::Attribute::tangent, point.tangent);
    return static_cast<std::uint32_t>(mesh_.vertex_count() - 1);
}

void MeshBuilder::triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (options_.wire)
        push({a, b, b, c, c, a});
    else
        push({a, b, c});
}

void MeshBuilder::quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    if (options_.wire)
        push({a, b, b, c, c, d, d, a});
    else
        push({a, b, d, b, c, d});
}

void MeshBuilder::fill_row(const VertexGrid& grid, int row) {
    for (int column = 0; column < grid.columns; ++column)
        quad(grid.at(column, row), grid.at(column + 1, row), grid.at(column + 1, row + 1),
             grid.at(column, row + 1));
}

void MeshBuilder::fill(const VertexGrid& grid) {
    for (int row = 0; row < grid.rows; ++row)
        fill_row(grid, row);
}

void MeshBuilder::fill_strips(const VertexGrid& grid) {
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column)
            quad(grid.at(column + 1, row), grid.at(column, row), grid.at(column, row + 1),
                 grid.at(column + 1, row + 1));
    }
}

void MeshBuilder::fill_triangle_strips(const VertexGrid& grid) {
    if (options_.wire) {
        fill(grid);
        return;
    }
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            triangle(grid.at(column, row), grid.at(column, row + 1), grid.at(column + 1, row));
            triangle(grid.at(column + 1, row), grid.at(column, row + 1), grid.at(column + 1, row + 1));
        }
    }
}

void MeshBuilder::push(std::initializer_list<std::uint32_t> indices) {
    mesh_.indices.insert(mesh_.indices.end(), indices);
}

} // namespace glibview::geometry
