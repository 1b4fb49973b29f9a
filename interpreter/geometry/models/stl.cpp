#include "base/bytes.hpp"
#include "base/text.hpp"
#include "geometry/models/model_formats.hpp"
#include "geometry/models/obj_lines.hpp"

#include <fmt/format.h>

#include <bit>

namespace glibview::geometry {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_facet_bytes = 50;

std::uint64_t binary_stl_bytes(std::string_view start) {
    return stl_header_bytes + std::uint64_t{stl_facet_bytes} * little_endian(start, 80, 4);
}

/// Makes a face of all the listed positions, and clears the list. The normal is computed, since many
/// exporters write 0 for it.
void add_facet(ModelBuilder& builder) {
    std::vector<FaceCorner> corners(builder.lists.positions.size());
    for (std::uint32_t i = 0; i < corners.size(); ++i)
        corners[i].position = i;
    builder.add_face(corners);
    builder.lists.positions.clear();
}

Status read_binary_stl(ModelContext& context, std::string_view bytes) {
    const std::uint64_t end = binary_stl_bytes(bytes);
    if (bytes.size() < end)
        return context.damaged_file_error();
    for (std::size_t facet = stl_header_bytes; facet < end && context.builder.is_within_limit();
         facet += stl_facet_bytes) {
        const auto number = [&](std::size_t i) {
            return std::bit_cast<float>(little_endian(bytes, facet + 4 * i, 4));
        };
        for (const std::size_t first : {3, 6, 9})
            context.builder.lists.positions.emplace_back(number(first), number(first + 1), number(first + 2));
        add_facet(context.builder);
    }
    return {};
}

Result<glm::dvec3> stl_vertex(std::span<const std::string_view> words) {
    if (words.size() < 3)
        return Failure{"'vertex' needs 3 numbers"};
    glm::dvec3 position{0};
    for (int i = 0; i < 3; ++i) {
        const auto number = parse_number(words[i]);
        if (!number || std::abs(*number) > std::numeric_limits<float>::max())
            return Failure{fmt::format("'{:.40}' is not a finite number", words[i])};
        position[i] = *number;
    }
    return position;
}

Status read_text_stl(ModelContext& context, std::string_view text) {
    std::vector<glm::dvec3>& positions = context.builder.lists.positions;
    bool is_ended = false;
    ObjLines lines(text);
    for (auto line = lines.next(); line && !context.request.progress.cancelled; line = lines.next()) {
        const std::vector<std::string_view> words = split(*line, " \t");
        const std::string keyword = words.empty() ? "" : lower_case(words[0]);
        if (keyword == "vertex") {
            const auto position = stl_vertex(std::span(words).subspan(1));
            if (!position)
                return Failure{position.error(), context.location_of_line(lines.line_number(), *line)};
            positions.push_back(*position);
            is_ended = false;
        } else if (keyword == "endloop") {
            if (positions.size() != 3 && positions.size() != 4)
                return Failure{fmt::format("a facet needs 3 vertices, and this one has {}", positions.size()),
                               context.location_of_line(lines.line_number(), *line)};
            add_facet(context.builder);
        } else if (keyword.starts_with("endsolid") || (keyword == "end" && words.size() > 1)) {
            is_ended = true;
        }
    }
    return is_ended ? Status() : context.file_error("is cut short: it has no 'endsolid' line");
}

} // namespace

bool is_binary_stl(std::string_view start, std::uint64_t size) {
    return size == binary_stl_bytes(start);
}

// A binary STL file often starts with "solid" too, but the top byte of its facet count is 0.
Status read_stl(ModelContext& context, std::string_view bytes) {
    const bool is_text = bytes.substr(0, stl_header_bytes).find('\0') == std::string_view::npos;
    return is_text && !is_binary_stl(bytes, bytes.size()) ? read_text_stl(context, bytes)
                                                          : read_binary_stl(context, bytes);
}

} // namespace glibview::geometry
