#include "language/features/uniform_values.hpp"

#include "base/text.hpp"
#include "language/descriptions/descriptions.hpp"
#include "load/uniforms/auto_uniforms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::language {
namespace {

/// Whether a scene's name, such as "lights[1].color", is that of the uniform or of a part of it.
bool names_part_of(std::string_view name, std::string_view uniform) {
    return name.substr(0, name.find_first_of(".[")) == uniform;
}

std::string describe_unit(const scene::Scene& scene, const scene::Parameter& sampler) {
    const auto unit = static_cast<int>(std::clamp(sampler.value.front(), -1., double{limits::texture_unit}));
    const auto texture = std::ranges::find(scene.textures, unit, &scene::Texture::unit);
    std::string text = fmt::format("reads texture unit {}", sampler.value.front());
    if (texture != scene.textures.end())
        text += texture->files.empty() ? fmt::format(", which line {} makes", texture->where.line())
                                       : fmt::format(", which holds {}", texture->files[0].name);
    return text;
}

std::string describe_unset(const Analysis& analysis, std::size_t program, const glsl::Variable& uniform) {
    const scene::Scene& scene = analysis.loaded().scene;
    if (const scene::Parameter* variable = scene.programs[0].find(uniform.name);
        variable && analysis.has_scene())
        return fmt::format("It gets the Variable at {}, which {}.", file_and_line(variable->where),
                           describe_value(*variable));
    if (is_supplied_by_name(analysis, program, uniform)) {
        const std::string built_in = glsl::built_in_aliased_by(uniform.name);
        return std::string(
            trimmed(fmt::format("glibview sets it, because of its name. {}{}",
                                describe_supplied_uniform(uniform.name), describe_variable(built_in))));
    }
    if (!analysis.has_scene())
        return "No scene uses this shader, so nothing gives it a value.";
    const bool has_own = uniform.initialiser != glsl::none || uniform.type.base == glsl::BaseType::opaque;
    return fmt::format("Program {} gives it no value{}.", scene.programs[program].label(),
                       has_own ? "" : ", so it is 0");
}

} // namespace

std::vector<std::size_t> programs_with(const Analysis& analysis, const glsl::Shader& shader) {
    const auto& all = analysis.loaded().shaders;
    std::vector<std::size_t> programs;
    for (std::size_t i = 1; i < all.size(); ++i) {
        if (all[i] && all[i]->source.stages[shader.stage] == shader.files[0])
            programs.push_back(i);
    }
    return programs;
}

bool is_supplied_by_name(const Analysis& analysis, std::size_t program, const glsl::Variable& uniform) {
    const load::LoadedScene& loaded = analysis.loaded();
    const glsl::ShaderProgram& shaders = *loaded.shaders[program];
    if (is_matrix(uniform.type) && !glsl::built_in_aliased_by(uniform.name).empty())
        return true;
    const auto listed = std::ranges::find(shaders.uniforms, uniform.name, &glsl::Uniform::name);
    return listed != shaders.uniforms.end() && loaded.scene.programs[program].find(uniform.name) == nullptr &&
           (load::find_reserved_uniform(uniform.name) ||
            load::find_auto_uniform(loaded.scene, shaders, *listed));
}

std::string describe_value(const scene::Parameter& parameter) {
    if (!parameter.keys.empty())
        return fmt::format("follows {} of Keytimes, from {} to {} seconds",
                           counted(parameter.keys.size(), "key"), parameter.keys.front().seconds,
                           parameter.keys.back().seconds);
    if (parameter.is_computed())
        return fmt::format("is {}", on_one_line(parameter.value_where));
    switch (parameter.form) {
    case scene::ValueForm::slider:
        return fmt::format("is {:g}, on a slider from {:g} to {:g}", parameter.value.front(), parameter.min,
                           parameter.max);
    case scene::ValueForm::checkbox: return fmt::format("is {}, on a checkbox", parameter.value.front() != 0);
    case scene::ValueForm::color:
        return fmt::format("is the colour ({:g}), on a colour picker", fmt::join(parameter.value, ", "));
    case scene::ValueForm::list: return fmt::format("is ({:g})", fmt::join(parameter.value, ", "));
    default: return fmt::format("is {:g}", parameter.value.front());
    }
}

std::vector<std::string> describe_uniform_values(const Analysis& analysis, const Symbol& uniform) {
    constexpr std::size_t most_sentences = 12;
    const scene::Scene& scene = analysis.loaded().scene;
    std::vector<std::string> sentences;
    for (const std::size_t index : programs_with(analysis, *uniform.shader)) {
        const scene::SceneProgram& program = scene.programs[index];
        const std::size_t earlier = sentences.size();
        for (const scene::Parameter& parameter : program.parameters) {
            if (!names_part_of(parameter.name, uniform.name))
                continue;
            if (!analysis.has_scene()) {
                sentences.emplace_back("No scene uses this shader, so glibview guesses the value.");
                continue;
            }
            const bool is_unit = sampler_of(uniform.type) && parameter.form == scene::ValueForm::number;
            sentences.push_back(fmt::format(
                "In Program {} ({}), {} {}.", program.label(), file_and_line(parameter.where), parameter.name,
                is_unit ? describe_unit(scene, parameter) : describe_value(parameter)));
        }
        if (sentences.size() == earlier)
            sentences.push_back(describe_unset(analysis, index, *uniform.variable));
    }
    sentences.resize(std::min(sentences.size(), most_sentences));
    return sentences;
}

std::string on_one_line(const Location& where) {
    std::vector<std::string_view> words = split(where.text(), " \t\r\n");
    std::erase(words, "\\");
    return fmt::to_string(fmt::join(words, " "));
}

} // namespace glibview::language
