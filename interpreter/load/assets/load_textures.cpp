#include "base/find_file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "image/built_in_images.hpp"
#include "image/decode.hpp"
#include "load/load_context.hpp"
#include "load/uniforms/samplers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::load {
namespace {

using SharedImage = std::shared_ptr<const image::Image>;

int dimensions_of(scene::TextureKind kind) {
    if (kind == scene::TextureKind::texture1d)
        return 1;
    return kind == scene::TextureKind::texture3d ? 3 : 2;
}

Result<SharedImage> cached_image(LoadContext& context, const Path& path, int dimensions) {
    const FileStamp stamp = context.watch(path);
    if (const SharedImage* cached = context.cache.images.find({path, dimensions}, stamp))
        return *cached;
    auto image = image::read_image(context.files, path, dimensions);
    if (!image) {
        context.loaded.unreadable_files.insert(path);
        return image.failure();
    }
    return context.cache.images.store({path, dimensions}, std::make_shared<image::Image>(std::move(*image)),
                                      stamp);
}

SharedImage image_in_file(LoadContext& context, const Path& path, int dimensions, const Location& where) {
    if (context.failed.contains(to_utf8(path)))
        return nullptr;
    const auto image = cached_image(context, path, dimensions);
    if (image)
        return *image;
    context.report_once(to_utf8(path), where, image.error());
    return nullptr;
}

std::string noise_file_name(int dimensions, int side) {
    return fmt::format("noise{}d.{:03}.tex", dimensions, side);
}

/// Reads glman's noise file if there is one, so that the pattern is the one that the author saw. Otherwise
/// makes the noise.
SharedImage noise_image(LoadContext& context, int dimensions, int side, const Location& where) {
    const std::string name = noise_file_name(dimensions, side);
    context.watch(context.folder() / name);
    if (const auto path = find_file(context.files, name, context.folder(), context.options.assets).found)
        return image_in_file(context, *path, dimensions,
                             where.file ? where : Location{context.loaded.scene.source});
    if (const SharedImage* cached = context.cache.noise.find({dimensions, side}))
        return *cached;
    return context.cache.noise.store({dimensions, side},
                                     std::make_shared<image::Image>(image::make_noise(dimensions, side)));
}

/// Scenes name glman's noise files as textures, and rely on glman to have written them.
std::optional<int> noise_side_named(std::string_view name, int dimensions) {
    const auto parts = split(name, ".");
    const double side = parts.size() == 3 ? parse_number(parts[1]).value_or(0) : 0;
    if (dimensions > 1 && side >= limits::smallest_noise_side && side <= limits::noise_side &&
        equal_ignoring_case(name, noise_file_name(dimensions, static_cast<int>(side))))
        return static_cast<int>(side);
    return std::nullopt;
}

SharedImage built_in_texture(LoadContext& context, const scene::FileName& file, int dimensions) {
    if (const SharedImage* cached = context.cache.images.find({to_path(file.name), dimensions}))
        return *cached;
    auto image =
        image::make_built_in_image(std::string_view(file.name).substr(built_in_prefix.size()), dimensions);
    if (image)
        return context.cache.images.store({to_path(file.name), dimensions},
                                          std::make_shared<image::Image>(std::move(*image)));
    context.loaded.diagnostics.error("missing-file"_code, file.where, image.error());
    return nullptr;
}

SharedImage named_image(LoadContext& context, const scene::FileName& file, int dimensions) {
    if (file.name.starts_with(built_in_prefix))
        return built_in_texture(context, file, dimensions);
    if (const auto side = noise_side_named(file.name, dimensions))
        return noise_image(context, dimensions, *side, file.where);
    const auto path = context.find_asset(file);
    return path ? image_in_file(context, *path, dimensions, file.where) : nullptr;
}

bool cube_faces_agree(LoadContext& context, const scene::Texture& texture,
                      const std::vector<SharedImage>& faces) {
    const int side = faces[0]->size.x;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const glm::ivec3 size = faces[i]->size;
        if (size.x != side || size.y != side) {
            context.loaded.diagnostics.warning(
                "cube-faces-differ"_code, texture.files[i].where,
                fmt::format(
                    "this face is {} x {}, but a cube map's must all be one square size; it reads as black",
                    size.x, size.y));
            return false;
        }
    }
    return true;
}

LoadedTexture load_texture(LoadContext& context, const scene::Texture& texture) {
    LoadedTexture loaded;
    for (const scene::FileName& file : texture.files)
        loaded.images.push_back(named_image(context, file, dimensions_of(texture.kind)));
    if (std::ranges::find(loaded.images, nullptr) != loaded.images.end() ||
        (texture.kind == scene::TextureKind::cube && !loaded.images.empty() &&
         !cube_faces_agree(context, texture, loaded.images)))
        return {};
    return loaded;
}

