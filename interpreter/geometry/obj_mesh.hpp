#pragma once

#include "geometry/mesh.hpp"
#include "scene/shape.hpp"

#include <span>

namespace glibview {

/// An OBJ file's v, vt and vn lines so far.
struct ObjLists {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec2> tex_coords;
    std::vector<glm::vec3> normals;
};

/// Places in the three lists, from 0.
struct ObjCorner {
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t position = none;
    std::uint32_t tex_coord = none;
    std::uint32_t normal = none;
};

/// Makes a mesh of faces as they are read. Corners that agree in all three places share a vertex.
class ObjMesh {
public:
    ObjMesh(const ObjLists& lists, shape::ObjForm form) : lists_(lists), form_(form) {}

    /// Takes three corners or more, all within the lists. One without a normal gets its triangle's.
    void add_face(std::span<const ObjCorner> corners);

    std::size_t vertex_count() const { return vertex_count_; }
    std::size_t index_count() const { return mesh_.indices.size(); }
    Mesh finish();

private:
    /// One of the vertices at a position; they form a list, newest first.
    struct Variant {
        std::uint32_t tex_coord, normal, vertex, next;
    };

    glm::vec3 flat_normal(const ObjCorner& a, const ObjCorner& b, const ObjCorner& c) const;
    void add_corner(const ObjCorner& corner, glm::vec3 face_normal);
    std::uint32_t shared_vertex(const ObjCorner& corner);
    std::uint32_t new_vertex(const ObjCorner& corner, glm::vec3 normal);

    const ObjLists& lists_;
    shape::ObjForm form_;
    Mesh mesh_;
    std::uint32_t vertex_count_ = 0;
    std::vector<std::uint32_t> newest_variant_; ///< By position.
    std::vector<Variant> variants_;
    std::vector<std::uint32_t> corner_positions_; ///< Beside the indices, for adjacency only.
};

} // namespace glibview
