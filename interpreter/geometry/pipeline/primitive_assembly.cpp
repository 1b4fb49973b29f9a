#include "geometry/pipeline/primitive_assembly.hpp"

#include <numeric>

namespace glibview::geometry {
namespace {

/// Follows table 10.1 of the OpenGL 4.6 specification. The result alternates corners and adjacent vertices.
std::vector<std::size_t> adjacency_strip_triangle(std::size_t i, bool is_last) {
    const std::size_t first = 2 * i;
    const std::size_t before = i == 0 ? 1 : first - 2;
    const std::size_t after = first + (is_last ? 5 : 6);
    if (i % 2 == 0)
        return {first, before, first + 2, after, first + 4, first + 3};
    return {first + 2, before, first, first + 3, first + 4, after};
}

PrimitiveList select_vertices(const PrimitiveList& whole, scene::Primitive primitive,
                              std::initializer_list<std::size_t> corners) {
    PrimitiveList part = empty_primitive_list(primitive);
    for (std::size_t first = 0; first < whole.indices.size(); first += whole.vertices_per_primitive) {
        for (const std::size_t corner : corners)
            part.indices.push_back(whole.indices[first + corner]);
    }
    return part;
}

} // namespace

void PrimitiveList::add(scene::Primitive drawn, std::span<const std::uint32_t> run) {
    const auto take = [&](const auto&... places) { (indices.push_back(run[places]), ...); };
    if (drawn == primitive) {
        const auto whole = run.first(run.size() - run.size() % vertices_per_primitive);
        indices.insert(indices.end(), whole.begin(), whole.end());
    } else if (drawn == scene::Primitive::triangle_strip_adjacency) {
        for (std::size_t i = 0; 2 * i + 6 <= run.size(); ++i) {
            for (const std::size_t place : adjacency_strip_triangle(i, 2 * i + 8 > run.size()))
                take(place);
        }
    } else {
        for (std::size_t i = 0; i + vertices_per_primitive <= run.size(); ++i) {
            if (drawn == scene::Primitive::triangle_fan)
                take(0, i + 1, i + 2);
            else if (drawn == scene::Primitive::triangle_strip)
                take(i + i % 2, i + 1 - i % 2, i + 2);
            else
                indices.insert(indices.end(), &run[i], &run[i] + vertices_per_primitive);
        }
        if (drawn == scene::Primitive::line_loop && run.size() >= 2)
            take(run.size() - 1, 0);
    }
}

PrimitiveList empty_primitive_list(scene::Primitive drawn, int patch_vertices) {
    const scene::Primitive primitive = scene::assembled(drawn);
    return {primitive, static_cast<std::size_t>(primitive == scene::Primitive::patches
                                                    ? patch_vertices
                                                    : scene::corner_count(primitive))};
}

PrimitiveList without_adjacency(PrimitiveList assembly) {
    if (assembly.primitive == scene::Primitive::lines_adjacency)
        return select_vertices(assembly, scene::Primitive::lines, {1, 2});
    if (assembly.primitive == scene::Primitive::triangles_adjacency)
        return select_vertices(assembly, scene::Primitive::triangles, {0, 2, 4});
    return assembly;
}

PrimitiveList as_wireframe(PrimitiveList assembly) {
    if (assembly.primitive == scene::Primitive::triangles)
        return select_vertices(assembly, scene::Primitive::lines, {0, 1, 1, 2, 2, 0});
    return assembly;
}

std::vector<std::uint32_t> sequential_indices(std::size_t count, std::size_t first) {
    std::vector<std::uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), static_cast<std::uint32_t>(first));
    return indices;
}

} // namespace glibview::geometry
