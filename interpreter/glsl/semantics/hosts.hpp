#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

// Shadertoy, three.js and ISF's hosts put code of their own round what an author writes.
namespace glibview::glsl {

/// Code that a shader counts on, and lacks.
struct HostCode {
    Host host = Host::glman;
    std::vector<std::string> macros;     ///< Each is what follows "#define".
    std::vector<AddedCode> declarations; ///< Only of names that the shader uses and doesn't declare.
    std::optional<AddedCode> main;
};

/// Adds the host's macros, if the shader needs any. Returns whether it must be read again with them.
/// `known` is the host that the other stages, or the file's header, have shown.
bool add_host_macros(const Shader& shader, const ProgramSource& source, Host known,
                     Surroundings& surroundings);

/// `shader` must have been read with the host's macros.
HostCode missing_host_code(const Shader& shader, const ProgramSource& source, Host known,
                           const ToolInputs& inputs);

/// Inserts the declarations and main(), but not the macros.
void add_host_code(Preprocessed& shader, const HostCode& code);

/// All that a shader of that stage may use undeclared.
std::vector<std::string> host_names(Host host, Stage stage);

/// Whether it uses aVertex, uModelViewMatrix or their kin undeclared.
bool needs_gstap(const Shader& shader);

bool has_undeclared_names(const Shader& shader);

/// The n of iChannel0 to iChannel9. Shadertoy has four, and its extension for VS Code has ten.
std::optional<int> shadertoy_channel(std::string_view name);

} // namespace glibview::glsl
