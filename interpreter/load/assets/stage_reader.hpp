#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/tools/shadertoy_export.hpp"
#include "load/load_context.hpp"

namespace glibview::load {

/// Separates a fragment shader's file from one of its passes,
/// as in "blur.frag#BUFFER_0" or "toy.json#Buffer A".
constexpr char pass_separator = '#';

/// Reads the shaders that a scene names. Use one for a whole load, so that each export is parsed once.
class StageFileReader {
public:
    explicit StageFileReader(LoadContext& context) : context_(context) {}

    /// Sets that stage of `source`. Returns false after it has reported an error.
    bool read(const scene::FileName& file, scene::Stage stage, glsl::ProgramSource& source);

private:
    bool take_tab(const Source& file, const std::string& tab, const Location& where,
                  glsl::ProgramSource& source);

    LoadContext& context_;
    std::map<Source, Result<glsl::ShadertoyExport>> exports_;
};

/// The shader that stands for OpenGL 1's fixed stage. Null for a stage that OpenGL 1 lacks.
Source opengl1_shader(scene::Stage stage, bool shows_maps);

} // namespace glibview::load
