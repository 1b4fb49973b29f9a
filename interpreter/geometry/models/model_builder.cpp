#include "geometry/models/model_builder.hpp"

#include "base/limits.hpp"
#include "geometry/mesh_builder.hpp"
#include "geometry/triangulate.hpp"

#include <algorithm>
#include <bit>

namespace glibview::geometry {
namespace {

/// Makes indices for GL_TRIANGLES_ADJACENCY. Each corner is followed by the far vertex of the triangle across
/// the edge that starts there, or of its own triangle at a border. Edges are matched by `positions`, so a
/// seam in texture coordinates or normals is not a border.
std::vector<std::uint32_t> with_adjacency(std::span<const std::uint32_t> indices,
                                          std::span<const std::uint32_t> positions) {
    const auto next_corner = [](std::size_t corner, std::size_t steps) {
        return corner - corner % 3 + (corner + steps) % 3;
    };
    std::vector<std::pair<std::uint64_t, std::size_t>> edges(indices.size());
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const auto [low, high] = std::minmax(positions[corner], positions[next_corner(corner, 1)]);
        edges[corner] = {std::uint64_t{low} << 32U | high, corner};
    }
    std::ranges::sort(edges);

    std::vector<std::uint32_t> result(2 * indices.size());
    std::size_t first_equal = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto [key, corner] = edges[i];
        if (key != edges[first_equal].first)
            first_equal = i;
        const std::size_t other = i + 1 < edges.size() && edges[i + 1].first == key ? i + 1 : first_equal;
        result[2 * corner] = indices[corner];
        result[2 * corner + 1] = indices[next_corner(edges[other].second, 2)];
    }
    return result;
}

} // namespace

void ModelBuilder::use_material(const Material& material) {
    material_ = material;
    ++material_changes_;
    batch_ = nullptr;
}

void ModelBuilder::add_face(std::span<const FaceCorner> corners, std::span<const std::size_t> holes) {
    if (form_ == scene::shape::ModelTopology::wire) {
        const glm::vec3 normal = flat_normal(corners[0], corners[1], corners[2]);
        for (std::size_t ring = 0, first = 0; ring <= holes.size(); ++ring) {
            const std::size_t end = ring < holes.size() ? holes[ring] : corners.size();
            for (std::size_t i = first; i < end; ++i) {
                add_corner(scene::Primitive::lines, corners[i], normal);
                add_corner(scene::Primitive::lines, corners[i + 1 < end ? i + 1 : first], normal);
            }
            first = end;
        }
        return;
    }
    if (corners.size() == 3) {
        add_triangle({corners[0], corners[1], corners[2]});
        return;
    }
    outline_.resize(corners.size());
    std::ranges::transform(corners, outline_.begin(),
                           [&](const FaceCorner& corner) { return mesh_position(corner); });
    triangulate(outline_, holes, triangles_);
    for (std::size_t i = 0; i < triangles_.size(); i += 3)
        add_triangle({corners[triangles_[i]], corners[triangles_[i + 1]], corners[triangles_[i + 2]]});
}

void ModelBuilder::add_line(std::span<const FaceCorner> corners) {
    for (std::size_t i = 1; i < corners.size() && takes_lines_and_points(); ++i) {
        add_corner(scene::Primitive::lines, corners[i - 1], {0, 0, 1});
        add_corner(scene::Primitive::lines, corners[i], {0, 0, 1});
    }
}

void ModelBuilder::add_point(const FaceCorner& corner) {
    if (takes_lines_and_points())
        add_corner(scene::Primitive::points, corner, {0, 0, 1});
}

// A closed surface uses each vertex about six times.
bool ModelBuilder::is_within_limit() const {
    return std::max<std::size_t>(vertex_count_, index_count_ / 6) <= limits::scene_vertices;
}

Mesh ModelBuilder::finish() {
    for (auto& [key, batch] : batches_) {
        MeshPart part{
            .first_index = mesh_.indices.size(), .primitive = key.primitive, .texture_index = key.map};
        if (form_ == scene::shape::ModelTopology::patches)
            part.primitive = scene::Primitive::patches;
        if (form_ == scene::shape::ModelTopology::adjacency) {
            part.primitive = scene::Primitive::triangles_adjacency;
            batch.indices = with_adjacency(batch.indices, batch.positions);
        }
        part.index_count = batch.indices.size();
        if (mesh_.parts.empty()) {
            mesh_.primitive = part.primitive;
            mesh_.indices = std::move(batch.indices);
        } else {
            mesh_.indices.insert(mesh_.indices.end(), batch.indices.begin(), batch.indices.end());
        }
        mesh_.parts.push_back(part);
    }
    if (VertexArray& tex_coords = mesh_[scene::Attribute::tex_coord]; tex_coords.components != 0)
        tex_coords.values.resize(2 * std::size_t{vertex_count_});
    if (VertexArray& colors = mesh_[scene::Attribute::color]; colors.components != 0)
        colors.values.resize(4 * std::size_t{vertex_count_}, 1);
    if (mesh_.parts.size() == 1 && !mesh_.parts[0].texture_index)
        mesh_.parts.clear();
    if (mesh_.parts.empty() &&
        mesh_.indices.size() == vertex_count_) // No vertex is shared, so no indices are needed.
        mesh_.indices = std::vector<std::uint32_t>();
    return std::move(mesh_);
}

