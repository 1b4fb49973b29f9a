#pragma once

#include "geometry/model_formats.hpp"

#include <cgltf.h>

#include <deque>
#include <memory>

namespace glibview {

/// A .gltf or a .glb with its buffers, checked so that every accessor can be read.
struct GltfFile {
    std::unique_ptr<cgltf_data, decltype(&cgltf_free)> data{nullptr, cgltf_free};
    std::deque<std::string> buffers; ///< Those that `data` points into, besides the file's own bytes.
};

/// The bytes in a "data:" URI; empty if they are not in base64.
std::string data_in_uri(std::string_view uri);
/// The file that any other URI names.
std::string name_in_uri(std::string uri);

/// `bytes` must outlive `file`.
Status open_gltf(const ModelJob& job, std::string_view bytes, GltfFile& file);

ModelMap gltf_map(const ModelJob& job, const cgltf_image& image);

} // namespace glibview
