#pragma once

#include "glsl/lower/emulation/records.hpp"

namespace glibview::glsl::emulation {

/// One stage on its way to being a vertex shader.
struct Job {
    const Shader& shader;
    int vertices_in = 0;  ///< Of the primitive or the patch that it takes.
    int vertices_out = 0; ///< Of a patch; or the most that a geometry shader emits.
    bool has_loops = false;
    bool tells = false; ///< It has a `told_function`.
    Edits& edits;
};

/// What the user's main() is called.
constexpr std::string_view stage_main = "glvg_main";

/// Turns the stage's inputs, outputs and built-ins into ordinary globals.
void make_ports_private(const Job& job);

/// These add what the stage needs, and return the statements that run it once its inputs are loaded.
std::string run_control(const Job& job);
std::string run_geometry(const Job& job);

/// The vertex shader that hands records to `fragment`.
std::string relay_text(const Shader& fragment, const RecordLayout& records);

} // namespace glibview::glsl::emulation
