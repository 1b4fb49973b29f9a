#pragma once

#include "glsl/lower/edits.hpp"

namespace glibview::glsl {

/// A value, or a member or element of one.
struct ValuePart {
    std::string name; ///< The name as the user would write it.
    std::string code; ///< The expression that reads the part in the rewritten text.
    Type type;
};

/// The scalars, vectors and matrices that make up `whole`: only the first 16, of a large one.
std::vector<ValuePart> numeric_parts(const ValuePart& whole);

struct PartReference {
    ValuePart part;
    Index variable = none;
    Index token = none;
};

/// The built-in inputs and uniforms that main() reads, each with its first mention. Of an array or a
/// structure it lists what is read, such as gl_TexCoord[0] or gl_LightSource[0].position; and of gl_in,
/// each position.
std::vector<PartReference> built_ins_read(const Shader& shader, int input_vertices, const TokenEdits& edits);

/// The numeric parts of the outputs that a geometry stage gives a value.
std::vector<PartReference> outputs_written(const Shader& shader, const TokenEdits& edits);

} // namespace glibview::glsl
