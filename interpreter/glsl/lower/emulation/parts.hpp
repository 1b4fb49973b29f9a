#pragma once

#include "glsl/lower/emulation/records.hpp"

namespace glibview::glsl::emulation {

/// A stage that is being turned into a vertex shader.
struct Job {
    const Shader& shader;
    int vertices_in = 0; ///< The vertices of the input primitive or patch.
    /// The vertices of the output patch, or the most that a geometry shader emits.
    int vertices_out = 0;
    bool has_loops = false;
    bool tells = false; ///< True if the stage defines `debug_output_function`.
    Edits& edits;
};

/// The new name of the user's main().
constexpr std::string_view stage_main = "glvg_main";

/// Turns the stage's inputs, outputs and built-ins into ordinary globals.
void make_ports_private(const Job& context);

/// Each of these adds the code that its stage needs, and returns the statements that run the stage once its
/// inputs are loaded.
std::string run_control(const Job& context);
std::string run_geometry(const Job& context);

/// The passthrough vertex shader, which hands records to `fragment`.
std::string relay_text(const Shader& fragment, const RecordLayout& records);

} // namespace glibview::glsl::emulation
