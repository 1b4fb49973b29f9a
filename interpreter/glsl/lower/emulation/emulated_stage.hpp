#pragma once

#include "glsl/lower/emulation/records.hpp"

namespace glibview::glsl::emulation {

/// A stage that is being turned into a vertex shader.
struct EmulatedStage {
    const Shader& shader;
    int vertices_in = 0; ///< The vertices of the input primitive or patch.
    /// The vertices of the output patch, or the most that a geometry shader emits.
    int vertices_out = 0;
    bool has_loops = false;
    bool writes_debug_output = false; ///< True if the stage defines `debug_output_function`.
    TokenEdits& edits;
};

/// The new name of the user's main().
constexpr std::string_view stage_main = "glvg_main";

/// Turns the stage's inputs, outputs and built-ins into ordinary globals.
void demote_interface_to_globals(const EmulatedStage& context);

/// Each of these adds the code that its stage needs, and returns the statements that run the stage once its
/// inputs are loaded.
std::string run_control(const EmulatedStage& context);
std::string run_geometry(const EmulatedStage& context);

/// The passthrough vertex shader, which hands records to `fragment`.
std::string passthrough_shader_text(const Shader& fragment, const RecordLayout& records);

} // namespace glibview::glsl::emulation
