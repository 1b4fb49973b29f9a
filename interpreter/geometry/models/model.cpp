#include "base/file_kind.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "geometry/models/model_formats.hpp"
#include "geometry/models/obj_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::geometry {
namespace {

using ModelReader = Status (*)(ModelContext&, std::string_view);

/// Chooses by the file's first bytes. The reader is null for an OBJ file, which has no signature.
Result<ModelReader> choose_reader(const ModelContext& context, std::string_view start, std::uint64_t size) {
    const std::string text = lower_case(trimmed(after_byte_order_mark(start)));
    const auto kind = file_kind(start);
    if (is_binary_stl(start, size) || text.starts_with("solid"))
        return read_stl;
    if (text.starts_with("ply"))
        return read_ply;
    if (text.starts_with('{') || (kind && kind->name == "glTF"))
        return read_gltf;
    if (kind && kind->name == "ESRI shapefile")
        return read_shapefile;
    if (kind && kind->category == FileKind::Category::model)
        return context.file_error(
            fmt::format("is {}, which glibview doesn't read; export it as glTF or OBJ", describe(*kind)));
    if (kind)
        return context.file_error(fmt::format("is {}, not a model", describe(*kind)));
    if (lower_case_extension(context.request.path) == ".stl" && start.find('\0') != std::string_view::npos)
        return read_stl; // A binary STL file of the wrong length, which read_stl reports.
    return ModelReader();
}

Status read_any_format(ModelContext& context) {
    const ModelRequest& request = context.request;
    const auto file = open_file(request.files, request.path, limits::model_file_bytes);
    if (!file)
        return file.failure();
    std::string start(512, '\0');
    file->stream->read(start.data(), static_cast<std::streamsize>(start.size()));
    start.resize(static_cast<std::size_t>(file->stream->gcount()));
    if (start.empty() && lower_case_extension(request.path) != ".obj")
        return context.file_error("is empty");
    const auto reader = choose_reader(context, start, file->size);
    if (!reader)
        return reader.failure();
    if (*reader != nullptr) {
        const auto bytes = read_file(request.files, request.path, limits::model_file_bytes);
        return bytes ? (*reader)(context, after_byte_order_mark(*bytes)) : bytes.failure();
    }
    Status read = read_obj(context);
    // 3D scanners save a point cloud as vertices with no faces.
    // `Obj` follows glman, where such a file is a mistake.
    const VertexLists& lists = context.builder.lists;
    if (read && context.builder.is_empty() && request.options.fitted) {
        for (std::uint32_t i = 0; i < lists.positions.size(); ++i)
            context.builder.add_point({i, FaceCorner::none, i < lists.normals.size() ? i : FaceCorner::none});
    }
    if (!read || !context.builder.is_empty())
        return read;
    return context.file_error(start.find('\0') == std::string::npos
                                  ? "has no faces ('f' lines)"
                                  : "is binary or UTF-16, not a Wavefront OBJ file in plain text");
}

void fit_to_unit_box(Mesh& mesh) {
    const glm::dvec3 low = mesh.bounds.min;
    const glm::dvec3 high = mesh.bounds.max;
    const double longest = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
    const auto fitted = [&](double value, int axis) {
        return static_cast<float>(longest > 0 ? (2 * value - low[axis] - high[axis]) / longest : 0);
    };
    std::vector<float>& values = mesh[scene::Attribute::position].values;
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = fitted(values[i], static_cast<int>(i % 3));
    for (int axis = 0; axis < 3; ++axis) {
        mesh.bounds.min[axis] = fitted(low[axis], axis);
        mesh.bounds.max[axis] = fitted(high[axis], axis);
    }
}

Result<Model> finish_model(ModelContext& context) {
    if (!context.builder.is_within_limit())
        return too_many_vertices();
    if (context.builder.is_empty())
        return context.file_error("has nothing to draw");
    Mesh mesh = context.builder.finish();
    if (!std::ranges::all_of(mesh[scene::Attribute::position].values,
                             [](float value) { return std::isfinite(value); }))
        return context.file_error("has a position that is not a finite number");
    if (context.request.options.fitted)
        fit_to_unit_box(mesh);
    return Model{std::move(mesh), std::move(context.textures), std::move(context.unreadable_files)};
}

} // namespace

Location ModelContext::location_of_line(std::size_t line, std::string_view text) const {
    constexpr std::size_t longest_excerpt = 200;
    if (line > limits::text_file_bytes)
        return {make_source(request.path, "")};
    const Source source =
        make_source(request.path, std::string(line - 1, '\n').append(text.substr(0, longest_excerpt)));
    return line_location(source, static_cast<int>(line));
}

Result<Model> read_model(const ModelRequest& request) {
    ModelContext context{request, ModelBuilder(request.options)};
    const Status read = read_any_format(context);
    request.progress.fraction = 1;
    if (request.progress.cancelled)
        return Failure{fmt::format("reading '{}' was cancelled", context.name()), request.named_at};
    Result<Model> model = read ? finish_model(context) : read.failure();
    if (!model && !model.failure().where.file)
        return Failure{model.error(), request.named_at};
    return model;
}

bool is_model_name(const Path& path) {
    constexpr std::array extensions{".obj", ".ply", ".stl", ".gltf", ".glb", ".shp"};
    return std::ranges::count(extensions, lower_case_extension(path)) > 0;
}

} // namespace glibview::geometry
