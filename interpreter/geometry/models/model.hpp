#pragma once

#include "base/diagnostics.hpp"
#include "base/progress.hpp"
#include "geometry/mesh.hpp"
#include "scene/shape.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace glibview::geometry {

/// A picture that colours part of a model.
struct ModelTexture {
    /// The name in the model's file. It is relative to `folder`, unless the picture is embedded.
    std::string name;
    Path folder;
    std::optional<std::string> embedded; ///< The bytes of a picture file.
};

struct Model {
    Mesh mesh; ///< The mesh has normals, and otherwise only the attributes that the file gives.
    std::vector<ModelTexture> textures;
    /// Material files that could not be read. The model is drawn without them.
    std::vector<Path> unreadable_files;
};

struct ModelRequest {
    const Files& files;
    Path path;
    scene::shape::ModelOptions options;
    Location named_at;
    /// Finds a file that the model names, such as its materials or its buffers.
    std::function<Result<Path>(std::string_view name)> find_beside;
    Diagnostics& warnings;
    Progress& progress;
};

/// Reads a Wavefront OBJ, PLY, STL, glTF or ESRI shapefile. The contents decide the format. An error in a
/// text file is reported at its line, and any other at `named_at`.
Result<Model> read_model(const ModelRequest& request);

/// Whether the name has the extension of a format that read_model() reads.
bool is_model_name(const Path& path);

/// Returns the editable bytes of a buffer that a glTF model keeps in another file, or null.
using GltfBufferFinder = std::function<std::string*(const std::string& name)>;

/// Returns the bytes that should replace an embedded picture file.
using PictureEdit = std::function<std::string(std::string_view picture)>;

/// Edits each picture that is embedded in a .gltf or a .glb, or in its buffers. A picture keeps its length,
/// so that nothing else moves: the new one is padded with zeros, or cut to fit. Any other file is left alone.
void edit_gltf_pictures(std::string& file, const GltfBufferFinder& find_buffer, const PictureEdit& edit);

} // namespace glibview::geometry
