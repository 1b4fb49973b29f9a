#include "base/limits.hpp"
#include "base/overloaded.hpp"
#include "geometry/shapes/shapes.hpp"
#include "load/load_context.hpp"

#include <fmt/format.h>

namespace glibview::load {
namespace {

using SharedMesh = std::shared_ptr<const geometry::Mesh>;

SharedMesh generated_mesh(LoadContext& context, const scene::shape::Generated& shape,
                          geometry::Tangents tangents) {
    if (const SharedMesh* cached = context.cache.shapes.find({shape, tangents}))
        return *cached;
    return context.cache.shapes.store({shape, tangents}, std::make_shared<geometry::Mesh>(geometry::make_mesh(
                                                             shape, context.options.dialect, tangents)));
}

SharedMesh mesh_of(LoadContext& context, const scene::Draw& draw) {
    const auto& shaders = context.loaded.shaders[draw.program];
    const geometry::Tangents tangents =
        shaders && shaders->reads_tangents ? geometry::Tangents::wanted : geometry::Tangents::unwanted;
    return std::visit(
        Overloaded{
            [&](const scene::shape::Generated& shape) { return generated_mesh(context, shape, tangents); },
            [&](const scene::shape::ModelFile& obj) { return load_model(context, obj, tangents); },
            [](const scene::shape::VertexList& list) -> SharedMesh {
                return std::make_shared<geometry::Mesh>(geometry::make_mesh(list));
            },
        },
        draw.shape);
}

void report_too_many_vertices(LoadContext& context, const scene::Draw& draw) {
    context.loaded.diagnostics.error("limit"_code, draw.where,
                                     fmt::format("this takes the scene past the limit of {} million vertices",
                                                 limits::scene_vertices / 1'000'000));
}

/// Counts the vertices of generated shapes before any is made, so that too many are refused quickly.
std::optional<std::uint64_t> generated_vertices(LoadContext& context, std::span<const std::size_t> firsts) {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        const scene::Draw& draw = context.loaded.scene.draws[i];
        if (const auto* generated = std::get_if<scene::shape::Generated>(&draw.shape);
            generated != nullptr && firsts[i] == i)
            total += geometry::vertex_estimate(*generated);
        if (total > limits::scene_vertices) {
            report_too_many_vertices(context, draw);
            return std::nullopt;
        }
    }
    return total;
}

} // namespace

void load_meshes(LoadContext& context) {
    LoadedScene& loaded = context.loaded;
    loaded.meshes.resize(loaded.scene.draws.size());
    const std::vector<std::size_t> firsts = find_shared_meshes(loaded.scene);
    auto vertices = generated_vertices(context, firsts);
    for (std::size_t i = 0; vertices && i < loaded.meshes.size(); ++i) {
        const scene::Draw& draw = loaded.scene.draws[i];
        if (context.progress.cancelled) {
            loaded.diagnostics.error("interrupted"_code, draw.where, "loading was cancelled");
            return;
        }
        SharedMesh mesh = firsts[i] == i ? mesh_of(context, draw) : loaded.meshes[firsts[i]];
        if (!mesh)
            continue;
        if (firsts[i] == i && !std::holds_alternative<scene::shape::Generated>(draw.shape))
            *vertices += mesh->vertex_count();
        if (*vertices > limits::scene_vertices) {
            report_too_many_vertices(context, draw);
            return;
        }
        if (draw.state.uses_scene_camera())
            loaded.bounds.include(mesh->bounds, draw.model * mesh->local_transform);
        loaded.meshes[i] = std::move(mesh);
    }
}

} // namespace glibview::load
