#include "geometry/models/gltf_file.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace glibview::geometry {
namespace {

Result<std::string> read_buffer(const ModelContext& context, std::string_view uri) {
    if (uri.starts_with("data:"))
        return decode_data_uri(uri);
    const auto path = context.request.find_beside(decode_file_uri(std::string(uri)));
    if (!path)
        return context.file_error("keeps its vertices in another file: " + path.error());
    return read_file(context.request.files, *path, limits::model_file_bytes);
}

Status load_buffers(const ModelContext& context, GltfFile& file) {
    std::size_t total = 0;
    for (cgltf_buffer& buffer : std::span(file.data->buffers, file.data->buffers_count)) {
        std::string_view bytes(static_cast<const char*>(file.data->bin), file.data->bin_size);
        if (buffer.uri != nullptr) {
            auto read = read_buffer(context, buffer.uri);
            if (!read)
                return read.failure();
            bytes = file.buffers.emplace_back(std::move(*read));
            total += bytes.size();
        }
        if (total > limits::model_file_bytes)
            return context.file_error(fmt::format("has buffers larger than the limit of {} MB",
                                                  limits::model_file_bytes / limits::megabyte));
        if (bytes.size() < buffer.size)
            return context.file_error(fmt::format(
                "needs a buffer of {} bytes, but the buffer has only {} bytes", buffer.size, bytes.size()));
        buffer.data = const_cast<char*>(bytes.data()); // cgltf only reads the buffer.
    }
    return {};
}

/// cgltf_validate() adds and multiplies offsets, counts and strides, so an overflow would fool it.
bool has_bounded_sizes(const cgltf_data& data) {
    const auto fits = [](std::uint64_t offset, std::uint64_t count, std::uint64_t stride) {
        return std::max({offset, count, stride}) <= limits::model_file_bytes &&
               offset + count * stride <= 2 * std::uint64_t{limits::model_file_bytes};
    };
    return std::ranges::all_of(
               std::span(data.buffer_views, data.buffer_views_count),
               [&](const cgltf_buffer_view& view) { return fits(view.offset, view.size, 1); }) &&
           std::ranges::all_of(
               std::span(data.accessors, data.accessors_count), [&](const cgltf_accessor& accessor) {
                   const cgltf_accessor_sparse& sparse = accessor.sparse;
                   const bool is_packed =
                       accessor.stride == cgltf_calc_size(accessor.type, accessor.component_type);
                   return fits(accessor.offset, accessor.count, accessor.stride) &&
                          fits(sparse.indices_byte_offset, sparse.count, 4) &&
                          fits(sparse.values_byte_offset, sparse.count, accessor.stride) &&
                          (accessor.is_sparse == 0 || is_packed);
               });
}

/// A model may look wrong without an extension that it requires, so that is a warning. A compressed model
/// can't be drawn at all, so that is an error.
Status check_required_extensions(const ModelContext& context, const cgltf_data& data) {
    constexpr std::array<std::string_view, 4> understood{"KHR_materials_pbrSpecularGlossiness",
                                                         "KHR_materials_unlit", "KHR_mesh_quantization",
                                                         "KHR_texture_transform"};
    for (const std::string_view extension :
         std::span(data.extensions_required, data.extensions_required_count)) {
        if (extension.ends_with("_compression"))
            return context.file_error(fmt::format(
                "is compressed with {:.60}, which glibview doesn't read; export it without compression",
                extension));
        if (std::ranges::count(understood, extension) == 0)
            context.request.warnings.warning(
                "bad-model"_code, context.request.named_at,
                fmt::format(
                    "'{}' needs the glTF extension {:.60}, which glibview doesn't read, so the model may "
                    "look wrong; export it without that extension",
                    context.name(), extension));
    }
    return {};
}

} // namespace

std::string decode_data_uri(std::string_view uri) {
    const std::string_view text = uri.substr(uri.find(',') + 1);
    const auto size = static_cast<std::size_t>(std::ranges::find(text, '=') - text.begin()) * 3 / 4;
    const cgltf_options options{};
    void* decoded = nullptr;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is told how much to read.
    if (size == 0 || cgltf_load_buffer_base64(&options, size, text.data(), &decoded) != cgltf_result_success)
        return "";
    const std::unique_ptr<char, decltype(&std::free)> bytes(static_cast<char*>(decoded), std::free);
    return {bytes.get(), size};
}

std::string decode_file_uri(std::string uri) {
    uri.resize(cgltf_decode_uri(uri.data()));
    return uri;
}

Status open_gltf(const ModelContext& context, std::string_view bytes, GltfFile& file) {
    const cgltf_options options{};
    cgltf_data* data = nullptr;
    const cgltf_result parsed = cgltf_parse(&options, bytes.data(), bytes.size(), &data);
    file.data.reset(data);
    if (parsed == cgltf_result_legacy_gltf)
        return context.file_error("is a glTF 1 file, which glibview doesn't read; export it as glTF 2");
    if (parsed != cgltf_result_success)
        return context.damaged_file_error();
    if (Status readable = check_required_extensions(context, *data); !readable)
        return readable;
    // The sizes are checked before the buffers are loaded,
    // which makes it safe to check the indices afterwards.
    if (!has_bounded_sizes(*data) || cgltf_validate(data) != cgltf_result_success)
        return context.damaged_file_error();
    if (Status loaded = load_buffers(context, file); !loaded)
        return loaded;
    return cgltf_validate(data) == cgltf_result_success ? Status() : context.damaged_file_error();
}

ModelTexture gltf_texture(const ModelContext& context, const cgltf_image& image) {
    const std::string_view uri = image.uri != nullptr ? image.uri : "";
    if (!uri.empty() && !uri.starts_with("data:"))
        return {decode_file_uri(image.uri), context.request.path.parent_path()};
    const std::string name =
        fmt::format("{} in {}", image.name != nullptr ? image.name : "a picture", context.name());
    if (image.buffer_view == nullptr)
        return {name, {}, decode_data_uri(uri)};
    return {name,
            {},
            std::string(reinterpret_cast<const char*>(cgltf_buffer_view_data(image.buffer_view)),
                        image.buffer_view->size)};
}

} // namespace glibview::geometry
