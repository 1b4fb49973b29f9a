#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

// Shadertoy and three.js put declarations of their own round what an author writes.
namespace glibview::glsl {

/// Code that a shader counts on, and lacks.
struct HostCode {
    struct Piece {
        std::string text;
        Token place; ///< What calls for it. Messages about the piece point there.
    };

    Host host = Host::glman;
    std::vector<Piece> declarations; ///< Only of names that the shader uses and doesn't declare.
    std::optional<Piece> main;
};

/// `earlier` is the host of the stages before this one.
HostCode missing_host_code(const Shader& shader, const ProgramSource& source, Host earlier);

void add_host_code(Preprocessed& shader, const HostCode& code);

/// All that a shader of that stage may use undeclared.
std::vector<std::string> host_names(Host host, Stage stage);

/// Whether it uses aVertex, uModelViewMatrix or their kin undeclared.
bool needs_gstap(const Shader& shader);

/// The n of iChannel0 to iChannel3.
std::optional<int> shadertoy_channel(std::string_view name);

} // namespace glibview::glsl
