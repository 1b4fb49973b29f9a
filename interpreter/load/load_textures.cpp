#include "base/find_file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "image/noise.hpp"
#include "image/read_image.hpp"
#include "load/load_job.hpp"
#include "load/samplers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

using SharedImage = std::shared_ptr<const Image>;

int dimensions_of(TextureKind kind) {
    if (kind == TextureKind::texture1d)
        return 1;
    return kind == TextureKind::texture3d ? 3 : 2;
}

SharedImage image_in_file(LoadJob& job, const Path& path, int dimensions, const Location& where) {
    const FileStamp stamp = job.watch(path);
    if (const SharedImage* cached = job.cache.images.find({path, dimensions}, stamp))
        return *cached;
    if (job.failed.contains(to_utf8(path)))
        return nullptr;
    auto image = read_image(job.files, path, dimensions);
    if (image)
        return job.cache.images.store({path, dimensions}, std::make_shared<Image>(std::move(*image)), stamp);
    job.report_once(to_utf8(path), where, image.error());
    return nullptr;
}

std::string noise_file_name(int dimensions, int side) {
    return fmt::format("noise{}d.{:03}.tex", dimensions, side);
}

/// glman's own file if it is there, so that the pattern is the one the author saw.
SharedImage noise_image(LoadJob& job, int dimensions, int side, const Location& where) {
    const std::string name = noise_file_name(dimensions, side);
    job.watch(job.folder() / name);
    if (const auto path = find_file(job.files, name, job.folder(), job.options.assets).found)
        return image_in_file(job, *path, dimensions, where.file ? where : Location{job.loaded.scene.source});
    if (const SharedImage* cached = job.cache.noise.find({dimensions, side}))
        return *cached;
    return job.cache.noise.store({dimensions, side}, std::make_shared<Image>(make_noise(dimensions, side)));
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

SharedImage named_image(LoadJob& job, const FileName& file, int dimensions) {
    if (const auto side = noise_side_named(file.name, dimensions))
        return noise_image(job, dimensions, *side, file.where);
    const auto path = job.find_asset(file);
    return path ? image_in_file(job, *path, dimensions, file.where) : nullptr;
}

bool cube_faces_agree(LoadJob& job, const Texture& texture, const std::vector<SharedImage>& faces) {
    const int side = faces[0]->size.x;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const glm::ivec3 size = faces[i]->size;
        if (size.x != side || size.y != side) {
            job.loaded.diagnostics.warning(
                "cube-faces-differ"_code, texture.files[i].where,
                fmt::format(
                    "this face is {} x {}, but a cube map's must all be one square size; it reads as black",
                    size.x, size.y));
            return false;
        }
    }
    return true;
}

LoadedTexture load_texture(LoadJob& job, const Texture& texture) {
    LoadedTexture loaded;
    for (const FileName& file : texture.files)
        loaded.images.push_back(named_image(job, file, dimensions_of(texture.kind)));
    if (std::ranges::find(loaded.images, nullptr) != loaded.images.end() ||
        (texture.kind == TextureKind::cube && !cube_faces_agree(job, texture, loaded.images)))
        return {};
    return loaded;
}

void load_noise(LoadJob& job) {
    LoadedScene& loaded = job.loaded;
    for (std::size_t program = 0; program < loaded.scene.programs.size(); ++program) {
        for (const Sampler& sampler : samplers_of(loaded, program)) {
            if (!sampler.reads_noise(loaded.scene))
                continue;
            const bool volume = sampler.kind == TextureKind::texture3d;
            const NoiseSize& size = volume ? loaded.scene.noise3 : loaded.scene.noise2;
            if (SharedImage& noise = volume ? loaded.noise3 : loaded.noise2; !noise)
                noise = noise_image(job, dimensions_of(sampler.kind), size.side, size.where);
        }
    }
}

} // namespace

void load_textures(LoadJob& job) {
    LoadedScene& loaded = job.loaded;
    loaded.textures.resize(loaded.scene.textures.size());
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < loaded.textures.size(); ++i) {
        const Texture& texture = loaded.scene.textures[i];
        LoadedTexture next = load_texture(job, texture);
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
    load_noise(job);
}

} // namespace glibview
