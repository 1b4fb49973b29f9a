#pragma once

#include "glsl/lower/edits.hpp"

// What lowering has written is plain core GLSL, helpers and all. The steps towards ES read that again, so
// they know nothing of the legacy, and every added line has its types too.
namespace glibview::glsl {

/// The vertex and fragment stages must be there.
Program read_again(const PerStage<std::optional<RewrittenShader>>& stages);

/// Makes finished edits to `text`, which was read as `shader`. Its lines stay the user's.
void write_again(const Shader& shader, const Edits& edits, RewrittenShader& text);

/// One number of a value, with the code that reads or writes it: "lights[1].color[0]".
struct Scalar {
    std::string code;
    BaseType base = BaseType::float_;

    /// Code for its 32 bits as a uint, and the statement that sets it from those.
    std::string bits() const;
    std::string set_from(std::string_view bits) const;
};

/// In the order of memory, and no more than a driver could have room for.
std::vector<Scalar> scalars_of(const std::string& code, const Type& type);

/// "vec4 name[8]", with a structure's name as it is.
std::string plain_declarator(const Type& type, std::string_view name);

/// Writes `size` into the first `[]` of a variable's declaration, if it has one.
void give_size(const Shader& shader, const Variable& variable, int size, Edits& edits);

/// A block of inputs or outputs, other than gl_PerVertex.
bool is_varying_block(const Shader& shader, const Declaration& declaration);

/// Its members, as variables.
std::vector<Index> members_of(const Shader& shader, const Declaration& block);

/// Removes gl_PerVertex, and any other declaration of a built-in.
void remove_built_in_declarations(const Shader& shader, Edits& edits);

} // namespace glibview::glsl
