#include "geometry/models/gltf_file.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <array>
#include <string_view>

namespace glibview::geometry {
namespace {

/// The node's numbers under `key`, as doubles. If the JSON is too irregular for a strict parser, the result
/// is `rounded`, which holds cgltf's floats.
template <std::size_t Count>
std::array<double, Count> node_numbers(const nlohmann::json& node, const char* key,
                                       const float (&rounded)[Count]) {
    std::array<double, Count> numbers{};
    const auto written = node.find(key);
    const bool is_written = written != node.end() && written->is_array() && written->size() == Count;
    for (std::size_t i = 0; i < Count; ++i)
        numbers[i] = is_written && (*written)[i].is_number() ? (*written)[i].get<double>() : rounded[i];
    return numbers;
}

glm::dmat4 local_matrix(const cgltf_node& node, const nlohmann::json& written) {
    if (node.has_matrix != 0)
        return glm::make_mat4(node_numbers(written, "matrix", node.matrix).data());
    const auto [x, y, z, w] = node_numbers(written, "rotation", node.rotation);
    const auto translation = node_numbers(written, "translation", node.translation);
    const auto scale = node_numbers(written, "scale", node.scale);
    return glm::scale(glm::translate(glm::dmat4(1), glm::make_vec3(translation.data())) *
                          glm::mat4_cast(glm::dquat(w, x, y, z)),
                      glm::make_vec3(scale.data()));
}

nlohmann::json written_nodes(const cgltf_data& data) {
    const std::string_view text(data.json, data.json_size);
    const auto keeps = [](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& parsed) {
        return depth != 1 || event != nlohmann::json::parse_event_t::key || parsed == "nodes";
    };
    nlohmann::json all = nlohmann::json::parse(text, keeps, false);
    return all.contains("nodes") && all["nodes"].is_array() ? std::move(all["nodes"])
                                                            : nlohmann::json::array();
}

} // namespace

std::vector<glm::dmat4> gltf_world_matrices(const cgltf_data& data) {
    nlohmann::json written = written_nodes(data);
    std::vector<glm::dmat4> locals(data.nodes_count);
    for (std::size_t i = 0; i < locals.size(); ++i)
        locals[i] = local_matrix(data.nodes[i], written[i]);
    std::vector<glm::dmat4> worlds = locals;
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        for (const cgltf_node* above = data.nodes[i].parent; above != nullptr; above = above->parent)
            worlds[i] = locals[cgltf_node_index(&data, above)] * worlds[i];
    }
    return worlds;
}

} // namespace glibview::geometry
