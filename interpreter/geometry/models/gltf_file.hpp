#pragma once

#include "geometry/models/model_formats.hpp"

#include <cgltf.h>
#include <glm/glm.hpp>

#include <deque>
#include <memory>
#include <vector>

namespace glibview::geometry {

/// A .gltf or a .glb with its buffers, checked so that every accessor can be read.
struct GltfFile {
    std::unique_ptr<cgltf_data, decltype(&cgltf_free)> data{nullptr, cgltf_free};
    /// The external buffers that `data` points into. It also points into the file's own bytes.
    std::deque<std::string> buffers;
};

/// The bytes in a "data:" URI; empty if they are not in base64.
std::string decode_data_uri(std::string_view uri);
/// The file name in a URI that is not a "data:" URI, with its % escapes decoded.
std::string decode_file_uri(std::string uri);

/// `bytes` must outlive `file`.
Status open_gltf(const ModelContext& context, std::string_view bytes, GltfFile& file);

ModelTexture gltf_texture(const ModelContext& context, const cgltf_image& image);

/// The matrix from each of `data.nodes` to the world. cgltf rounds a node's numbers to floats, which moves
/// the parts of a model on a map by metres, so they are read again from the JSON. `data` must be validated.
std::vector<glm::dmat4> gltf_world_matrices(const cgltf_data& data);

} // namespace glibview::geometry
