#include "geometry/mesh_builder.hpp"
#include "geometry/shapes/shapes.hpp"

namespace glibview::geometry {
namespace {

/// Each triangle ends on OpenGL 1's provoking vertex, which Flat uses: a quad's last vertex,
/// or a polygon's first.
std::vector<std::uint32_t> triangulated(scene::Primitive primitive, std::uint32_t count) {
    std::vector<std::uint32_t> indices;
    if (primitive == scene::Primitive::quads) {
        for (std::uint32_t i = 0; i + 3 < count; i += 4)
            indices.insert(indices.end(), {i, i + 1, i + 3, i + 1, i + 2, i + 3});
    } else if (primitive == scene::Primitive::quad_strip) {
        for (std::uint32_t i = 0; i + 3 < count; i += 2)
            indices.insert(indices.end(), {i + 2, i, i + 3, i, i + 1, i + 3});
    } else {
        for (std::uint32_t i = 1; i + 1 < count; ++i)
            indices.insert(indices.end(), {i, i + 1, 0});
    }
    return indices;
}

} // namespace

Mesh make_mesh(const scene::shape::VertexList& list) {
    Mesh mesh{.primitive = list.primitive};
    if (list.primitive == scene::Primitive::quads || list.primitive == scene::Primitive::quad_strip ||
        list.primitive == scene::Primitive::polygon) {
        mesh.primitive = scene::Primitive::triangles;
        mesh.indices = triangulated(list.primitive, static_cast<std::uint32_t>(list.vertices.size()));
        if (mesh.indices.empty())
            return mesh; // Without indices, three corners of a quad would be drawn as a triangle.
    }
    for (const scene::shape::Vertex& vertex : list.vertices) {
        append(mesh, scene::Attribute::position, vertex.position);
        append(mesh, scene::Attribute::normal, vertex.normal);
        append(mesh, scene::Attribute::color, vertex.color);
        append(mesh, scene::Attribute::tex_coord, vertex.tex_coord);
        // Shaders often keep data of their own in w, so a w that can't be a divisor is left out.
        const float w = vertex.position.w;
        mesh.bounds.include(glm::vec3(vertex.position) / (w > 1e-6F ? w : 1.0F));
    }
    return mesh;
}

} // namespace glibview::geometry
