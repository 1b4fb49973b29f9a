#include "geometry/obj.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "geometry/obj_lines.hpp"
#include "geometry/obj_mesh.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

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

/// tinyobjloader reads anything that is not a number as 0. This counts the numbers after a line's keyword, or
/// gives -1 if anything else is there.
int count_numbers(std::string_view line) {
    int words = 0;
    int numbers = 0;
    bool in_word = false;
    for (const char c : line) {
        const bool blank = c == ' ' || c == '\t';
        words += !blank && !in_word ? 1 : 0;
        in_word = !blank;
        if (c >= '0' && c <= '9')
            numbers += numbers == words - 2 ? 1 : 0;
        else if (words > 1 && !blank && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E')
            return -1;
    }
    return numbers == words - 1 ? numbers : -1;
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

/// Receives tinyobjloader's callbacks, checks them, and stops at the first fault.
class ObjReader {
public:
    ObjReader(const Path& path, ObjLines& lines, shape::ObjForm form, Diagnostics& diagnostics)
        : path_(path), lines_(lines), mesh_(lists_, form), diagnostics_(diagnostics) {}

    Result<Mesh> read() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, float x, float y, float z, float /*w*/) {
            of(self).add(of(self).lists_.positions, {x, y, z}, 3);
        };
        callbacks.normal_cb = [](void* self, float x, float y, float z) {
            of(self).add(of(self).lists_.normals, {x, y, z}, 3);
        };
        callbacks.texcoord_cb = [](void* self, float s, float t, float p) {
            of(self).add(of(self).lists_.tex_coords, {s, t, p}, 1);
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            of(self).add_face({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream(&lines_);
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        if (fault_)
            return *fault_;
        return mesh_.finish();
    }

private:
    static ObjReader& of(void* self) { return *static_cast<ObjReader*>(self); }

    void fail(std::string message) {
        if (!fault_)
            fault_ = Failure{std::move(message)};
        lines_.stop();
    }

    /// For what glman passes over too.
    void warn_once(std::string_view keyword, std::string_view message) {
        if (warned_of_.insert(keyword).second)
            diagnostics_.warning(obj_location(path_, lines_.number(), lines_.text()),
                                 fmt::format(fmt::runtime(message), keyword));
    }

    template <class Vector>
    void add(std::vector<Vector>& list, glm::vec3 value, int needed) {
        const bool finite = std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z);
        if (!finite || count_numbers(lines_.text()) < needed)
            fail(why_not_numbers(lines_.text(), needed));
        list.emplace_back(value);
    }

    /// An OBJ file counts from 1, or back from -1; 0 is an index left out.
    std::uint32_t place_of(int index, std::size_t count, std::string_view keyword) {
        const std::int64_t place =
            index < 0 ? static_cast<std::int64_t>(count) + index : std::int64_t{index} - 1;
        if (place >= 0 && place < static_cast<std::int64_t>(count))
            return static_cast<std::uint32_t>(place);
        if (index != 0 && count == 0 && keyword != "v")
            warn_once(keyword, "faces refer to '{}' lines, but there are none");
        else if (index != 0)
            fail(fmt::format("this face uses '{}' number {}, but the file has {} before it", keyword, index,
                             count));
        return ObjCorner::none;
    }

    void add_face(std::span<const tinyobj::index_t> indices) {
        if (indices.size() < 3) {
            warn_once("f", "'{}' lines with fewer than 3 vertices are skipped");
            return;
        }
        if (indices.size() > limits::face_vertices)
            fail(fmt::format("this face has {} vertices; the limit is {}", indices.size(),
                             limits::face_vertices));
        corners_.clear();
        for (const tinyobj::index_t& index : indices) {
            if (index.vertex_index == 0)
                fail("a face's vertices are whole numbers that count from 1");
            if (fault_)
                return;
            corners_.push_back({place_of(index.vertex_index, lists_.positions.size(), "v"),
                                place_of(index.texcoord_index, lists_.tex_coords.size(), "vt"),
                                place_of(index.normal_index, lists_.normals.size(), "vn")});
        }
        if (fault_)
            return;
        mesh_.add_face(corners_);
        // A closed surface uses each vertex about six times.
        if (std::max(mesh_.so_far().vertex_count(), mesh_.so_far().indices.size() / 6) >
            limits::scene_vertices)
            fail(fmt::format("this model is past the limit of {} vertices", limits::scene_vertices));
    }

    const Path& path_;
    ObjLines& lines_;
    ObjLists lists_;
    ObjMesh mesh_;
    Diagnostics& diagnostics_;
    std::set<std::string_view> warned_of_;
    std::vector<ObjCorner> corners_;
    std::optional<Failure> fault_;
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
        diagnostics.error(where, std::move(message));
        return std::nullopt;
    };
    const std::string name = to_utf8(path);
    const auto file = open_file(files, path, limits::obj_file_bytes);
    if (!file)
        return fail(named_at, file.error());

    ObjLines lines(*file->stream, file->size, progress);
    Result<Mesh> mesh = ObjReader(path, lines, form, diagnostics).read();
    progress.fraction = 1;
    if (progress.cancelled)
        return fail(named_at, fmt::format("reading '{}' was cancelled", name));
    if (file->stream->bad())
        return fail(named_at, fmt::format("cannot read '{}' to its end", name));
    if (!mesh)
        return fail(obj_location(path, lines.number(), lines.text()), mesh.error());
    if (mesh->vertex_count() == 0)
        return fail(named_at, why_no_faces(files, path));
    return std::move(*mesh);
}

} // namespace glibview