glm::vec3 ModelBuilder::mesh_position(const FaceCorner& corner) {
    if (!origin_)
        origin_ = lists.positions[corner.position];
    return lists.positions[corner.position] - *origin_;
}

glm::vec3 ModelBuilder::flat_normal(const FaceCorner& a, const FaceCorner& b, const FaceCorner& c) const {
    const auto at = [&](const FaceCorner& corner) { return lists.positions[corner.position]; };
    return normalize_or_z(glm::cross(at(b) - at(a), at(c) - at(a)));
}

void ModelBuilder::add_triangle(const std::array<FaceCorner, 3>& corners) {
    const bool lacks_normal = std::ranges::count(corners, FaceCorner::none, &FaceCorner::normal) > 0;
    const glm::vec3 normal = lacks_normal ? flat_normal(corners[0], corners[1], corners[2]) : glm::vec3(0);
    for (const FaceCorner& corner : corners)
        add_corner(scene::Primitive::triangles, corner, normal);
}

void ModelBuilder::add_corner(scene::Primitive primitive, const FaceCorner& corner, glm::vec3 face_normal) {
    if (batch_ == nullptr || batch_primitive_ != primitive)
        batch_ = &batches_[{primitive, material_.texture_index}];
    batch_primitive_ = primitive;
    batch_->indices.push_back(corner.normal == FaceCorner::none ? new_vertex(corner, face_normal)
                                                                : shared_vertex(corner));
    ++index_count_;
    if (form_ == scene::shape::ModelTopology::adjacency)
        batch_->positions.push_back(welded_index(corner));
}

std::uint32_t ModelBuilder::welded_index(const FaceCorner& corner) {
    if (has_indexed_positions)
        return corner.position;
    const glm::vec3 place = mesh_position(corner) + 0.F; // Adding 0 turns -0 into 0.
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(std::array{place.x, place.y, place.z});
    return welded_indices_.try_emplace(bits, static_cast<std::uint32_t>(welded_indices_.size()))
        .first->second;
}

std::uint32_t ModelBuilder::shared_vertex(const FaceCorner& corner) {
    // A bounded search keeps the time linear at the tip of a cone; a miss only costs a repeated vertex.
    constexpr int max_search_steps = 8;
    if (newest_shared_.empty()) { // Most files list all their positions first, and use each at least once.
        shared_vertices_.reserve(lists.positions.size());
        for (const scene::Attribute attribute : {scene::Attribute::position, scene::Attribute::normal})
            mesh_[attribute].values.reserve(3 * lists.positions.size());
    }
    if (corner.position >= newest_shared_.size())
        newest_shared_.resize(lists.positions.size(), FaceCorner::none);
    std::uint32_t& newest = newest_shared_[corner.position];
    std::uint32_t place = newest;
    for (int tried = 0; tried < max_search_steps && place != FaceCorner::none; ++tried) {
        const SharedVertex& shared = shared_vertices_[place];
        if (shared.tex_coord == corner.tex_coord && shared.normal == corner.normal &&
            shared.material == material_changes_)
            return shared.vertex;
        place = shared.next;
    }
    const std::uint32_t vertex = new_vertex(corner, lists.normals[corner.normal]);
    shared_vertices_.push_back({corner.tex_coord, corner.normal, material_changes_, vertex, newest});
    newest = static_cast<std::uint32_t>(shared_vertices_.size() - 1);
    return vertex;
}

std::uint32_t ModelBuilder::new_vertex(const FaceCorner& corner, glm::vec3 normal) {
    append(mesh_, scene::Attribute::position, mesh_position(corner));
    append(mesh_, scene::Attribute::normal, normal);
    if (corner.tex_coord != FaceCorner::none) {
        mesh_[scene::Attribute::tex_coord].values.resize(
            2 * std::size_t{vertex_count_}); // Earlier vertices get (0, 0).
        append(mesh_, scene::Attribute::tex_coord, lists.tex_coords[corner.tex_coord]);
    }
    const bool has_own = corner.position < lists.colors.size() && lists.colors[corner.position];
    if (const auto& color = has_own ? lists.colors[corner.position] : material_.color) {
        mesh_[scene::Attribute::color].values.resize(4 * std::size_t{vertex_count_}, 1);
        append(mesh_, scene::Attribute::color, *color);
    }
    return vertex_count_++;
}

Failure too_many_vertices() {
    return {"this model is past the limit of " + std::to_string(limits::scene_vertices) + " vertices"};
}

} // namespace glibview::geometry
