#pragma once

#include "base/result.hpp"
#include "geometry/mesh.hpp"
#include "scene/shape.hpp"

#include <map>
#include <span>

namespace glibview {

/// What a model's file has said of its vertices so far.
struct VertexLists {
    /// Doubles, since a float holds a survey's coordinates only to half a metre.
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec2> tex_coords;
    std::vector<glm::vec3> normals;
    std::vector<std::optional<glm::vec4>>
        colors; ///< By position; it may end early. One wins over the material's.
};

/// Places in those lists, from 0.
struct Corner {
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t position = none;
    std::uint32_t tex_coord = none;
    std::uint32_t normal = none;
};

struct Material {
    std::optional<glm::vec4> color;
    std::optional<std::size_t> map; ///< Among the model's.
};

/// Makes a mesh of faces, lines and points as they are read, from a file of any format. Corners that agree in
/// all three places share a vertex. Each must lie within the lists.
class ModelBuilder {
public:
    /// For a model that will be centred anyway, positions are measured from the first one that is drawn, so
    /// that they lose nothing as floats.
    explicit ModelBuilder(const shape::ModelOptions& options)
        : form_(options.form), origin_(options.fitted ? std::nullopt : std::optional(glm::dvec3(0))) {}

    VertexLists lists;
    /// Whether the file itself tells which corners are one. Otherwise those at one place are, for adjacency.
    bool numbers_its_positions = false;

    void use_material(const Material& material);

    /// Takes three corners or more. One without a normal gets its triangle's. `holes` are where further rings
    /// start.
    void add_face(std::span<const Corner> corners, std::span<const std::size_t> holes = {});
    void add_line(std::span<const Corner> corners);
    void add_point(const Corner& corner);

    bool is_empty() const { return vertex_count_ == 0; }
    /// False once the model has too many vertices.
    bool is_within_limit() const;
    Mesh finish();

private:
    /// One of the vertices at a position; they form a list, newest first.
    struct Variant {
        std::uint32_t tex_coord, normal, material, vertex, next;
    };

    struct BatchKey {
        Primitive primitive;
        std::optional<std::size_t> map;

        /// Triangles, then lines, then points.
        bool operator<(const BatchKey& other) const {
            return primitive != other.primitive ? primitive > other.primitive : map < other.map;
        }
    };

    struct Batch {
        std::vector<std::uint32_t> indices;
        std::vector<std::uint32_t> positions; ///< Beside the indices, for adjacency only.
    };

    bool takes_lines_and_points() const {
        return form_ == shape::ObjForm::triangles || form_ == shape::ObjForm::wire;
    }
    glm::vec3 mesh_position(const Corner& corner);
    glm::vec3 flat_normal(const Corner& a, const Corner& b, const Corner& c) const;
    void add_triangle(const std::array<Corner, 3>& corners);
    void add_corner(Primitive primitive, const Corner& corner, glm::vec3 face_normal);
    std::uint32_t position_number(const Corner& corner);
    std::uint32_t shared_vertex(const Corner& corner);
    std::uint32_t new_vertex(const Corner& corner, glm::vec3 normal);

    shape::ObjForm form_;
    std::optional<glm::dvec3> origin_;
    Mesh mesh_;
    std::uint32_t vertex_count_ = 0;
    std::size_t index_count_ = 0;
    std::vector<std::uint32_t> newest_variant_; ///< By position.
    std::vector<Variant> variants_;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> numbers_by_place_;

    Material material_;
    std::uint32_t material_changes_ = 0;
    std::map<BatchKey, Batch> batches_;
    Batch* batch_ = nullptr; ///< The one last added to, unless the material has changed.
    Primitive batch_primitive_ = Primitive::triangles;

    // Kept from face to face, to save allocating.
    std::vector<glm::vec3> outline_;
    std::vector<std::uint32_t> triangles_;
};

Failure too_many_vertices();

} // namespace glibview
