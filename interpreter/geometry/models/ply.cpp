#include "base/limits.hpp"
#include "base/text.hpp"
#include "geometry/models/model_formats.hpp"

#include <fmt/format.h>
#include <rply.h>
#include <rplyfile.h>

#include <algorithm>
#include <memory>

namespace glibview::geometry {
namespace {

/// The input that RPly reads in place of a FILE.
struct PlyInput {
    /// Comments are removed: RPly refuses unmarked ones, and loses the line after an empty one.
    std::string header;
    std::string_view body;
    std::string texture_file; ///< MeshLab names the texture in a comment.
};

PlyInput split_ply(std::string_view bytes) {
    PlyInput input;
    const std::size_t end = std::min(bytes.find("end_header"), bytes.size());
    for (const std::string_view written : split(bytes.substr(0, end), "\r\n")) {
        constexpr std::string_view texture_comment = "comment TextureFile ";
        const std::string_view line = trimmed(written);
        if (line.starts_with(texture_comment) && input.texture_file.empty())
            input.texture_file = line.substr(texture_comment.size());
        if (line == "ply" || line.starts_with("format") || line.starts_with("element") ||
            line.starts_with("property"))
            input.header.append(line) += '\n';
    }
    if (const std::size_t line_end = bytes.find_first_of("\r\n", end); line_end != std::string_view::npos) {
        input.header += "end_header\n";
        input.body = bytes.substr(line_end + (bytes.substr(line_end).starts_with("\r\n") ? 2 : 1));
    }
    return input;
}

/// Lists of numbers, one after another.
struct PlyLists {
    std::vector<double> values;
    std::vector<std::uint32_t> lengths;
};

/// Reads the properties that glibview uses, each into a column.
/// A column is empty if the file lacks that property.
class PlyReader {
public:
    PlyReader(ModelContext& context, std::string_view bytes)
        : context_(context), input_(split_ply(bytes)), file_size_(bytes.size()) {}

    Status read() {
        const auto on_error = [](p_ply ply, const char* message) {
            void* self = nullptr;
            if (ply != nullptr && ply_get_ply_user_data(ply, &self, nullptr) != 0 &&
                static_cast<PlyReader*>(self)->error_.empty())
                static_cast<PlyReader*>(self)->error_ = message;
        };
        const std::unique_ptr<t_ply_, decltype(&ply_close)> ply(
            ply_open_from_file(reinterpret_cast<FILE*>(&input_), on_error, 0, this), ply_close);
        if (!ply || ply_read_header(ply.get()) == 0 || !choose_columns(ply.get()) || ply_read(ply.get()) == 0)
            return context_.file_error(fmt::format("is damaged or cut short ({:.100})", error_));
        const auto is_too_long = [](const auto& column) { return column.size() > limits::scene_vertices; };
        if (std::ranges::any_of(coordinates_, is_too_long) || std::ranges::any_of(columns_, is_too_long))
            return too_many_vertices();
        if (coordinates_[0].empty() || coordinates_[1].empty())
            return context_.file_error("has no vertices with an x and a y");
        list_vertices();
        return add_primitives();
    }

private:
    enum Column : std::uint8_t {
        nx,
        ny,
        nz,
        s,
        t,
        red,
        green,
        blue,
        alpha,
        face_red,
        face_green,
        face_blue,
        column_count
    };

    bool has(Column column) const { return !columns_[column].empty(); }
    float at(int column, std::size_t row, float if_absent = 0) const {
        return row < columns_[column].size() ? columns_[column][row] : if_absent;
    }
    glm::vec3 triple_at(Column first, std::size_t row) const {
        return {at(first, row), at(first + 1, row), at(first + 2, row)};
    }

    glm::dvec3 position_at(std::size_t row) const {
        glm::dvec3 position{0};
        for (int axis = 0; axis < 3; ++axis)
            position[axis] = row < coordinates_[axis].size() ? coordinates_[axis][row] : 0;
        return position;
    }

    static int add_coordinate(p_ply_argument argument) {
        void* column = nullptr;
        ply_get_argument_user_data(argument, &column, nullptr);
        static_cast<std::vector<double>*>(column)->push_back(ply_get_argument_value(argument));
        return 1;
    }

