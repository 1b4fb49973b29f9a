#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace glibview {

struct ObjStatement {
    /// A colour follows its position, on the same line.
    enum class Kind : std::uint8_t {
        position,
        color,
        tex_coord,
        normal,
        face,
        line,
        points,
        library,
        material
    };

    Kind kind = Kind::position;
    /// It takes one of the block's texts: a name, or else the line, whose numbers aren't as its kind needs.
    bool has_text = false;
    std::uint32_t line = 0;    ///< In its block, from 1.
    std::uint32_t corners = 0; ///< How many of the block's it takes. The first four kinds take one value.

    int numbers_needed() const { return kind == Kind::tex_coord ? 1 : 3; }
};

/// A face's corner as it is written: each counts from 1, or back from -1, and is 0 if left out.
struct ObjIndices {
    int position = 0;
    int tex_coord = 0;
    int normal = 0;
};

/// Whole lines of an OBJ file, and what they say. Parsing needs nothing from the lines before them.
struct ObjBlock {
    std::string text;

    std::vector<ObjStatement> statements;
    std::vector<glm::dvec3> values;
    std::vector<ObjIndices> corners;
    std::vector<std::string> texts;
    std::size_t line_count = 0;
};

/// Fills in the rest of `block` from its text. Colours, mtllib and usemtl count only with `materials`, and
/// groups and curves never.
void parse(ObjBlock& block, bool materials);

/// The text of one of the block's statements.
std::string text_of(const ObjBlock& block, const ObjStatement& statement);

} // namespace glibview
