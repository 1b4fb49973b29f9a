#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace glibview {

struct ObjStatement {
    enum class Kind : std::uint8_t { position, tex_coord, normal, face };

    Kind kind = Kind::position;
    bool malformed = false;    ///< It lacks the finite numbers that its kind needs. Never so for a face.
    std::uint32_t line = 0;    ///< In its block, from 1.
    std::uint32_t corners = 0; ///< A face takes this many of the block's corners; any other takes one value.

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
    std::vector<glm::vec3> values;
    std::vector<ObjIndices> corners;
    std::size_t line_count = 0;
};

/// Fills in the rest of `block` from its text. Lines other than v, vt, vn and f are passed over.
void parse(ObjBlock& block);

/// The text of one of the block's statements.
std::string text_of(const ObjBlock& block, const ObjStatement& statement);

} // namespace glibview