    static int add_number(p_ply_argument argument) {
        void* column = nullptr;
        long is_color = 0;
        p_ply_property property = nullptr;
        e_ply_type type = PLY_FLOAT;
        ply_get_argument_user_data(argument, &column, &is_color);
        ply_get_argument_property(argument, &property, nullptr, nullptr);
        ply_get_property_info(property, nullptr, &type, nullptr, nullptr);
        const bool is_real =
            type == PLY_FLOAT || type == PLY_FLOAT32 || type == PLY_DOUBLE || type == PLY_FLOAT64;
        const double full = is_color == 0 || is_real                   ? 1
                            : type == PLY_USHORT || type == PLY_UINT16 ? 65535
                                                                       : 255;
        static_cast<std::vector<float>*>(column)->push_back(
            static_cast<float>(ply_get_argument_value(argument) / full));
        return 1;
    }

    static int add_to_list(p_ply_argument argument) {
        void* context = nullptr;
        long place = 0;
        ply_get_argument_user_data(argument, &context, nullptr);
        ply_get_argument_property(argument, nullptr, nullptr, &place);
        auto& lists = *static_cast<PlyLists*>(context);
        if (place < 0) {
            lists.lengths.push_back(0);
        } else {
            lists.values.push_back(ply_get_argument_value(argument));
            if (!lists.lengths.empty()) // A scalar property has no length.
                ++lists.lengths.back();
        }
        return 1;
    }

    bool choose_columns(p_ply ply) {
        constexpr std::array<std::string_view, column_count> names{"nx",
                                                                   "ny",
                                                                   "nz",
                                                                   "s u texture_u texture_s",
                                                                   "t v texture_v texture_t",
                                                                   "red r diffuse_red",
                                                                   "green g diffuse_green",
                                                                   "blue b diffuse_blue",
                                                                   "alpha",
                                                                   "red",
                                                                   "green",
                                                                   "blue"};
        for (std::size_t column = 0; column < (context_.request.options.materials ? column_count : red);
             ++column) {
            for (const std::string_view name : split(names[column], " ")) {
                if (ply_set_read_cb(ply, column < face_red ? "vertex" : "face", std::string(name).c_str(),
                                    add_number, &columns_[column], column >= red ? 1 : 0) != 0)
                    break;
            }
        }
        for (std::size_t axis = 0; axis < coordinates_.size(); ++axis)
            ply_set_read_cb(ply, "vertex", std::array{"x", "y", "z"}[axis], add_coordinate,
                            &coordinates_[axis], 0);
        if (ply_set_read_cb(ply, "face", "vertex_indices", add_to_list, &faces_, 0) == 0)
            ply_set_read_cb(ply, "face", "vertex_index", add_to_list, &faces_, 0);
        ply_set_read_cb(ply, "face", "texcoord", add_to_list, &face_tex_coords_, 0);
        ply_set_read_cb(ply, "tristrips", "vertex_indices", add_to_list, &strips_, 0);
        ply_set_read_cb(ply, "edge", "vertex1", add_to_list, &edge_starts_, 0);
        ply_set_read_cb(ply, "edge", "vertex2", add_to_list, &edge_ends_, 0);

        // RPly would loop over a huge count of rows with no properties, and never reach the file's end.
        for (p_ply_element element = nullptr; (element = ply_get_next_element(ply, element)) != nullptr;) {
            long rows = 0;
            ply_get_element_info(element, nullptr, &rows);
            if (rows < 0 || static_cast<std::size_t>(rows) > file_size_) {
                error_ = fmt::format("its header says that it has {} rows", rows);
                return false;
            }
        }
        return true;
    }

    void list_vertices() {
        VertexLists& lists = context_.builder.lists;
        const std::size_t count = coordinates_[0].size();
        const bool has_normals = std::ranges::any_of(std::array{nx, ny, nz}, [&](Column column) {
            return std::ranges::any_of(columns_[column], [](float value) { return value != 0; });
        });
        const bool has_alpha = std::ranges::any_of(columns_[alpha], [](float value) { return value != 0; });
        for (std::size_t i = 0; i < count; ++i) {
            lists.positions.push_back(position_at(i));
            if (has_normals)
                lists.normals.push_back(triple_at(nx, i));
            if (has(s))
                lists.tex_coords.emplace_back(at(s, i), at(t, i));
            if (has(red))
                lists.colors.emplace_back(glm::vec4(triple_at(red, i), has_alpha ? at(alpha, i) : 1));
        }
        if (context_.request.options.materials && !input_.texture_file.empty()) {
            context_.textures.push_back({input_.texture_file, context_.request.path.parent_path()});
            material_.texture_index = 0;
        }
        context_.builder.use_material(material_);
    }

