#include "load/cpp_scene/write_programs.hpp"

#include "base/text.hpp"
#include "glsl/syntax/tokenizer.hpp"
#include "load/cpp_scene/make_cpp_scene.hpp"
#include "load/sceneless/scene_draft.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/convert_value.hpp"
#include "load/uniforms/samplers.hpp"
#include "load/uniforms/uniform_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::load {
namespace {

bool is_read(const cpp::UniformValue& value) {
    return !value.components.empty() && std::ranges::all_of(value.components, &cpp::Number::is_known);
}

/// Whether a name from the program's text is safe to write as one word of a Program command.
bool is_uniform_name(std::string_view name) {
    return !name.empty() && glsl::scan_token(name).first >= glsl::tok::identifier &&
           std::ranges::all_of(
               name, [](char c) { return glsl::is_word_character(c) || c == '[' || c == ']' || c == '.'; });
}

/// The uniforms that the shaders read, and that the program has not set.
std::vector<std::string> unset_uniforms(const glsl::ShaderProgram& shaders, const cpp::ShaderInputs& inputs) {
    const UniformIndex declared(&shaders);
    std::set<const glsl::Uniform*> set;
    for (const cpp::UniformValue& value : inputs.uniforms)
        set.insert(declared.find(value.name));
    std::vector<std::string> names;
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        if (uniform.used && !set.contains(&uniform))
            names.push_back(uniform.name);
    }
    return names;
}

} // namespace

ProgramWriter::ProgramWriter(LoadContext& context, const cpp::Program& program, SceneWriter& writer,
                             Source opened)
    : context_(context), program_(program), writer_(writer), opened_(std::move(opened)) {
    guessing_scene_.guesses_names = true;
    for (const cpp::Draw& draw : program.draws) {
        for (const auto& [slot, texture] : draw.inputs->textures)
            textures_.reserve(slot.first);
    }
}

ProgramWriter::Analysed& ProgramWriter::analysed(std::size_t program) {
    const auto [entry, is_new] = analysed_.try_emplace(program);
    Analysed& result = entry->second;
    if (!is_new)
        return result;
    result.files = stage_files_of(context_, program_.shader_programs[program]);
    scene::PerStage<std::string> names;
    for (const scene::Stage stage : scene::all_stages)
        names[stage] = result.files[stage] ? result.files[stage]->name : "";
    result.shaders = read_shaders(context_, scene_of(plain_draft(names), opened_));
    if (result.shaders) {
        textures_.reserve_bindings(*result.shaders);
        guesses_names_ = guesses_names_ || has_guessed_names(guessing_scene_, *result.shaders);
    }
    return result;
}

/// Each constant gets a control, since trying other values is what the viewer is for.
ProgramWriter::Assignment ProgramWriter::read_value(const cpp::UniformValue& value, const glsl::Type& type,
                                                    bool has_control) {
    std::vector<cpp::Number> components = value.components;
    if (is_vector(type) && (components.size() > 2 || type.rows == 2) && components.size() > 1)
        components.resize(static_cast<std::size_t>(type.rows), cpp::Number::real(1));
    scene::Value numbers;
    std::vector<std::string> arguments;
    std::ranges::transform(components, std::back_inserter(numbers), &cpp::Number::value);

    Assignment assignment{.uniform = value.name, .where = value.where};
    const cpp::KeyedCurve* curve =
        components.size() == 1 && components[0].formula ? components[0].formula->curve.get() : nullptr;
    if (curve != nullptr && type.base != glsl::BaseType::boolean && has_control) {
        const auto [low, high] = range_of(*curve);
        const std::string slider =
            fmt::format("<{} {} {}>", number_text(low), number_text(numbers[0]), number_text(high));
        assignment.value = low < high ? slider : control_for(value.name, type, numbers).value_or(slider);
        assignment.keytimes = writer_.keytimes_command(value.name, *curve);
        return assignment;
    }
    if (has_control && std::ranges::all_of(components, &cpp::Number::is_constant)) {
        if (auto control = control_for(value.name, type, convert_to_type(numbers, type).value_or(numbers))) {
            assignment.value = std::move(*control);
            return assignment;
        }
    }
    arguments.reserve(components.size());
    for (const cpp::Number& component : components)
        arguments.push_back(writer_.argument(component));
    assignment.value = arguments.size() == 1 ? arguments[0] : fmt::format("[{}]", fmt::join(arguments, " "));
    return assignment;
}

