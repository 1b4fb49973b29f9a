#include "load/load_context.hpp"

#include <algorithm>
#include <map>

namespace glibview::load {
namespace {

bool is_same_vertex(const scene::shape::Vertex& a, const scene::shape::Vertex& b) {
    return a.position == b.position && a.normal == b.normal && a.color == b.color &&
           a.tex_coord == b.tex_coord;
}

/// Whether two draws by one command can share a mesh.
bool have_one_mesh(const scene::Draw& a, const scene::Draw& b) {
    if (const auto* model = std::get_if<scene::shape::ModelFile>(&a.shape))
        return model->options == std::get<scene::shape::ModelFile>(b.shape).options;
    // Colours that change are written into the mesh before each draw.
    return a.dynamic.vertex_colors.empty() == b.dynamic.vertex_colors.empty() &&
           std::ranges::equal(std::get<scene::shape::VertexList>(a.shape).vertices,
                              std::get<scene::shape::VertexList>(b.shape).vertices, is_same_vertex);
}

} // namespace

std::vector<std::size_t> find_shared_meshes(const scene::Scene& scene) {
    using Run = std::tuple<std::size_t, std::size_t, std::optional<scene::shape::Generated>>;
    std::map<Run, std::size_t> latest;
    std::vector<std::size_t> firsts(scene.draws.size());
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        const scene::Draw& draw = scene.draws[i];
        const auto* generated = std::get_if<scene::shape::Generated>(&draw.shape);
        const Run run{draw.where.offset, draw.program,
                      generated != nullptr ? std::optional(*generated) : std::nullopt};
        std::size_t& first = latest.try_emplace(run, i).first->second;
        if (generated == nullptr && !have_one_mesh(scene.draws[first], draw))
            first = i;
        firsts[i] = first;
    }
    return firsts;
}

} // namespace glibview::load
