#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "geometry/models/model_formats.hpp"

#include <fmt/format.h>
#include <shapefil.h>

#include <algorithm>
#include <memory>

namespace glibview::geometry {
namespace {

constexpr std::size_t shapefile_header_bytes = 100;

void append_big_endian(std::string& bytes, std::size_t value) {
    for (const unsigned shift : {24U, 16U, 8U, 0U})
        bytes += static_cast<char>(value >> shift);
}

/// shapelib needs the .shx, which glman doesn't, so scenes come without it. Lengths count pairs of bytes.
std::optional<std::string> make_shape_index(std::string_view shapes) {
    const std::uint64_t end = std::uint64_t{2} * big_endian(shapes, 24, 4);
    if (end < shapefile_header_bytes || end > shapes.size())
        return std::nullopt;
    std::string records;
    for (std::size_t at = shapefile_header_bytes; at < end;) {
        const std::size_t length = big_endian(shapes, at + 4, 4);
        if (at + 8 + std::uint64_t{2} * length > end)
            return std::nullopt;
        append_big_endian(records, at / 2);
        append_big_endian(records, length);
        at += 8 + 2 * length;
    }
    std::string index(shapes.substr(0, 24));
    append_big_endian(index, (shapefile_header_bytes + records.size()) / 2);
    return index.append(shapes.substr(28, shapefile_header_bytes - 28)) + records;
}

struct ShapeStream {
    std::string_view bytes;
    std::size_t place = 0;

    // NOLINTNEXTLINE(readability-non-const-parameter): it stands for a stream that is changed.
    static ShapeStream& of(SAFile file) { return *reinterpret_cast<ShapeStream*>(file); }
};

using ShapeFile = std::unique_ptr<SHPInfo, decltype(&SHPClose)>;

ShapeFile open_shapes(ShapeStream& shapes, ShapeStream& index) {
    std::array streams{&shapes, &index};
    SAHooks hooks{};
    hooks.pvUserData = streams.data();
    hooks.FOpen = [](const char* name, const char* /*access*/, void* both) {
        return reinterpret_cast<SAFile>(
            static_cast<ShapeStream**>(both)[std::string_view(name).ends_with("shx") ? 1 : 0]);
    };
    hooks.FRead = [](void* to, SAOffset size, SAOffset count, SAFile file) -> SAOffset {
        auto& [bytes, place] = ShapeStream::of(file);
        const std::size_t copied =
            bytes.copy(static_cast<char*>(to), size * count, std::min(place, bytes.size()));
        place += copied;
        return size == 0 ? 0 : copied / size;
    };
    hooks.FSeek = [](SAFile file, SAOffset offset, int whence) -> SAOffset {
        auto& [bytes, place] = ShapeStream::of(file);
        place = offset + (whence == SEEK_END ? bytes.size() : whence == SEEK_CUR ? place : 0);
        return 0;
    };
    hooks.FTell = [](SAFile file) -> SAOffset { return ShapeStream::of(file).place; };
    hooks.FClose = [](SAFile /*file*/) { return 0; };
    hooks.Error = [](const char* /*message*/) {};
    return {SHPOpenLL("shapes", "rb", &hooks), SHPClose};
}

/// Twice the ring's area, and more than 0 if it runs anticlockwise.
double ring_area(const SHPObject& shape, std::span<const FaceCorner> ring) {
    double area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::uint32_t a = ring[i].position;
        const std::uint32_t b = ring[(i + 1) % ring.size()].position;
        area += (shape.padfX[a] - shape.padfX[b]) * (shape.padfY[a] + shape.padfY[b]);
    }
    return area;
}

/// An anticlockwise ring is a hole in the clockwise one before it.
Status add_polygons(ModelContext& context, const SHPObject& shape,
                    std::span<const std::vector<FaceCorner>> rings) {
    const auto is_hole = [&](std::size_t ring) { return ring_area(shape, rings[ring]) > 0; };
    for (std::size_t ring = 0; ring < rings.size();) {
        const bool has_outline = !is_hole(ring);
        std::vector<FaceCorner> corners = rings[ring];
        std::vector<std::size_t> holes;
        for (++ring; has_outline && ring < rings.size() && is_hole(ring); ++ring) {
            holes.push_back(corners.size());
            corners.insert(corners.end(), rings[ring].begin(), rings[ring].end());
        }
        if (corners.size() > limits::face_vertices)
            return context.file_error(fmt::format("has a polygon of {} vertices; the limit is {}",
                                                  corners.size(), limits::face_vertices));
        context.builder.add_face(corners, holes);
    }
    return {};
}

Status add_shape(ModelContext& context, const SHPObject& shape) {
    // Each kind's forms with z and with m are 10 and 20 higher.
    const int kind = shape.nSHPType % 10;
    VertexLists& lists = context.builder.lists;
    lists.positions.resize(static_cast<std::size_t>(shape.nVertices));
    for (int i = 0; i < shape.nVertices; ++i)
        lists.positions[i] = {shape.padfX[i], shape.padfY[i], shape.padfZ != nullptr ? shape.padfZ[i] : 0};
    if (shape.nSHPType == SHPT_MULTIPATCH)
        return context.file_error(
            "has MultiPatch shapes, which glibview doesn't read; it reads points, lines and polygons");
    if (kind == SHPT_POINT || kind == SHPT_MULTIPOINT) {
        for (std::uint32_t i = 0; i < lists.positions.size(); ++i)
            context.builder.add_point({i});
        return {};
    }
    std::vector<std::vector<FaceCorner>> rings;
    for (int part = 0; part < shape.nParts; ++part) {
        const int end = part + 1 < shape.nParts ? shape.panPartStart[part + 1] : shape.nVertices;
        std::vector<FaceCorner> corners(
            static_cast<std::size_t>(std::max(end - shape.panPartStart[part], 0)));
        for (std::uint32_t i = 0; i < corners.size(); ++i)
            corners[i].position = static_cast<std::uint32_t>(shape.panPartStart[part]) + i;
        if (!corners.empty() && corners.back().position >= lists.positions.size())
            return context.damaged_file_error();
        if (kind == SHPT_ARC)
            context.builder.add_line(corners);
        else if (corners.size() >= 3)
            rings.push_back(std::move(corners));
    }
    return add_polygons(context, shape, rings);
}

} // namespace

Status read_shapefile(ModelContext& context, std::string_view bytes) {
    const auto index_bytes = make_shape_index(bytes);
    if (!index_bytes)
        return context.damaged_file_error();
    ShapeStream shapes{bytes};
    ShapeStream index{*index_bytes};
    const ShapeFile file = open_shapes(shapes, index);
    if (!file)
        return context.damaged_file_error();
    for (int record = 0;
         record < file->nRecords && context.builder.is_within_limit() && !context.request.progress.cancelled;
         ++record) {
        const std::unique_ptr<SHPObject, decltype(&SHPDestroyObject)> shape(SHPReadObject(file.get(), record),
                                                                            SHPDestroyObject);
        if (Status added = shape ? add_shape(context, *shape) : context.damaged_file_error(); !added)
            return added;
    }
    return {};
}

} // namespace glibview::geometry
