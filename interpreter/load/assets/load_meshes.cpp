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

geometry::Tangents tangents_for(const LoadedScene& loaded, const scene::Draw& draw) {
    const auto& shaders = loaded.shaders[draw.program];
    return shaders && shaders->reads_tangents ? geometry::Tangents::wanted : geometry::Tangents::unwanted;
}

SharedMesh mesh_of(LoadContext& context, const scene::Draw& draw) {
    const geometry::Tangents tangents = tangents_for(context.loaded, draw);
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

void check_meshes(LoadContext& context) {
    constexpr std::uint64_t most_vertices_made = 250'000;
    LoadedScene& loaded = context.loaded;
    loaded.meshes.resize(loaded.scene.draws.size());
    const std::vector<std::size_t> firsts = find_shared_meshes(loaded.scene);
    const auto vertices = generated_vertices(context, firsts);
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        const scene::Draw& draw = loaded.scene.draws[i];
        const auto& shaders = loaded.shaders[draw.program];
        // Only these shaders can fail to fit a shape, so only their shapes are made, for the warnings to look
        // at.
        const bool may_misfit = shaders && (shaders->reads_tangents || shaders->geometry_input_primitive ||
                                            shaders->tessellation_output_primitive);
        const auto* generated = std::get_if<scene::shape::Generated>(&draw.shape);
        if (firsts[i] != i)
            continue;
        if (const auto* model = std::get_if<scene::shape::ModelFile>(&draw.shape)) {
            if (!model->file.name.starts_with(built_in_prefix))
                context.find_asset(model->file);
        } else if (const auto* list = std::get_if<scene::shape::VertexList>(&draw.shape)) {
            loaded.meshes[i] = std::make_shared<geometry::Mesh>(geometry::make_mesh(*list));
        } else if (may_misfit && vertices && *vertices <= most_vertices_made) {
            loaded.meshes[i] = generated_mesh(context, *generated, tangents_for(loaded, draw));
        }
    }
}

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
