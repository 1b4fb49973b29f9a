#pragma once

#include "base/progress.hpp"
#include "geometry/models/obj_lines.hpp"

#include <glm/glm.hpp>

#include <cstdint>
#include <functional>
#include <istream>
#include <vector>

namespace glibview::geometry {

/// One line of an OBJ file, as tinyobjloader has read it.
struct ObjStatement {
    /// A `color` comes right after the `position` whose line it shares.
    enum class Kind : std::uint8_t { position, tex_coord, normal, color, face, line, points, mtllib, usemtl };

    Kind kind = Kind::position;
    bool needs_checking = false;    ///< True if a number may be missing, or may have been misread.
    std::uint32_t line = 0;         ///< The line's number in its block, from 1.
    std::uint32_t corner_count = 0; ///< How many of the block's corners belong to this statement.
    std::string_view text;          ///< The whole line, without its comment.
    glm::dvec3 value{0};            ///< The numbers of a position, texture coordinate, normal or colour.

    int numbers_needed() const { return kind == Kind::tex_coord ? 1 : 3; }
};

/// A run of whole lines from an OBJ file. A block can be parsed without the blocks before it.
/// Blocks are aligned so that the threads that fill them share no cache line.
struct alignas(128) ObjBlock {
    static constexpr std::size_t usual_bytes = std::size_t{256} * 1024;

    std::string text;
    ObjLines lines{""}; ///< Holds the joined lines that statements point into, and the count of lines.
    std::vector<ObjStatement> statements;
    /// The v, vt and vn indices as they are written. Each counts from 1, or back from -1, and is 0 if absent.
    std::vector<glm::ivec3> corners;
};

/// Gives `consume` the file's blocks in order, while other threads parse the next few. Stops early if
/// `consume` returns false, or if the work is cancelled. Groups and curves are always left out. Colours,
/// mtllib and usemtl are left out unless `with_materials` is set.
void parse_obj(std::istream& file, std::size_t file_bytes, bool with_materials, Progress& progress,
               const std::function<bool(const ObjBlock&)>& consume);

} // namespace glibview::geometry
