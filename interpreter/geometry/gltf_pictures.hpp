#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace glibview {

/// Gives the bytes of a buffer that a glTF model keeps in another file, to be edited; or null.
using GltfBufferFinder = std::function<std::string*(const std::string& name)>;

/// Gives what should take a picture file's place.
using PictureEdit = std::function<std::string(std::string_view picture)>;

/// Edits each picture that is embedded in a .gltf or a .glb, or in its buffers. A picture keeps its length,
/// so that nothing else moves: the new one is padded with zeros, or cut to fit. Any other file is left alone.
void edit_gltf_pictures(std::string& file, const GltfBufferFinder& find_buffer, const PictureEdit& edit);

} // namespace glibview
