#include "load/warnings/warnings.hpp"

#include "glsl/semantics/shader.hpp"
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

/// The declaration of a local variable that takes a uniform's place, if there is one.
std::optional<Location> find_shadowing_local(const glsl::ShaderProgram& shaders, std::string_view uniform) {
    for (const auto& shader : shaders.shaders.items) {
        for (const glsl::Variable& local :
             shader ? std::span(shader->variables) : std::span<const glsl::Variable>()) {
            if (local.name == uniform && local.storage == glsl::Storage::local &&
                local.shadowed_variable != glsl::none)
                return shader->where(local.token);
        }
    }
    return std::nullopt;
}

} // namespace

void warn_about_unused_controls(const LoadedScene& loaded, std::size_t program, Diagnostics& diagnostics) {
    const UniformIndex declared(loaded.shaders[program].get());
    const scene::SceneProgram& command = loaded.scene.programs[program];
    for (const scene::Parameter& parameter : command.parameters) {
        const glsl::Uniform* uniform = declared.find(parameter.name);
        if (uniform == nullptr || uniform->used || lost_effect(parameter).empty())
            continue;
        Diagnostic warning{fmt::format("'{}' is declared at {} but never read in Program {}, so {}",
                                       parameter.name, file_and_line(uniform->where), command.name,
                                       lost_effect(parameter)),
                           parameter.where,
                           "dead-control"_code,
                           Severity::warning,
                           {{uniform->where, "the uniform is declared here"}}};
        if (const auto local = find_shadowing_local(*loaded.shaders[program], parameter.name)) {
            warning.message += fmt::format("; {} declares a second '{}', which hides it",
                                           file_and_line(*local), parameter.name);
            warning.related.push_back({*local, "the second one is declared here"});
        }
        diagnostics.add(std::move(warning));
    }
}

} // namespace glibview::load
