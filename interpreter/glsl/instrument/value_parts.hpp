#pragma once

#include "glsl/lower/edits.hpp"

namespace glibview::glsl {

/// A value, or a member or element of one.
struct ValuePart {
    std::string name; ///< The name as the user would write it.
    std::string code; ///< The expression that reads the part in the rewritten text.
    Type type;
};

/// The scalars, vectors and matrices that make up `whole`: only the first 64, of a large one.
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

/// The selections of a member or an element that lead from a variable to `access`, as far as the first
/// scalar, vector or matrix. For `rays[i].origin.y` they are `rays[i]` and `rays[i].origin`.
std::vector<const Expression*> selectors_of(const Shader& shader, const Expression& access);

/// What a selection adds to a name, as the user writes it and as the rewritten text does. An index that is
/// computed gives "[#]" and an empty string.
std::pair<std::string, std::string> selector_text(const Shader& shader, const Expression& selector);

/// The output of the stage before that feeds an input, or null. For gl_in, `member` chooses the output.
const Variable* output_that_feeds(const Shader& shader, const Variable& input,
                                  std::string_view member = "gl_Position");

} // namespace glibview::glsl
