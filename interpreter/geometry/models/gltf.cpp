#include "base/limits.hpp"
#include "geometry/mesh_builder.hpp"
#include "geometry/models/gltf_file.hpp"
#include "geometry/pipeline/primitive_assembly.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace glibview::geometry {
namespace {

/// Returns no values if the primitive lacks the attribute. Missing components come from (0, 0, 0, 1).
std::vector<glm::vec4> gltf_attribute(const cgltf_primitive& primitive, cgltf_attribute_type type,
                                      int set = 0) {
    for (const cgltf_attribute& attribute : std::span(primitive.attributes, primitive.attributes_count)) {
        const std::size_t components = cgltf_num_components(attribute.data->type);
        if (attribute.type != type || attribute.index != set || components > 4)
            continue;
        std::vector<float> numbers(attribute.data->count * components);
        cgltf_accessor_unpack_floats(attribute.data, numbers.data(), numbers.size());
        std::vector<glm::vec4> values(attribute.data->count, {0, 0, 0, 1});
        for (std::size_t i = 0; i < numbers.size(); ++i)
            values[i / components][static_cast<int>(i % components)] = numbers[i];
        return values;
    }
    return {};
}

/// The skinning matrix of each vertex, in the pose that the joints are stored in. `joints` holds each joint's
/// world matrix.
std::vector<glm::dmat4> skin_matrices(const cgltf_skin& skin, std::vector<glm::dmat4> joints,
                                      const cgltf_primitive& primitive) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
        glm::mat4 inverse_bind(1);
        if (skin.inverse_bind_matrices != nullptr && i < skin.inverse_bind_matrices->count)
            cgltf_accessor_read_float(skin.inverse_bind_matrices, i, glm::value_ptr(inverse_bind), 16);
        joints[i] *= glm::dmat4(inverse_bind);
    }
    const auto joint_indices = gltf_attribute(primitive, cgltf_attribute_type_joints);
    const auto weights = gltf_attribute(primitive, cgltf_attribute_type_weights);
    std::vector<glm::dmat4> matrices(std::min(joint_indices.size(), weights.size()), glm::dmat4(0));
    for (std::size_t vertex = 0; vertex < matrices.size(); ++vertex) {
        for (int i = 0; i < 4; ++i) {
            if (const float joint = joint_indices[vertex][i];
                joint >= 0 && joint < static_cast<float>(joints.size()))
                matrices[vertex] += double{weights[vertex][i]} * joints[static_cast<std::size_t>(joint)];
        }
    }
    return matrices;
}

scene::Primitive gltf_primitive(cgltf_primitive_type type) {
    switch (type) {
    case cgltf_primitive_type_points: return scene::Primitive::points;
    case cgltf_primitive_type_lines: return scene::Primitive::lines;
    case cgltf_primitive_type_line_loop: return scene::Primitive::line_loop;
    case cgltf_primitive_type_line_strip: return scene::Primitive::line_strip;
    case cgltf_primitive_type_triangle_strip: return scene::Primitive::triangle_strip;
    case cgltf_primitive_type_triangle_fan: return scene::Primitive::triangle_fan;
    default: return scene::Primitive::triangles;
    }
}

struct BaseColor {
    glm::vec4 factor{1};
    cgltf_texture_view texture{};
    bool is_opaque = true;
};

BaseColor base_color(const cgltf_material* material) {
    if (material == nullptr)
        return {};
    const bool is_opaque = material->alpha_mode == cgltf_alpha_mode_opaque;
    if (const auto& specular = material->pbr_specular_glossiness; material->has_pbr_specular_glossiness != 0)
        return {glm::make_vec4(specular.diffuse_factor), specular.diffuse_texture, is_opaque};
    const auto& metallic = material->pbr_metallic_roughness;
    return {glm::make_vec4(metallic.base_color_factor), metallic.base_color_texture, is_opaque};
}

