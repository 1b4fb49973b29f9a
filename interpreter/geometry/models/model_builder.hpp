#pragma once

#include "base/result.hpp"
#include "geometry/mesh.hpp"
#include "scene/shape.hpp"

#include <map>
#include <span>

namespace glibview::geometry {

/// The vertex attributes that have been read from a model's file so far.
struct VertexLists {
    /// Positions are doubles, since a float holds a survey's coordinates only to half a metre.
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec2> tex_coords;
    std::vector<glm::vec3> normals;
    /// Indexed like `positions`, but may be shorter. A vertex's colour overrides the material's.
    std::vector<std::optional<glm::vec4>> colors;
};

/// One corner of a face, as indices from 0 into the VertexLists.
struct FaceCorner {
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t position = none;
    std::uint32_t tex_coord = none;
    std::uint32_t normal = none;
};

struct Material {
    std::optional<glm::vec4> color;
    std::optional<std::size_t> texture_index; ///< An index into the model's textures.
};

/// Builds a mesh from faces, lines and points as they are read, from a file of any format. Corners with the
/// same three indices share a vertex. Every index must be within `lists`.
class ModelBuilder {
public:
    /// For a model that will be centred anyway, positions are measured from the first one that is drawn, so
    /// that they lose nothing as floats.
    explicit ModelBuilder(const scene::shape::ModelOptions& options)
        : form_(options.form), origin_(options.fitted ? std::nullopt : std::optional(glm::dvec3(0))) {}

    VertexLists lists;
    /// True if the file's indices say which corners share a position. Otherwise adjacency welds the corners
    /// whose coordinates are equal.
    bool has_indexed_positions = false;

    void use_material(const Material& material);

    /// Adds a polygon of three corners or more. A corner without a normal gets its triangle's. `holes` are
    /// the indices in `corners` at which the inner rings start.
    void add_face(std::span<const FaceCorner> corners, std::span<const std::size_t> holes = {});
    void add_line(std::span<const FaceCorner> corners);
    void add_point(const FaceCorner& corner);

    bool is_empty() const { return vertex_count_ == 0; }
    /// False once the model has too many vertices.
    bool is_within_limit() const;
    Mesh finish();

private:
    /// A mesh vertex that later corners may reuse.
    /// The vertices at one position form a linked list, newest first.
    struct SharedVertex {
        std::uint32_t tex_coord, normal, material, vertex, next;
    };

    struct BatchKey {
        scene::Primitive primitive;
        std::optional<std::size_t> map;

        /// Batches are sorted with triangles first, then lines, then points.
        bool operator<(const BatchKey& other) const {
            return primitive != other.primitive ? primitive > other.primitive : map < other.map;
        }
    };

    struct Batch {
        std::vector<std::uint32_t> indices;
        std::vector<std::uint32_t> positions; ///< The position index of each corner. Only adjacency uses it.
    };

    bool takes_lines_and_points() const {
        return form_ == scene::shape::ModelTopology::triangles || form_ == scene::shape::ModelTopology::wire;
    }
    glm::vec3 mesh_position(const FaceCorner& corner);
    glm::vec3 flat_normal(const FaceCorner& a, const FaceCorner& b, const FaceCorner& c) const;
    void add_triangle(const std::array<FaceCorner, 3>& corners);
    void add_corner(scene::Primitive primitive, const FaceCorner& corner, glm::vec3 face_normal);
    std::uint32_t welded_index(const FaceCorner& corner);
    std::uint32_t shared_vertex(const FaceCorner& corner);
    std::uint32_t new_vertex(const FaceCorner& corner, glm::vec3 normal);

    scene::shape::ModelTopology form_;
    std::optional<glm::dvec3> origin_;
    Mesh mesh_;
    std::uint32_t vertex_count_ = 0;
    std::size_t index_count_ = 0;
    std::vector<std::uint32_t> newest_shared_; ///< The head of each position's list in `shared_vertices_`.
    std::vector<SharedVertex> shared_vertices_;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> welded_indices_;

    Material material_;
    std::uint32_t material_changes_ = 0;
    std::map<BatchKey, Batch> batches_;
    Batch* batch_ = nullptr; ///< The batch that was added to last. It is null after the material changes.
    scene::Primitive batch_primitive_ = scene::Primitive::triangles;

    // These scratch buffers are reused for each face, to save allocations.
    std::vector<glm::vec3> outline_;
    std::vector<std::uint32_t> triangles_;
};

Failure too_many_vertices();

} // namespace glibview::geometry
