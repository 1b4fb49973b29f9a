#include "geometry/models/model.hpp"

#include "base/bytes.hpp"
#include "geometry/models/gltf_file.hpp"
#include "geometry/models/obj_lines.hpp"

#include <algorithm>

namespace glibview::geometry {
namespace {

void edit_picture(std::span<char> picture, const PictureEdit& edit) {
    std::string edited = edit({picture.data(), picture.size()});
    edited.resize(picture.size());
    std::ranges::copy(edited, picture.begin());
}

/// Puts `bytes` in place of the data in `uri`, which cgltf gives just as the file spells it.
void rewrite_data_uri(std::string& file, std::string_view uri, std::string_view bytes) {
    const std::string before = std::string(uri) + '"';
    std::string after = std::string(uri.substr(0, uri.find(',') + 1)) + to_base64(bytes);
    after.resize(std::min(after.size(), uri.size())); // The file may do without base64's padding.
    after += '"';
    after.resize(before.size(), ' ');
    for (std::size_t at = 0; (at = file.find(before, at)) != std::string::npos; at += before.size())
        file.replace(at, before.size(), after);
}

void edit_pictures_in_buffer(const cgltf_data& data, const cgltf_buffer& buffer, std::span<char> bytes,
                             const PictureEdit& edit) {
    for (const cgltf_image& image : std::span(data.images, data.images_count)) {
        const cgltf_buffer_view* view = image.buffer_view;
        if (view != nullptr && view->buffer == &buffer && view->offset <= bytes.size())
            edit_picture(bytes.subspan(view->offset, std::min(view->size, bytes.size() - view->offset)),
                         edit);
    }
}

} // namespace

void edit_gltf_pictures(std::string& file, const GltfBufferFinder& find_buffer, const PictureEdit& edit) {
    const std::string_view bytes = after_byte_order_mark(file);
    if (!bytes.starts_with("glTF") &&
        !bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size())).starts_with('{'))
        return;
    const cgltf_options options{};
    cgltf_data* parsed = nullptr;
    if (cgltf_parse(&options, bytes.data(), bytes.size(), &parsed) != cgltf_result_success)
        return;
    const GltfFile gltf{{parsed, cgltf_free}};
    const cgltf_data& data = *gltf.data;

    for (const cgltf_image& image : std::span(data.images, data.images_count)) {
        if (image.uri == nullptr || !std::string_view(image.uri).starts_with("data:"))
            continue;
        std::string picture = decode_data_uri(image.uri);
        edit_picture(picture, edit);
        rewrite_data_uri(file, image.uri, picture);
    }
    for (const cgltf_buffer& buffer : std::span(data.buffers, data.buffers_count)) {
        if (buffer.uri == nullptr) {
            // `bin` points into `file`, which may be changed.
            edit_pictures_in_buffer(data, buffer,
                                    {static_cast<char*>(const_cast<void*>(data.bin)), data.bin_size}, edit);
        } else if (std::string_view(buffer.uri).starts_with("data:")) {
            std::string decoded = decode_data_uri(buffer.uri);
            edit_pictures_in_buffer(data, buffer, decoded, edit);
            rewrite_data_uri(file, buffer.uri, decoded);
        } else if (std::string* other = find_buffer(decode_file_uri(buffer.uri))) {
            edit_pictures_in_buffer(data, buffer, *other, edit);
        }
    }
}

} // namespace glibview::geometry
