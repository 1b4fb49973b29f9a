#pragma once

#include "glsl/lower/edits.hpp"

// Lowering produces plain core GLSL. The passes for OpenGL ES parse that text again, so they need not know
// about legacy features, and the code that lowering added has types too.
namespace glibview::glsl {

/// Parses and links lowered text. `stages` must have a vertex and a fragment stage.
ShaderProgram reparse_lowered(const scene::PerStage<std::optional<RewrittenShader>>& stages);

/// Applies finished edits to `text`, which was parsed as `shader`. Each line still maps to the user's line.
void apply_edits(const Shader& shader, const TokenEdits& edits, RewrittenShader& text);

/// One number of a value, with the code that reads or writes it: "lights[1].color[0]".
struct Scalar {
    std::string code;
    BaseType base = BaseType::float_;

    /// Code for its 32 bits as a uint, and the statement that sets it from those.
    std::string bits() const;
    std::string set_from(std::string_view bits) const;
};

/// Lists a value's scalars in memory order. The list stops at more than any driver has room for.
std::vector<Scalar> scalars_of(const std::string& code, const Type& type);

/// "vec4 name[8]", with a structure's name as it is.
std::string plain_declarator(const Type& type, std::string_view name);

/// Writes `size` into the first `[]` of a variable's declaration, if it has one.
void set_array_size(const Shader& shader, const Variable& variable, int size, TokenEdits& edits);

/// True for a block of inputs or outputs, other than gl_PerVertex.
bool is_varying_block(const Shader& shader, const Declaration& declaration);

/// The variables that are a block's members.
std::vector<Index> members_of(const Shader& shader, const Declaration& block);

/// Turns a block's members into globals. If the block has an instance name, the instance becomes a structure,
/// or an array of `array_size` of them.
void demote_block_to_globals(const Shader& shader, const Declaration& block, int array_size,
                             TokenEdits& edits);

/// Removes gl_PerVertex, and any other declaration of a built-in.
void remove_built_in_declarations(const Shader& shader, TokenEdits& edits);

} // namespace glibview::glsl