/// glTF's t runs down from the top.
glm::vec2 gltf_tex_coord(glm::vec2 st, const cgltf_texture_view& view) {
    if (const cgltf_texture_transform& uv_transform = view.transform; view.has_transform != 0) {
        const float cosine = std::cos(uv_transform.rotation);
        const float sine = std::sin(uv_transform.rotation);
        st = glm::mat2(cosine, -sine, sine, cosine) * (st * glm::make_vec2(uv_transform.scale)) +
             glm::make_vec2(uv_transform.offset);
    }
    return {st.s, 1 - st.t};
}

/// Flattens a file's scene into one mesh.
class GltfReader {
public:
    GltfReader(ModelContext& context, const cgltf_data& data)
        : context_(context), lists_(context.builder.lists), data_(data),
          world_matrices_(gltf_world_matrices(data)) {}

    Status read() {
        const cgltf_data& data = data_;
        const cgltf_scene* scene = data.scene != nullptr || data.scenes_count == 0 ? data.scene : data.scenes;
        std::vector<const cgltf_node*> nodes;
        if (scene != nullptr)
            nodes.assign(scene->nodes, scene->nodes + scene->nodes_count);
        for (const cgltf_node& node : std::span(data.nodes, scene != nullptr ? 0 : data.nodes_count)) {
            if (node.parent == nullptr)
                nodes.push_back(&node);
        }
        for (std::size_t i = 0; i < nodes.size() && !context_.request.progress.cancelled; ++i) {
            const cgltf_node& node = *nodes[i];
            nodes.insert(nodes.end(), node.children, node.children + node.children_count);
            if (Status added =
                    node.mesh != nullptr ? add_mesh(*node.mesh, world_matrix(node), node.skin) : Status();
                !added)
                return added;
        }
        for (const cgltf_mesh& mesh : std::span(data.meshes, nodes.empty() ? data.meshes_count : 0)) {
            if (Status added = add_mesh(mesh, glm::dmat4(1), nullptr); !added)
                return added;
        }
        return {};
    }

private:
    const glm::dmat4& world_matrix(const cgltf_node& node) const {
        return world_matrices_[cgltf_node_index(&data_, &node)];
    }

    std::vector<glm::dmat4> joint_matrices(const cgltf_skin& skin) const {
        std::vector<glm::dmat4> joints(skin.joints_count);
        for (std::size_t i = 0; i < joints.size(); ++i)
            joints[i] = world_matrix(*skin.joints[i]);
        return joints;
    }

    Status add_mesh(const cgltf_mesh& mesh, const glm::dmat4& world, const cgltf_skin* skin) {
        for (const cgltf_primitive& primitive : std::span(mesh.primitives, mesh.primitives_count)) {
            const std::size_t vertices = primitive.attributes[0].data->count;
            const std::size_t indices = primitive.indices != nullptr ? primitive.indices->count : vertices;
            if (std::max(lists_.positions.size() + vertices, indices / 6) > limits::scene_vertices ||
                !context_.builder.is_within_limit())
                return too_many_vertices();
            const FaceCorner first = add_vertices(primitive, world, skin);
            if (first.position == FaceCorner::none)
                continue;
            std::vector<std::uint32_t> run = sequential_indices(indices);
            for (std::size_t i = 0; primitive.indices != nullptr && i < indices; ++i)
                run[i] = static_cast<std::uint32_t>(cgltf_accessor_read_index(primitive.indices, i));
            add_run(gltf_primitive(primitive.type), run, first,
                    skin == nullptr && glm::determinant(world) < 0);
        }
        return {};
    }