/// The files of a texture, as its command's arguments. Returns nothing if one is missing.
std::optional<std::string> ProgramWriter::texture_files(const cpp::Texture& texture) {
    std::string arguments;
    for (const scene::FileName& file : texture.files) {
        if (file.name.empty())
            return std::nullopt;
        auto name = existing_name(context_, file.name);
        // The loader makes glman's noise by itself.
        const std::string bare = file.name.substr(file.name.find_last_of("/\\") + 1);
        if (!name && bare.starts_with("noise") && bare.ends_with(".064.tex"))
            name = bare;
        if (!name) {
            context_.loaded.diagnostics.warning(
                "missing-file"_code, file.where,
                fmt::format("cannot find '{}', so a picture of glibview's takes its place", file.name));
            return std::nullopt;
        }
        arguments += ' ' + quoted_if_needed(*name);
    }
    return arguments.empty() ? std::nullopt : std::optional(arguments);
}

/// A texture keeps the program's unit, unless another draw has a different texture there.
std::optional<int> ProgramWriter::unit_for(const cpp::ShaderInputs& inputs, const glsl::Uniform& sampler,
                                           int unit) {
    const cpp::TextureSlot slot(unit, *texture_kind(sampler.type));
    const auto bound = inputs.textures.find(slot);
    const auto files = bound == inputs.textures.end() ? std::nullopt : texture_files(bound->second);
    if (!files)
        return std::nullopt;
    const auto [entry, is_new] = units_.try_emplace({unit, *files}, unit);
    if (!is_new)
        return entry->second;
    if (!filled_slots_.insert(slot).second)
        entry->second = textures_.take_free_unit();
    constexpr std::array<std::string_view, 4> commands{"Texture1D", "Texture2D", "Texture3D", "CubeMap"};
    const cpp::Texture& texture = bound->second;
    const bool is_cube = slot.second == scene::TextureKind::cube;
    writer_.add(SceneWriter::Section::textures,
                fmt::format("{} {}{}\n{}{}", commands[static_cast<std::size_t>(slot.second)], entry->second,
                            *files, texture.clamps && !is_cube ? "Clamp\n" : "",
                            !texture.is_linear   ? ""
                            : *texture.is_linear ? "Linear\n"
                                                 : "Nearest\n"),
                texture.files.front().where);
    return entry->second;
}

ProgramWriter::Assignment ProgramWriter::guess(std::size_t program, const glsl::Uniform& uniform,
                                               const Location& where) {
    Analysed& known = analysed(program);
    const auto [entry, is_new] = known.guesses.try_emplace(uniform.name);
    if (!is_new)
        return {uniform.name, entry->second, "", where};
    if (const auto value = numbers_.guess(*known.shaders, uniform)) {
        entry->second = *value;
        writer_.note(where, fmt::format("glibview can't work out the value of '{}', so it {}", uniform.name,
                                        value->starts_with('$')   ? "follows the clock"
                                        : value->starts_with('[') ? "has a guessed value"
                                                                  : "has a control with a guessed value"));
    } else if (const auto texture = textures_.guess(*known.shaders, uniform)) {
        entry->second = uniform.binding ? "" : std::to_string(texture->unit);
        writer_.note(where, fmt::format("glibview can't read the texture for '{}', so it shows {}",
                                        uniform.name, texture->description));
    }
    return {uniform.name, entry->second, "", where};
}

