#pragma once

#include "geometry/models/model.hpp"
#include "geometry/models/model_builder.hpp"

// Each model format has one reader. This header is private to geometry/.
namespace glibview::geometry {

struct ModelContext {
    const ModelRequest& request;
    ModelBuilder builder;
    std::vector<ModelTexture> textures;
    std::vector<Path> unreadable_files;

    std::string name() const { return to_utf8(request.path); }
    /// `predicate` continues a sentence that starts with the file's name.
    Failure file_error(std::string_view predicate) const {
        return {"'" + name() + "' " + std::string(predicate)};
    }
    Failure damaged_file_error() const { return file_error("is damaged or cut short"); }
    /// The location of a line in a file that is too large to keep in memory. The location's source holds only
    /// that line, after blank ones.
    Location location_of_line(std::size_t line, std::string_view text) const;
};

/// Streams the file, since OBJ files are the largest.
Status read_obj(ModelContext& context);
Status read_ply(ModelContext& context, std::string_view bytes);
Status read_stl(ModelContext& context, std::string_view bytes);
Status read_gltf(ModelContext& context, std::string_view bytes);
Status read_shapefile(ModelContext& context, std::string_view bytes);

/// A binary STL has no signature, but its length follows from its count.
bool is_binary_stl(std::string_view start, std::uint64_t size);

} // namespace glibview::geometry
