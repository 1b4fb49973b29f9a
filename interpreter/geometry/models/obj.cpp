#include "base/limits.hpp"
#include "base/text.hpp"
#include "geometry/models/model_formats.hpp"
#include "geometry/models/obj_materials.hpp"
#include "geometry/models/obj_parser.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace glibview::geometry {
namespace {

/// Checks an OBJ file's statements in order and gives them to the builder, up to the first error.
class ObjReader {
public:
    explicit ObjReader(ModelContext& context)
        : context_(context), lists_(context.builder.lists), materials_(context) {}

    Status read(const OpenFile& file) {
        const ModelRequest& request = context_.request;
        parse_obj(*file.stream, file.size, request.options.materials, request.progress,
                  [this](const ObjBlock& block) { return add_block(block); });
        if (file.stream->bad())
            return Failure{fmt::format("cannot read '{}' to its end", context_.name())};
        return error_ ? Status(*error_) : Status();
    }

private:
    using Kind = ObjStatement::Kind;

    /// Returns false after an error.
    bool add_block(const ObjBlock& block) {
        std::span<const glm::ivec3> corners = block.corners;
        for (const ObjStatement& statement : block.statements) {
            statement_ = &statement;
            if (statement.needs_checking && statement.kind <= Kind::normal)
                explain_decimals(statement.text);
            if (error_)
                return false;
            switch (statement.kind) {
            case Kind::position: lists_.positions.push_back(statement.value); break;
            case Kind::tex_coord: lists_.tex_coords.emplace_back(statement.value); break;
            case Kind::normal: lists_.normals.emplace_back(statement.value); break;
            case Kind::color: add_color(statement.value); break;
            case Kind::mtllib:
                materials_.read_libraries(arguments(), [this] { return current_location(); });
                break;
            case Kind::usemtl:
                materials_.use(std::string(arguments()), [this] { return current_location(); });
                break;
            default:
                if (!statement.needs_checking || explain_indices(arguments()))
                    add_primitive(corners.first(statement.corner_count));
                corners = corners.subspan(statement.corner_count);
            }
        }
        lines_before_block_ += block.lines.lines_read();
        return !error_;
    }

    /// The current line without its keyword.
    std::string_view arguments() const {
        const std::string_view line = trimmed(statement_->text);
        return trimmed(line.substr(std::min(line.find_first_of(" \t"), line.size())));
    }

    Location current_location() const {
        return context_.location_of_line(lines_before_block_ + statement_->line, statement_->text);
    }

    void fail(std::string message) {
        if (!error_)
            error_ = Failure{std::move(message), current_location()};
    }

    /// Warns once for each keyword, about a mistake that glman ignores too.
    void warn_once(std::string_view keyword, std::string_view message) {
        if (warned_of_.insert(keyword).second)
            context_.request.warnings.warning("bad-model"_code, current_location(),
                                              fmt::format(fmt::runtime(message), keyword));
    }

    void warn_of_number(std::string message) {
        constexpr int max_warnings =
            10; // An exporter that wrote one bad number has probably written thousands.
        if (++number_warnings_ <= max_warnings)
            context_.request.warnings.warning("bad-number"_code, current_location(), std::move(message));
    }

    void explain_decimals(std::string_view line) {
        const std::vector<std::string_view> words = split(line, " \t");
        for (const std::string_view word : std::span(words).subspan(1)) {
            const auto number = number_prefix(word);
            if (word.find(',') != std::string_view::npos)
                fail(fmt::format(
                    "'{:.40}' has a comma; an OBJ file needs decimal points, and spaces between numbers",
                    word));
            else if (!number || std::abs(number->value) > std::numeric_limits<float>::max() ||
                     word.find_first_not_of("0123456789.+-eE") != std::string_view::npos)
                fail(fmt::format("'{:.40}' is not a finite number", word));
            else if (number->length < word.size())
                warn_of_number(fmt::format("'{:.40}' is not a number, and only its start is read", word));
        }
        if (std::ssize(words) <= statement_->numbers_needed())
            fail(fmt::format("'{}' needs {}", words[0],
                             counted(static_cast<std::size_t>(statement_->numbers_needed()), "number")));
    }

