#pragma once

#include "base/diagnostics.hpp"
#include "base/progress.hpp"
#include "geometry/mesh.hpp"
#include "scene/shape.hpp"

#include <functional>

namespace glibview {

/// A picture that colours some of a model.
struct ModelMap {
    std::string name; ///< As the model names it: from `folder`, unless it is embedded.
    Path folder;
    std::optional<std::string> embedded; ///< The bytes of a picture file.
};

struct Model {
    Mesh mesh; ///< It has only the attributes that the file gives, and normals.
    std::vector<ModelMap> maps;
    std::vector<Path> unreadable_files; ///< Those that it names as its materials, and is drawn without.
};

struct ModelRequest {
    const Files& files;
    Path path;
    shape::ModelOptions options;
    Location named_at;
    /// Finds a file that the model names, such as its materials or its buffers.
    std::function<Result<Path>(std::string_view name)> find_beside;
    Diagnostics& warnings;
    Progress& progress;
};

/// Reads a Wavefront OBJ, PLY, STL, glTF or ESRI shapefile, told by its contents. A fault has its own place
/// if the file is text, and is otherwise at `named_at`.
Result<Model> read_model(const ModelRequest& request);

/// Whether the name ends as one of those formats' do.
bool is_model_name(const Path& path);

} // namespace glibview
