#pragma once

#include "language/features.hpp"

// Declarations and signatures as text, which hover, completion, signature help and the outline share.
namespace glibview::language {

/// A variable as it is declared, with a short initialiser: "uniform float uSize = 2.".
std::string declaration_text(const glsl::Shader& shader, const glsl::Variable& variable);

/// The comment at the end of a declaration's line, or else the lines of comment just above it, without their
/// marks. `name` is the declared name, and `start` the declaration's first word.
std::string comment_on(const Analysis& analysis, const Location& start, const Location& name);
std::string comment_on(const Analysis& analysis, const glsl::Shader& shader,
                       const glsl::Declaration& declaration, glsl::Index name);

/// The tokens of a macro's #define, from the '#' on. They are empty if glibview defines the macro.
glsl::TokenSpan macro_line(const Analysis& analysis, const glsl::Shader& shader, std::string_view name);

/// Joins a name and its parameters as "float f(float x, float y)", or with no brackets as "Rotate degrees x y
/// z".
CallSignature make_signature(std::string_view head, std::span<const std::string> parameters,
                             std::string_view documentation, bool has_brackets = true);

/// `declaration` must be that of a function.
CallSignature function_signature(const Analysis& analysis, const glsl::Shader& shader,
                                 const glsl::Declaration& declaration);

/// A built-in function's overloads, under the name that the user wrote, which may be an old one. A texture
/// function's are those for `sampler`, if that is a sampler or an image.
std::vector<CallSignature> built_in_signatures(std::string_view name, const glsl::Type& sampler = {});

/// The signatures of a function of a .glib's expressions, which takes only floats.
std::vector<CallSignature> expression_signatures(std::string_view name);

std::vector<CallSignature> command_signatures(const glib::CommandSpec& command);

} // namespace glibview::language