    /// Appends a primitive's vertices to the lists, and returns the indices of the first vertex.
    FaceCorner add_vertices(const cgltf_primitive& primitive, const glm::dmat4& world,
                            const cgltf_skin* skin) {
        const BaseColor base = base_color(primitive.material);
        const auto positions = gltf_attribute(primitive, cgltf_attribute_type_position);
        const auto normals = gltf_attribute(primitive, cgltf_attribute_type_normal);
        const auto tex_coords =
            gltf_attribute(primitive, cgltf_attribute_type_texcoord, base.texture.texcoord);
        const auto next_in = [](const auto& list, const auto& added) {
            return added.empty() ? FaceCorner::none : static_cast<std::uint32_t>(list.size());
        };
        const FaceCorner first{next_in(lists_.positions, positions), next_in(lists_.tex_coords, tex_coords),
                               next_in(lists_.normals, normals)};
        if (context_.request.options.materials && !positions.empty())
            add_colors(primitive, base);

        const auto skinned = skin != nullptr ? skin_matrices(*skin, joint_matrices(*skin), primitive)
                                             : std::vector<glm::dmat4>();
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const glm::dmat4& matrix = skinned.empty() ? world : skinned[i];
            lists_.positions.emplace_back(matrix * glm::dvec4(glm::dvec3(positions[i]), 1));
            if (!normals.empty())
                lists_.normals.push_back(
                    normalize_or_z(glm::dvec3(normals[i]) * glm::inverse(glm::dmat3(matrix))));
            if (!tex_coords.empty())
                lists_.tex_coords.push_back(gltf_tex_coord(tex_coords[i], base.texture));
        }
        return first;
    }

    void add_colors(const cgltf_primitive& primitive, const BaseColor& base) {
        // The factor and COLOR_0 are linear, while the texture and the screen are sRGB.
        const auto tinted = [&](glm::vec4 color) {
            color *= base.factor;
            return glm::vec4(glm::convertLinearToSRGB(glm::vec3(color)), base.is_opaque ? 1 : color.a);
        };
        Material material;
        if (primitive.material != nullptr)
            material.color = tinted(glm::vec4(1));
        if (const cgltf_texture* texture = base.texture.texture;
            texture != nullptr && texture->image != nullptr) {
            const auto [entry, is_new] = maps_.try_emplace(texture->image, context_.textures.size());
            if (is_new)
                context_.textures.push_back(gltf_texture(context_, *texture->image));
            material.texture_index = entry->second;
        }
        context_.builder.use_material(material);
        for (const glm::vec4& color : gltf_attribute(primitive, cgltf_attribute_type_color)) {
            lists_.colors.resize(std::max(lists_.colors.size(), lists_.positions.size()));
            lists_.colors.emplace_back(tinted(color));
        }
    }

    void add_run(scene::Primitive drawn, std::span<const std::uint32_t> run, const FaceCorner& first,
                 bool is_mirrored) {
        PrimitiveList assembly = empty_primitive_list(drawn);
        assembly.add(drawn, run);
        std::vector<FaceCorner> corners(assembly.vertices_per_primitive);
        for (std::size_t i = 0; i < assembly.indices.size(); ++i) {
            const auto after = [&](std::uint32_t start) {
                return start == FaceCorner::none ? start : start + assembly.indices[i];
            };
            corners[i % corners.size()] = {after(first.position), after(first.tex_coord),
                                           after(first.normal)};
            if ((i + 1) % corners.size() != 0)
                continue;
            if (is_mirrored)
                std::ranges::reverse(corners);
            if (corners.size() == 3)
                context_.builder.add_face(corners);
            else if (corners.size() == 2)
                context_.builder.add_line(corners);
            else
                context_.builder.add_point(corners[0]);
        }
    }

    ModelContext& context_;
    VertexLists& lists_;
    const cgltf_data& data_;
    std::vector<glm::dmat4> world_matrices_;
    std::map<const cgltf_image*, std::size_t> maps_;
};

} // namespace

Status read_gltf(ModelContext& context, std::string_view bytes) {
    GltfFile file;
    const Status opened = open_gltf(context, bytes, file);
    return opened ? GltfReader(context, *file.data).read() : opened;
}

} // namespace glibview::geometry
