#pragma once

#include "glsl/lint/errors/explain_error.hpp"

namespace glibview::glsl {

/// A mistake for which a driver would refuse the shader, even after lowering.
struct CompileError {
    Code code;
    Index token = none; ///< A token of the statement that the driver would refuse.
    ErrorExplanation explanation;
    /// False if the mistake may only follow from a syntax error, or if an extension may make the code legal.
    /// Such an error is shown only after a driver has refused its line.
    bool is_certain = true;

    Diagnostic diagnostic(const Shader& shader) const;
};

/// The errors of a shader: those of syntax, then unknown names, declarations, types and control flow. An
/// unknown name is listed once, and so is a statement with wrong types. The list may be cut short.
std::vector<CompileError> find_compile_errors(const ShaderProgram& program, const Shader& shader);

} // namespace glibview::glsl
