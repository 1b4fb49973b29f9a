#pragma once

#include "glsl/lower/edits.hpp"

namespace glibview::glsl {

/// A value, or a member or element of one.
struct Part {
    std::string name; ///< The name as the user would write it.
    std::string code; ///< The expression that reads the part in the rewritten text.
    Type type;
};

/// The scalars, vectors and matrices that make up `whole`: only the first 16, of a large one.
std::vector<Part> numeric_parts(const Part& whole);

struct Mention {
    Part part;
    Index variable = none;
    Index token = none;
};

/// The built-in inputs and uniforms that main() reads, each with its first mention. Of an array or a
/// structure it lists what is read, such as gl_TexCoord[0] or gl_LightSource[0].position; and of gl_in,
/// each position.
std::vector<Mention> built_ins_read(const Shader& shader, int input_vertices, const Edits& edits);

/// The numeric parts of the outputs that a geometry stage gives a value.
std::vector<Mention> outputs_written(const Shader& shader, const Edits& edits);

} // namespace glibview::glsl
