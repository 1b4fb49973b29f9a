#include "geometry/obj.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "geometry/obj_mesh.hpp"
#include "geometry/obj_stream.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace glibview {
namespace {

/// A place in an OBJ file, which is too large to keep: its source has only this line, after blank ones.
Location obj_location(const Path& path, std::size_t line, std::string_view text) {
    constexpr std::size_t longest_excerpt = 200;
    if (line > limits::text_file_bytes)
        return {make_source(path, "")};
    const Source source =
        make_source(path, std::string(line - 1, '\n').append(text.substr(0, longest_excerpt)));
    return line_location(source, static_cast<int>(line));
}

std::string why_not_numbers(std::string_view line, int needed) {
    const std::vector<std::string_view> words = split(line, " \t");
    for (const std::string_view word : std::span(words).subspan(1)) {
        if (word.find(',') != std::string_view::npos)
            return fmt::format(
                "'{:.40}' has a comma; an OBJ file needs decimal points, and spaces between numbers", word);
        if (const auto number = parse_number(word);
            !number || std::abs(*number) > std::numeric_limits<float>::max())
            return fmt::format("'{:.40}' is not a finite number", word);
    }
    return fmt::format("'{}' needs {}", words[0], counted(static_cast<std::size_t>(needed), "number"));
}

/// Checks an OBJ file's statements in order and makes a mesh of them, up to the first fault.
class ObjReader {
public:
    ObjReader(const Path& path, shape::ObjForm form, Diagnostics& diagnostics)
        : path_(path), mesh_(lists_, form), diagnostics_(diagnostics) {}

    void read(ObjStream& stream) {
        while (!fault_ && (block_ = stream.next()) != nullptr) {
            add_block();
            lines_before_ += block_->line_count;
        }
    }

    const std::optional<Diagnostic>& fault() const { return fault_; }
    Mesh finish() { return mesh_.finish(); }

private:
    void add_block() {
        auto value = block_->values.begin();
        std::span<const ObjIndices> corners = block_->corners;
        for (const ObjStatement& statement : block_->statements) {
            statement_ = &statement;
            if (statement.malformed)
                fail(why_not_numbers(text_of(*block_, statement), statement.numbers_needed()));
            switch (statement.kind) {
            case ObjStatement::Kind::position: lists_.positions.push_back(*value++); break;
            case ObjStatement::Kind::tex_coord: lists_.tex_coords.emplace_back(*value++); break;
            case ObjStatement::Kind::normal: lists_.normals.push_back(*value++); break;
            case ObjStatement::Kind::face: add_face(corners.first(statement.corners)); break;
            }
            if (fault_)
                return;
            corners = corners.subspan(statement.corners);
        }
    }

    Location here() const {
        return obj_location(path_, lines_before_ + statement_->line, text_of(*block_, *statement_));
    }

    void fail(std::string message) {
        if (!fault_)
            fault_ = Diagnostic{.where = here(), .message = std::move(message)};
    }

    /// For what glman passes over too.
    void warn_once(std::string_view keyword, std::string_view message) {
        if (warned_of_.insert(keyword).second)
            diagnostics_.warning("bad-model"_code, here(), fmt::format(fmt::runtime(message), keyword));
    }

    std::uint32_t place_of(int index, std::size_t count, std::string_view keyword) {
        const std::int64_t place =
            index < 0 ? static_cast<std::int64_t>(count) + index : std::int64_t{index} - 1;
        if (place >= 0 && place < static_cast<std::int64_t>(count))
            return static_cast<std::uint32_t>(place);
        if (index != 0)
            report_missing(index, count, keyword);
        return ObjCorner::none;
    }

    void report_missing(int index, std::size_t count, std::string_view keyword) {
        if (count == 0 && keyword != "v")
            warn_once(keyword, "faces refer to '{}' lines, but there are none");
        else
            fail(fmt::format("this face uses '{}' number {}, but the file has {} before it", keyword, index,
                             count));
    }

    void add_face(std::span<const ObjIndices> indices) {
        if (indices.size() < 3) {
            warn_once("f", "'{}' lines with fewer than 3 vertices are skipped");
            return;
        }
        if (indices.size() > limits::face_vertices)
            fail(fmt::format("this face has {} vertices; the limit is {}", indices.size(),
                             limits::face_vertices));
        corners_.resize(indices.size());
        auto corner = corners_.begin();
        for (const ObjIndices& index : indices) {
            if (index.position == 0)
                fail("a face's vertices are whole numbers that count from 1");
            if (fault_)
                return;
            *corner++ = {place_of(index.position, lists_.positions.size(), "v"),
                         place_of(index.tex_coord, lists_.tex_coords.size(), "vt"),
                         place_of(index.normal, lists_.normals.size(), "vn")};
        }
        if (fault_)
            return;
        mesh_.add_face(corners_);
        // A closed surface uses each vertex about six times.
        if (std::max(mesh_.vertex_count(), mesh_.index_count() / 6) > limits::scene_vertices)
            fail(fmt::format("this model is past the limit of {} vertices", limits::scene_vertices));
    }

    const Path& path_;
    ObjLists lists_;
    ObjMesh mesh_;
    Diagnostics& diagnostics_;
    std::set<std::string_view> warned_of_;
    std::vector<ObjCorner> corners_;
    const ObjBlock* block_ = nullptr;
    const ObjStatement* statement_ = nullptr;
    std::size_t lines_before_ = 0; ///< The block.
    std::optional<Diagnostic> fault_;
};

std::string why_no_faces(const Files& files, const Path& path) {
    const std::string name = to_utf8(path);
    std::string start(64, ' ');
    if (const auto file = files.open(path))
        file->stream->read(start.data(), static_cast<std::streamsize>(start.size()));
    if (start.find('\0') != std::string::npos)
        return fmt::format("'{}' is binary or UTF-16, not a Wavefront OBJ file in plain text", name);
    return fmt::format("'{}' has no faces ('f' lines)", name);
}

} // namespace

std::optional<Mesh> read_obj(const Files& files, const Path& path, shape::ObjForm form,
                             const Location& named_at, Diagnostics& diagnostics, Progress& progress) {
    const auto fail = [&](const Location& where, std::string message) {
        diagnostics.error("bad-model"_code, where, std::move(message));
        return std::nullopt;
    };
    const std::string name = to_utf8(path);
    const auto file = open_file(files, path, limits::obj_file_bytes);
    if (!file)
        return fail(named_at, file.error());

    ObjStream stream(*file->stream, file->size, progress);
    ObjReader reader(path, form, diagnostics);
    reader.read(stream);
    progress.fraction = 1;
    if (progress.cancelled)
        return fail(named_at, fmt::format("reading '{}' was cancelled", name));
    if (file->stream->bad())
        return fail(named_at, fmt::format("cannot read '{}' to its end", name));
    if (const auto& fault = reader.fault())
        return fail(fault->where, fault->message);
    Mesh mesh = reader.finish();
    if (mesh.vertex_count() == 0)
        return fail(named_at, why_no_faces(files, path));
    return mesh;
}

} // namespace glibview