    /// Returns whether the line can still be used.
    bool explain_indices(std::string_view indices) {
        for (const std::string_view word : split(indices, " \t/")) {
            const auto number = number_prefix(word);
            if (number && std::abs(number->value) > std::numeric_limits<int>::max()) {
                warn_of_number(
                    fmt::format("'{:.40}' is too large for an index, so this line is skipped", word));
                return false;
            }
            if (word.find_first_not_of("0123456789", word[0] == '-' || word[0] == '+' ? 1 : 0) !=
                std::string_view::npos)
                warn_of_number(
                    fmt::format("'{:.40}' is not a whole number, and only its start is read", word));
        }
        return true;
    }

    /// Some exporters write colours from 0 to 255.
    void add_color(glm::vec3 color) {
        has_byte_colors_ = has_byte_colors_ || std::max({color.r, color.g, color.b}) >= 2;
        lists_.colors.resize(lists_.positions.size());
        lists_.colors.back() = glm::vec4(has_byte_colors_ ? color / 255.F : color, 1);
    }

    std::string_view primitive_name() const {
        return statement_->kind == Kind::face ? "face" : statement_->kind == Kind::line ? "line" : "point";
    }

    std::uint32_t resolve_index(int index, std::size_t count, std::string_view keyword) {
        const std::int64_t place =
            index < 0 ? static_cast<std::int64_t>(count) + index : std::int64_t{index} - 1;
        if (place >= 0 && place < static_cast<std::int64_t>(count))
            return static_cast<std::uint32_t>(place);
        if (index != 0)
            report_missing(index, count, keyword);
        return FaceCorner::none;
    }

    void report_missing(int index, std::size_t count, std::string_view keyword) {
        if (count == 0 && keyword != "v")
            warn_once(keyword, "faces refer to '{}' lines, but there are none");
        else
            reject_statement(fmt::format("this {} uses '{}' number {}, but the file has {} before it",
                                         primitive_name(), keyword, index, count));
    }

    /// glman ignores lines and points, so a bad line or point must not stop the model from loading.
    void reject_statement(std::string message) {
        if (statement_->kind == Kind::face)
            fail(std::move(message));
        else if (!is_rejected_)
            warn_of_number(message + ", so it is skipped");
        is_rejected_ = true;
    }

    void add_primitive(std::span<const glm::ivec3> indices) {
        if (statement_->kind == Kind::face && indices.size() < 3) {
            warn_once("f", "'{}' lines with fewer than 3 vertices are skipped");
            return;
        }
        if (statement_->kind == Kind::face && indices.size() > limits::face_vertices)
            fail(fmt::format("this face has {} vertices; the limit is {}", indices.size(),
                             limits::face_vertices));
        is_rejected_ = false;
        corners_.resize(indices.size());
        auto corner = corners_.begin();
        for (const glm::ivec3& index : indices) {
            if (index[0] == 0)
                reject_statement(
                    fmt::format("a {}'s vertices are whole numbers that count from 1", primitive_name()));
            *corner++ = {resolve_index(index[0], lists_.positions.size(), "v"),
                         resolve_index(index[1], lists_.tex_coords.size(), "vt"),
                         resolve_index(index[2], lists_.normals.size(), "vn")};
            if (error_ || is_rejected_)
                return;
        }
        if (statement_->kind == Kind::face)
            context_.builder.add_face(corners_);
        else if (statement_->kind == Kind::line)
            context_.builder.add_line(corners_);
        else
            std::ranges::for_each(corners_,
                                  [&](const FaceCorner& point) { context_.builder.add_point(point); });
        if (!context_.builder.is_within_limit())
            fail(too_many_vertices().message);
    }

    ModelContext& context_;
    VertexLists& lists_;
    ObjMaterials materials_;
    std::set<std::string_view> warned_of_;
    int number_warnings_ = 0;
    bool has_byte_colors_ = false;
    bool is_rejected_ = false; ///< True if the current statement has a bad index.
    std::vector<FaceCorner> corners_;
    const ObjStatement* statement_ = nullptr;
    std::size_t lines_before_block_ = 0;
    std::optional<Failure> error_;
};

} // namespace

Status read_obj(ModelContext& context) {
    context.builder.has_indexed_positions = true;
    const auto file = open_file(context.request.files, context.request.path, limits::model_file_bytes);
    return file ? ObjReader(context).read(*file) : file.failure();
}

} // namespace glibview::geometry