Result<SharedImage> map_image(LoadContext& context, const geometry::ModelTexture& map) {
    if (map.embedded) {
        if (const SharedImage* cached = context.cache.embedded_images.find(*map.embedded))
            return *cached;
        auto image = image::decode_picture(*map.embedded);
        if (!image)
            return Failure{fmt::format("{} {}", map.name, image.error())};
        return context.cache.embedded_images.store(*map.embedded,
                                                   std::make_shared<image::Image>(std::move(*image)));
    }
    // Exporters write the paths of their author's computer.
    std::vector<Path> others{map.folder, map.folder / "textures"};
    others.insert(others.end(), context.options.assets.begin(), context.options.assets.end());
    const auto path = context.search(map.name, map.folder, others).found;
    return path ? cached_image(context, *path, 2) : path.failure();
}

/// Loads the models' texture maps as textures of the scene. A map that can't be read is white.
std::vector<LoadedTexture> load_maps(LoadContext& context) {
    static const SharedImage white =
        std::make_shared<image::Image>(image::Image{.data = {255, 255, 255, 255}});
    std::vector<LoadedTexture> maps;
    std::uint64_t bytes = 0;
    const auto add = [&](const Location& where, std::string name, const SharedImage& image) {
        context.loaded.scene.textures.push_back({.where = where,
                                                 .unit = white_map_unit + static_cast<int>(maps.size()),
                                                 .files = {{std::move(name), where}}});
        maps.push_back({{image}});
        bytes += image->data.size();
    };
    const std::vector<scene::Draw>& draws = context.loaded.scene.draws;
    if (const auto first = std::ranges::find_if(
            draws, [](const scene::Draw& draw) { return scene::has_materials(draw.shape); });
        first != draws.end())
        add(first->where, "no map", white);
    for (const auto& [mesh, listed, where] : context.mapped_models) {
        context.loaded.first_map_units[mesh] = white_map_unit + static_cast<int>(maps.size());
        for (const geometry::ModelTexture& map : *listed) {
            const auto image = bytes <= limits::scene_texture_bytes ? map_image(context, map) : white;
            if (!image)
                context.loaded.diagnostics.warning("missing-file"_code, where,
                                                   "a texture map of this model is white: " + image.error());
            add(where, map.name, image ? *image : white);
        }
    }
    return maps;
}

void load_noise(LoadContext& context) {
    LoadedScene& loaded = context.loaded;
    for (std::size_t program = 0; program < loaded.scene.programs.size(); ++program) {
        for (const SamplerBinding& sampler : samplers_of(loaded, program)) {
            if (!sampler.reads_noise(loaded.scene))
                continue;
            const bool volume = sampler.kind == scene::TextureKind::texture3d;
            const scene::NoiseSize& size = volume ? loaded.scene.noise3 : loaded.scene.noise2;
            if (SharedImage& noise = volume ? loaded.noise3 : loaded.noise2; !noise)
                noise = noise_image(context, dimensions_of(sampler.kind), size.side, size.where);
        }
    }
}

} // namespace

void check_textures(LoadContext& context) {
    for (const scene::Texture& texture : context.loaded.scene.textures) {
        context.loaded.textures.push_back({.usable = texture.files.empty()});
        for (const scene::FileName& file : texture.files) {
            if (!file.name.starts_with(built_in_prefix) &&
                !noise_side_named(file.name, dimensions_of(texture.kind)))
                context.find_asset(file);
        }
    }
}

void load_textures(LoadContext& context) {
    LoadedScene& loaded = context.loaded;
    const std::size_t named = loaded.scene.textures.size();
    const std::vector<LoadedTexture> maps = load_maps(context);
    loaded.textures.resize(loaded.scene.textures.size());
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < loaded.textures.size(); ++i) {
        const scene::Texture& texture = loaded.scene.textures[i];
        LoadedTexture next = i < named ? load_texture(context, texture) : maps[i - named];
        bytes += texture.empty_bytes();
        for (const SharedImage& image : next.images)
            bytes += image->data.size();
        if (bytes > limits::scene_texture_bytes) {
            loaded.diagnostics.error("limit"_code, texture.where,
                                     fmt::format("this takes the scene's textures past the limit of {} MB",
                                                 limits::scene_texture_bytes / limits::megabyte));
            std::ranges::fill(loaded.textures, LoadedTexture{});
            return;
        }
        next.usable = texture.files.empty() || !next.images.empty();
        loaded.textures[i] = std::move(next);
    }
    load_noise(context);
}

} // namespace glibview::load
