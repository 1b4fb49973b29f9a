#include "base/memory_files.hpp"
#include "geometry/shapes/shapes.hpp"
#include "geometry/tangents.hpp"
#include "load/load_context.hpp"

#include <algorithm>

namespace glibview::load {
namespace {

bool lacks_tangents(const geometry::Mesh& mesh, geometry::Tangents tangents) {
    return tangents == geometry::Tangents::wanted && mesh[scene::Attribute::tangent].components == 0 &&
           geometry::can_generate_tangents(mesh);
}

std::shared_ptr<const geometry::Mesh> share_model(geometry::Mesh mesh, geometry::Tangents tangents) {
    if (lacks_tangents(mesh, tangents))
        geometry::generate_tangents(mesh);
    return std::make_shared<geometry::Mesh>(std::move(mesh));
}

std::optional<CachedModel> read_uncached_model(LoadContext& context, const Files& files, const Path& path,
                                               const scene::shape::ModelFile& named,
                                               geometry::Tangents tangents) {
    CachedModel read{.named_in = named.file.where.file};
    const auto find_beside = [&](std::string_view name) {
        const Path folder = path.parent_path();
        const FileSearch search = context.search(name, folder, std::span(&folder, 1));
        for (const Path& searched : search.searched_folders)
            read.consulted[searched] = context.watch(searched);
        if (search.found)
            read.consulted[*search.found] = context.watch(*search.found);
        return search.found;
    };
    auto model = geometry::read_model(
        {files, path, named.options, named.file.where, find_beside, read.warnings, context.progress});
    if (!model) {
        context.failed.insert(to_utf8(path));
        context.loaded.unreadable_files.insert(path);
        for (const auto& [named_file, stamp] : read.consulted)
            context.loaded.unreadable_files.insert(named_file);
        context.loaded.diagnostics.append(read.warnings);
        context.loaded.diagnostics.add(as_error(model.failure(), "bad-model"_code));
        return std::nullopt;
    }
    read.mesh = share_model(std::move(model->mesh), tangents);
    read.maps = std::make_shared<std::vector<geometry::ModelTexture>>(std::move(model->textures));
    read.unreadable_files = std::move(model->unreadable_files);
    return read;
}

std::shared_ptr<const geometry::Mesh>
built_in_sphere(LoadContext& context, const scene::shape::ModelFile& model, geometry::Tangents tangents) {
    MemoryFiles files;
    files.write("sphere.obj", geometry::sphere_obj_text());
    const auto read = read_uncached_model(context, files, "sphere.obj", model, tangents);
    return read ? read->mesh : nullptr;
}

} // namespace

std::shared_ptr<const geometry::Mesh> load_model(LoadContext& context, const scene::shape::ModelFile& model,
                                                 geometry::Tangents tangents) {
    if (model.file.name == "builtin:sphere")
        return built_in_sphere(context, model, tangents);
    const auto path = context.find_asset(model.file);
    if (!path || context.failed.contains(to_utf8(*path)))
        return nullptr;
    const FileStamp stamp = context.watch(*path);
    const std::pair key{*path, model.options};
    const CachedModel* cached = context.cache.models.find(key, stamp);
    const auto is_unchanged = [&](const auto& consulted) {
        return context.watch(consulted.first) == consulted.second;
    };
    if (cached == nullptr || !std::ranges::all_of(cached->consulted, is_unchanged)) {
        auto read = read_uncached_model(context, context.files, *path, model, tangents);
        if (!read)
            return nullptr;
        cached = &context.cache.models.store(key, std::move(*read), stamp);
    } else if (lacks_tangents(*cached->mesh, tangents)) {
        CachedModel copy = *cached; // Earlier draws and scenes hold the mesh without them.
        copy.mesh = share_model(*copy.mesh, tangents);
        cached = &context.cache.models.store(key, std::move(copy), stamp);
    }
    context.loaded.unreadable_files.insert(cached->unreadable_files.begin(), cached->unreadable_files.end());
    for (Diagnostic warning : cached->warnings.all()) {
        if (warning.where.file == cached->named_in)
            warning.where = model.file.where;
        context.loaded.diagnostics.add(std::move(warning));
    }
    if (model.options.materials &&
        std::ranges::count(context.mapped_models, cached->mesh.get(), &LoadContext::MappedModel::mesh) == 0)
        context.mapped_models.push_back({cached->mesh.get(), cached->maps, model.file.where});
    return cached->mesh;
}

} // namespace glibview::load
