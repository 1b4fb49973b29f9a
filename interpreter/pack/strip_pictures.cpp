#include "pack/pack_scene.hpp"

#include "base/find_file.hpp"
#include "geometry/models/model.hpp"
#include "image/encode_picture.hpp"

namespace glibview::pack {

std::set<Path> strip_pictures(const Files& files, std::map<Path, std::string>& contents) {
    std::set<Path> changed;
    std::set<Path> buffers;
    for (auto& entry : contents) {
        const Path folder = entry.first.parent_path();
        const auto find_buffer = [&](const std::string& name) -> std::string* {
            const auto path = find_file(files, name, folder, std::span(&folder, 1)).found;
            if (!path || !contents.contains(*path))
                return nullptr;
            buffers.insert(*path);
            return &contents[*path];
        };
        geometry::edit_gltf_pictures(entry.second, find_buffer, [&](std::string_view picture) {
            std::string stripped = image::strip_metadata(picture).value_or("");
            if (stripped != picture)
                changed.insert(entry.first);
            return stripped;
        });
    }
    for (auto& [path, bytes] : contents) {
        // A glTF buffer may start with a picture, and the bytes after that picture must be kept.
        auto stripped = buffers.contains(path) ? std::nullopt : image::strip_metadata(bytes);
        if (stripped && *stripped != bytes) {
            bytes = std::move(*stripped);
            changed.insert(path);
        }
    }
    return changed;
}

} // namespace glibview::pack