    Status find_corners(std::span<const double> indices) {
        const VertexLists& lists = context_.builder.lists;
        corners_.clear();
        for (const double index : indices) {
            if (!(index >= 0 && index < static_cast<double>(lists.positions.size())))
                return context_.file_error(fmt::format("uses vertex {}, but its vertices count from 0 to {}",
                                                       index, lists.positions.size() - 1));
            const auto place = static_cast<std::uint32_t>(index);
            corners_.push_back(
                {place, has(s) ? place : FaceCorner::none, lists.normals.empty() ? FaceCorner::none : place});
        }
        return context_.builder.is_within_limit() ? Status() : too_many_vertices();
    }

    Status add_faces() {
        const bool has_corner_st = face_tex_coords_.values.size() == 2 * faces_.values.size();
        std::vector<glm::vec2>& tex_coords = context_.builder.lists.tex_coords;
        for (std::size_t face = 0, first = 0; face < faces_.lengths.size(); first += faces_.lengths[face++]) {
            if (faces_.lengths[face] > limits::face_vertices)
                return context_.file_error(fmt::format("has a face of {} vertices; the limit is {}",
                                                       faces_.lengths[face], limits::face_vertices));
            if (Status found = find_corners(std::span(faces_.values).subspan(first, faces_.lengths[face]));
                !found)
                return found;
            for (std::size_t i = 0; has_corner_st && i < corners_.size(); ++i) {
                corners_[i].tex_coord = static_cast<std::uint32_t>(tex_coords.size());
                tex_coords.emplace_back(face_tex_coords_.values[2 * (first + i)],
                                        face_tex_coords_.values[2 * (first + i) + 1]);
            }
            if (has(face_red))
                context_.builder.use_material(
                    {glm::vec4(triple_at(face_red, face), 1), material_.texture_index});
            if (corners_.size() >= 3)
                context_.builder.add_face(corners_);
            else
                context_.builder.add_line(corners_);
        }
        return {};
    }

    /// An index of -1 starts a new triangle strip.
    Status add_strips() {
        const std::vector<double>& indices = strips_.values;
        for (std::size_t i = 0, length = 0; i < indices.size(); ++i) {
            length = indices[i] == -1 ? 0 : length + 1;
            if (length < 3)
                continue;
            const std::size_t turn = length % 2;
            if (Status found =
                    find_corners(std::array{indices[i - 1 - turn], indices[i - 2 + turn], indices[i]});
                !found)
                return found;
            context_.builder.add_face(corners_);
        }
        return {};
    }

    Status add_primitives() {
        if (Status added = add_faces(); !added)
            return added;
        if (Status added = add_strips(); !added)
            return added;
        for (std::size_t i = 0; i < std::min(edge_starts_.values.size(), edge_ends_.values.size()); ++i) {
            if (Status found = find_corners(std::array{edge_starts_.values[i], edge_ends_.values[i]}); !found)
                return found;
            context_.builder.add_line(corners_);
        }
        const bool is_point_cloud = context_.builder.is_empty();
        for (std::size_t i = 0;
             is_point_cloud && i < coordinates_[0].size() && find_corners(std::array{static_cast<double>(i)});
             ++i)
            context_.builder.add_point(corners_[0]);
        return {};
    }

    ModelContext& context_;
    PlyInput input_;
    std::size_t file_size_;
    std::string error_;
    std::array<std::vector<double>, 3> coordinates_;
    std::array<std::vector<float>, column_count> columns_;
    PlyLists faces_, face_tex_coords_, strips_, edge_starts_, edge_ends_;
    Material material_;
    std::vector<FaceCorner> corners_;
};

} // namespace

Status read_ply(ModelContext& context, std::string_view bytes) {
    return PlyReader(context, bytes).read();
}

} // namespace glibview::geometry

/// See third_party/rply.cmake. RPly's `size` is always 1.
extern "C" std::size_t glibview_ply_read(void* to, std::size_t /*size*/, std::size_t count, FILE* from) {
    auto& input = *reinterpret_cast<glibview::geometry::PlyInput*>(from);
    const std::size_t of_header = input.header.copy(static_cast<char*>(to), count);
    input.header.erase(0, of_header);
    const std::size_t of_body = input.body.copy(static_cast<char*>(to) + of_header, count - of_header);
    input.body.remove_prefix(of_body);
    return of_header + of_body;
}
