#pragma once

#include "geometry/model.hpp"
#include "geometry/model_builder.hpp"

// Each model format has one reader. This header is private to geometry/.
namespace glibview {

struct ModelJob {
    const ModelRequest& request;
    ModelBuilder builder;
    std::vector<ModelMap> maps;
    std::vector<Path> unreadable_files;

    std::string name() const { return to_utf8(request.path); }
    /// `predicate` continues a sentence that starts with the file's name.
    Failure refusal(std::string_view predicate) const {
        return {"'" + name() + "' " + std::string(predicate)};
    }
    Failure damaged() const { return refusal("is damaged or cut short"); }
    /// The location of a line in a file that is too large to keep in memory. The location's source holds only
    /// that line, after blank ones.
    Location place(std::size_t line, std::string_view text) const;
};

/// Streams the file, since OBJ files are the largest.
Status read_obj(ModelJob& job);
Status read_ply(ModelJob& job, std::string_view bytes);
Status read_stl(ModelJob& job, std::string_view bytes);
Status read_gltf(ModelJob& job, std::string_view bytes);
Status read_shapefile(ModelJob& job, std::string_view bytes);

/// A binary STL has no signature, but its length follows from its count.
bool is_binary_stl(std::string_view start, std::uint64_t size);

} // namespace glibview
