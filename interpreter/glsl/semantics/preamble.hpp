#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

// Preambles. Shadertoy, three.js and ISF players add declarations, macros and sometimes main() to what an
// author writes.
namespace glibview::glsl {

/// The code that a shader expects its environment to add.
struct Preamble {
    ShaderEnvironment environment = ShaderEnvironment::glman;
    std::vector<std::string> macros; ///< Each macro is the text after "#define".
    /// Declarations of the names that the shader uses and doesn't declare.
    std::vector<AddedCode> declarations;
    std::optional<AddedCode> main;
};

/// Adds the environment's macros, if the shader needs any, and returns whether it must be parsed again with
/// them. `known` is the environment that the other stages, or the file's header, have shown.
bool add_preamble_macros(const Shader& shader, const ProgramSource& source, ShaderEnvironment known,
                         PreprocessorOptions& options);

/// `shader` must have been read with the environment's macros.
Preamble missing_preamble(const Shader& shader, const ProgramSource& source, ShaderEnvironment known,
                          const ToolInputs& inputs);

/// Inserts the declarations and main(), but not the macros.
void add_preamble(Preprocessed& shader, const Preamble& code);

/// Every name that a shader of this stage may use without declaring it.
std::vector<std::string> preamble_names(ShaderEnvironment environment, scene::Stage stage);

/// Whether the shader uses a name such as aVertex or uModelViewMatrix without declaring it.
bool needs_gstap(const Shader& shader);

bool has_undeclared_names(const Shader& shader);

/// The n of iChannel0 to iChannel9. Shadertoy has four, and its extension for VS Code has ten.
std::optional<int> shadertoy_channel(std::string_view name);

} // namespace glibview::glsl