std::vector<ProgramWriter::Assignment> ProgramWriter::assignments_for(const cpp::ShaderInputs& inputs) {
    const glsl::ShaderProgram* shaders = shaders_of(inputs.program);
    const bool are_declarations_known = shaders != nullptr && !shaders->failed;
    const UniformIndex declared(shaders);
    const std::vector<std::string> unset =
        shaders != nullptr ? unset_uniforms(*shaders, inputs) : std::vector<std::string>();
    std::vector<Assignment> assignments;
    const auto add_sampler = [&](const glsl::Uniform& sampler, const std::string& name, int unit,
                                 const Location& where) {
        if (const auto own_unit = unit_for(inputs, sampler, unit))
            assignments.push_back({name, std::to_string(*own_unit), "", where});
        else if (name == sampler.name)
            assignments.push_back(guess(inputs.program, sampler, where));
    };

    for (const cpp::UniformValue& value : inputs.uniforms) {
        const glsl::Uniform* uniform = declared.find(value.name);
        if (!is_uniform_name(value.name))
            continue;
        if (uniform == nullptr) {
            // The sample program's old uniforms are often left in, harmlessly. A misspelling gets its
            // warning.
            if (is_read(value) && (!are_declarations_known || closest_name(value.name, unset)))
                assignments.push_back(read_value(value, {}, false));
        } else if (texture_kind(uniform->type)) {
            const int unit =
                is_read(value) ? static_cast<int>(std::clamp(value.components[0].value, -1., 1000.)) : -1;
            if (uniform->used)
                add_sampler(*uniform, value.name, unit, value.where);
        } else if (is_read(value)) {
            assignments.push_back(read_value(value, declared.type_of(value.name), uniform->used));
        } else if (uniform->used && value.name == uniform->name && !find_reserved_uniform(value.name) &&
                   !find_auto_uniform(guessing_scene_, *shaders, *uniform)) {
            assignments.push_back(guess(inputs.program, *uniform, value.where));
        }
    }
    for (const std::string& name : unset) {
        const glsl::Uniform& uniform = *declared.find(name);
        const auto mention = program_.strings.find(name);
        const Location where = mention != program_.strings.end() ? mention->second : uniform.where;
        const bool is_supplied = uniform.has_initialiser || find_reserved_uniform(name) ||
                                 find_auto_uniform(guessing_scene_, *shaders, uniform);
        // A uniform that the program can't be setting is 0 there too, and gets the usual warning.
        if (!is_supplied && texture_kind(uniform.type))
            add_sampler(uniform, name, uniform.binding.value_or(0), where);
        else if (!is_supplied && (mention != program_.strings.end() || program_.has_unread_uniform_names))
            assignments.push_back(guess(inputs.program, uniform, where));
    }
    std::erase_if(assignments, [](const Assignment& assignment) { return assignment.value.empty(); });
    return assignments;
}

void ProgramWriter::write(const cpp::ShaderInputs& inputs) {
    constexpr auto section = SceneWriter::Section::body;
    const cpp::ShaderProgram& program = program_.shader_programs[inputs.program];
    const std::vector<Assignment> assignments = assignments_for(inputs);
    std::string command = std::to_string(inputs.program);
    for (const Assignment& assignment : assignments)
        command += fmt::format(" {} {} {}", assignment.uniform, assignment.value, assignment.keytimes);
    if (std::exchange(last_command_, command) == command)
        return;

    writer_.add(section, "\n");
    for (const scene::Stage stage : scene::all_stages) {
        const std::optional<scene::FileName>& file = analysed(inputs.program).files[stage];
        const std::string name = file ? file->name : "";
        if (std::exchange(last_stages_[stage], name) != name)
            writer_.add(section, stage_command(stage, name), file ? file->where : program.where);
    }
    writer_.add(section, "Program  " + program_word(program.name), program.where);
    for (const Assignment& assignment : assignments)
        writer_.add(section, fmt::format("  \\\n    {} {}", assignment.uniform, assignment.value),
                    assignment.where);
    writer_.add(section, "\n");
    for (const Assignment& assignment : assignments)
        writer_.add(section, assignment.keytimes, assignment.where);
}

void ProgramWriter::finish() {
    if (guesses_names_)
        writer_.add(SceneWriter::Section::settings, "GuessNames\n");
    if (!textures_.commands().empty())
        writer_.add(SceneWriter::Section::textures, textures_.commands());
}

} // namespace glibview::load
