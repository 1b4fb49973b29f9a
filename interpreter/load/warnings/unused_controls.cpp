#include "load/warnings/warnings.hpp"

#include "load/uniforms/uniform_index.hpp"

#include <fmt/format.h>

namespace glibview::load {
namespace {

/// What the user loses if this uniform is never read.
/// Empty for a plain value, which nobody expects to see move.
std::string_view lost_effect(const scene::Parameter& parameter) {
    if (!parameter.keys.empty())
        return "its Keytimes do nothing";
    switch (parameter.form) {
    case scene::ValueForm::slider: return "this slider does nothing";
    case scene::ValueForm::checkbox: return "this checkbox does nothing";
    case scene::ValueForm::color: return "this color does nothing";
    default: return "";
    }
}

} // namespace

void warn_about_unused_controls(const LoadedScene& loaded, std::size_t program, Diagnostics& diagnostics) {
    const UniformIndex declared(loaded.shaders[program].get());
    const scene::SceneProgram& command = loaded.scene.programs[program];
    for (const scene::Parameter& parameter : command.parameters) {
        const glsl::Uniform* uniform = declared.find(parameter.name);
        if (uniform == nullptr || uniform->used || lost_effect(parameter).empty())
            continue;
        diagnostics.add(
            {fmt::format("'{}' is declared at {} but never read in Program {}, so {}", parameter.name,
                         file_and_line(uniform->where), command.name, lost_effect(parameter)),
             parameter.where,
             "dead-control"_code,
             Severity::warning,
             {{uniform->where, "the uniform is declared here"}}});
    }
}

} // namespace glibview::load
