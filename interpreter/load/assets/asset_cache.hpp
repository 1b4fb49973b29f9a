#pragma once

#include "base/diagnostics.hpp"
#include "geometry/models/model.hpp"
#include "image/image.hpp"
#include "scene/shape.hpp"

#include <map>
#include <memory>
#include <utility>

namespace glibview::load {

/// A cache of what recent loads made. Each value has the stamp of the file that it came from.
template <class Key, class Value>
class StampedCache {
public:
    /// Null unless the key was stored with this stamp.
    const Value* find(const Key& key, const FileStamp& stamp = {}) {
        const auto found = entries_.find(key);
        if (found == entries_.end() || found->second.stamp != stamp)
            return nullptr;
        found->second.idle_loads = 0;
        return &found->second.value;
    }

    const Value& store(const Key& key, Value value, const FileStamp& stamp = {}) {
        return entries_.insert_or_assign(key, Entry{std::move(value), stamp}).first->second.value;
    }

    /// Evicts values that recent loads have not used. Call it after each load. By default a value outlasts a
    /// few loads, since a half-written scene names nothing.
    void age(int longest_idle = 4) {
        for (auto& [key, entry] : entries_)
            ++entry.idle_loads;
        std::erase_if(entries_, [&](const auto& item) { return item.second.idle_loads > longest_idle; });
    }

private:
    struct Entry {
        Value value;
        FileStamp stamp;
        int idle_loads = 0;
    };
    std::map<Key, Entry> entries_;
};

struct CachedModel {
    std::shared_ptr<const geometry::Mesh> mesh;
    std::shared_ptr<const std::vector<geometry::ModelTexture>> maps;
    /// The files that the model names, and the folders that lacked them.
    std::map<Path, FileStamp> consulted;
    std::vector<Path> unreadable_files; ///< The files that the model names and that could not be read.
    Diagnostics warnings;
    Source named_in; ///< The version of the scene that some of the warnings point into.
};

struct AssetCache {
    StampedCache<Path, Source> sources;
    StampedCache<std::pair<scene::shape::Generated, geometry::Tangents>,
                 std::shared_ptr<const geometry::Mesh>>
        shapes;
    StampedCache<std::pair<Path, scene::shape::ModelOptions>, CachedModel> models;
    /// The key is the file and its number of dimensions.
    StampedCache<std::pair<Path, int>, std::shared_ptr<const image::Image>> images;
    /// The key is the image's encoded bytes.
    StampedCache<std::string, std::shared_ptr<const image::Image>> embedded_images;
    /// The key is the number of dimensions and the side.
    StampedCache<std::pair<int, int>, std::shared_ptr<const image::Image>> noise;

    void age() {
        sources.age();
        shapes.age(2); // Each edit of a count makes another mesh, and meshes can be large.
        models.age();
        images.age();
        embedded_images.age();
        noise.age();
    }
};

} // namespace glibview::load
