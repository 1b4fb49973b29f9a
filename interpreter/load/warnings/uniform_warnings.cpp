#include "base/command_line.hpp"
#include "base/fix.hpp"
#include "base/text.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/convert_value.hpp"
#include "load/uniforms/example_value.hpp"
#include "load/uniforms/samplers.hpp"
#include "load/uniforms/uniform_index.hpp"
#include "load/uniforms/variables.hpp"
#include "load/warnings/fixes.hpp"
#include "load/warnings/unit_chooser.hpp"
#include "load/warnings/warnings.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview::load {
namespace {

std::string fitting_form(const scene::Parameter& parameter, const glsl::Type& type) {
    if (!parameter.keys.empty())
        return fmt::format("write each key's value like '{}'", example_constant(type));
    if (type.base == glsl::BaseType::opaque)
        return fmt::format("write it like '{} {}'", parameter.name, parameter.value.front());
    return fmt::format("write it like '{} {}'", parameter.name, example_control(type));
}

/// Makes the edits that fitting_form() describes.
std::vector<Fix> fitting_fixes(const scene::Parameter& parameter, const glsl::Type& type) {
    if (parameter.keys.empty())
        return {replacement(parameter.value_where, type.base == glsl::BaseType::opaque
                                                       ? fmt::format("{}", parameter.value.front())
                                                       : example_control(type))};
    Fix fix{fmt::format("Write '{}' for each key", example_constant(type))};
    for (const scene::Keyframe& key : parameter.keys)
        fix.edits.push_back({key.where, example_constant(type)});
    return {fix};
}

/// The command that makes a texture for a sampler. `files` is used only if that texture is a picture.
std::string texture_command(const glsl::Type& sampler, scene::TextureKind kind, int unit,
                            std::string_view files) {
    if (sampler.definition->opaque.is_shadow)
        return fmt::format("DepthTexture {} 1024 1024", unit);
    if (sampler.definition->opaque.texel == glsl::BaseType::integer)
        return fmt::format("R32I {} 512 512", unit);
    constexpr std::array<std::string_view, 4> commands{"Texture1D", "Texture2D", "Texture3D", "CubeMap"};
    return fmt::format("{} {} {}", commands[static_cast<std::size_t>(kind)], unit, files);
}

void warn_if_type_mismatch(const scene::Parameter& parameter, const glsl::Type& type, LoadedScene& loaded) {
    const scene::Value& value = parameter.keys.empty() ? parameter.value : parameter.keys.front().value;
    const auto fitted = convert_to_type(value, type);
    const auto warn = [&](std::string_view rest, const std::vector<Fix>& fixes = {}) {
        loaded.diagnostics.warning(
            "value-mismatch"_code, parameter.where,
            fmt::format("'{}' has the type {}, {}", parameter.name, to_string(type), rest),
            if_glib_exists(loaded, fixes));
    };
    if (!fitted)
        warn(fmt::format("but its value has {} and is ignored; {}", counted(value.size(), "number"),
                         fitting_form(parameter, type)),
             fitting_fixes(parameter, type));
    else if (fitted->size() != value.size() && parameter.form != scene::ValueForm::color &&
             parameter.keys.empty())
        warn(fitted->size() > value.size() ? "but its value has 3 numbers; the fourth is taken as 1"
                                           : "but its value has 4 numbers; the fourth is dropped");
    else if (holds_whole_numbers(type) && parameter.form != scene::ValueForm::color && *fitted != value &&
             !parameter.first_output)
        warn(fmt::format("so {} becomes {}", fmt::join(value, " "), fmt::join(*fitted, " ")));
}

/// Warns if a key comes after the Timer's period. Only the latest key is reported, since one Timer serves the
/// whole scene.
void warn_about_keys(const scene::Scene& scene, Diagnostics& diagnostics) {
    double last = scene.timer_period_seconds;
    Location where;
    for (const scene::SceneProgram& program : scene.programs) {
        for (const scene::Parameter& parameter : program.parameters) {
            if (!parameter.keys.empty() && parameter.keys.back().seconds > last) {
                last = parameter.keys.back().seconds;
                where = parameter.keys_where;
            }
        }
    }
    if (!where.file)
        return;
    const std::string timer = fmt::format("Timer {}", last);
    const Location& written = scene.timer_where;
    Diagnostic warning{fmt::format("the clock starts again at {} seconds, before the last key; {} '{}'",
                                   scene.timer_period_seconds,
                                   written.file ? fmt::format("change line {} to", written.line()) : "add",
                                   timer),
                       where, "keys-past-timer"_code, Severity::warning};
    warning.fixes = {written.file ? replacement(written, timer) : line_insertion_above(where, timer)};
    if (written.file)
        warning.related = {{written, "the clock's period is set here"}};
    diagnostics.add(std::move(warning));
}

class UniformChecker {
public:
    UniformChecker(LoadedScene& loaded, std::size_t program)
        : loaded_(loaded), index_(program), program_(loaded.scene.programs[program]),
          declared_(loaded.shaders[program].get()) {
        for (const Control& control : controls()) {
            if (!control.parameter)
                unset_names_.push_back(control.key.uniform);
            else if (declared_.find(control.key.uniform) == nullptr)
                undeclared_names_.push_back(control.key.uniform);
        }
    }

    void check() {
        for (const Control& control : controls()) {
            if (loaded_.diagnostics.is_full(Severity::warning))
                return;
            if (control.parameter)
                check_given(program_.parameters[*control.parameter], control.type);
            else if (!control.is_automatic)
                check_unset(*declared_.find(control.key.uniform));
        }
        for (const std::size_t index : variables_used_by(loaded_, index_)) {
            const scene::Parameter& variable = loaded_.scene.variables()[index];
            warn_if_type_mismatch(variable, declared_.type_of(variable.name), loaded_);
        }
    }

private:
    const std::vector<Control>& controls() const { return loaded_.controls[index_]; }

    void check_given(const scene::Parameter& parameter, const glsl::Type& type) {
        if (declared_.find(parameter.name) != nullptr) {
            warn_if_type_mismatch(parameter, type, loaded_);
            return;
        }
        Diagnostic warning{fmt::format("'{}' is set, but no shader of Program {} declares it", parameter.name,
                                       program_.name),
                           parameter.where, "unknown-uniform"_code, Severity::warning};
        if (const auto near = closest_name(parameter.name, unset_names_)) {
            const glsl::Uniform& uniform = *declared_.find(*near);
            warning.message += fmt::format("; did you mean '{}'?", *near);
            warning.related = {{uniform.where, fmt::format("'{}' is declared here", *near)}};
            warning.fixes = matching_name_fixes(parameter, uniform);
        } else if (parameter.form != scene::ValueForm::slider && scene::is_command_name(parameter.name)) {
            // A "\" too many makes the next line's "Sphere 1" a uniform.
            warning.message += "; if it is a command, remove the '\\' before it";
            warning.fixes = if_glib_exists(loaded_, scene::swallowed_command_fixes(parameter.where));
        }
        loaded_.diagnostics.add(std::move(warning));
    }

    std::vector<Fix> renaming(const glsl::Uniform& uniform, const std::string& name) const {
        return uniform_renaming(*loaded_.shaders[index_], uniform, name);
    }

    /// Either spelling may be the wrong one. The scene's comes first, since that is one edit and affects no
    /// other scene.
    std::vector<Fix> matching_name_fixes(const scene::Parameter& parameter,
                                         const glsl::Uniform& uniform) const {
        std::vector<Fix> fixes = if_glib_exists(loaded_, {replacement(parameter.where, uniform.name)});
        std::ranges::move(renaming(uniform, parameter.name), std::back_inserter(fixes));
        return fixes;
    }

    void check_unset(const glsl::Uniform& uniform) {
        const auto kind = texture_kind(uniform.type);
        // A sampler that no command can feed has a warning of its own.
        const bool needs_no_unit =
            uniform.type.base == glsl::BaseType::opaque &&
            (!kind || channel_unit(loaded_.scene, uniform) || loaded_.scene.texture_on(0, *kind, 0));
        if (uniform.has_initialiser || needs_no_unit || loaded_.settings.contains(program_.key(uniform.name)))
            return;
        Diagnostic warning = advice_for(uniform);
        warning.message = fmt::format("'{}' is used but never given a value, so it is 0; {}", uniform.name,
                                      warning.message);
        warning.where = uniform.where;
        warning.code = "unset-uniform"_code;
        warning.severity = Severity::warning;
        prefer_stranded_value(uniform, warning);
        loaded_.diagnostics.add(std::move(warning));
    }

    /// If the user has written a value on a line that is cut off from its Program, joining that line is the
    /// best fix.
    void prefer_stranded_value(const glsl::Uniform& uniform, Diagnostic& warning) const {
        const std::vector<Diagnostic>& earlier = loaded_.diagnostics.all();
        const auto stranded = std::ranges::find_if(earlier, [&](const Diagnostic& one) {
            return one.code == "stranded-uniform"_code && one.where.text() == uniform.name &&
                   !one.related.empty() && one.related.front().where.offset == program_.extent.offset;
        });
        if (stranded == earlier.end())
            return;
        warning.related.push_back({stranded->where, "this value is cut off from its Program"});
        warning.fixes.insert(warning.fixes.begin(), stranded->fixes.begin(), stranded->fixes.end());
    }

    /// Returns the end of the message about an unset uniform, with its related places and fixes.
    Diagnostic advice_for(const glsl::Uniform& uniform) {
        if (const auto near = closest_name(uniform.name, undeclared_names_)) {
            const scene::Parameter& parameter = *program_.find(*near);
            return {.message = fmt::format("Program {} sets '{}': did you mean that?", program_.name, *near),
                    .related = {{parameter.where, fmt::format("'{}' is set here", *near)}},
                    .fixes = matching_name_fixes(parameter, uniform)};
        }

        std::vector<std::string> variables;
        for (const scene::Parameter& variable : loaded_.scene.variables()) {
            if (declared_.find(variable.name) == nullptr)
                variables.push_back(variable.name);
        }
        if (const auto near = closest_name(uniform.name, variables))
            return {.message = fmt::format("did you mean '{}', which is a Variable?", *near),
                    .related = {{loaded_.scene.programs[0].find(*near)->where, "the Variable is here"}},
                    .fixes = renaming(uniform, *near)};

        std::vector<std::string> supplied = reserved_uniform_names(uniform.type);
        std::ranges::copy(scene_matrix_names(loaded_.scene, uniform.type), std::back_inserter(supplied));
        std::erase_if(supplied, [&](const std::string& name) { return declared_.find(name) != nullptr; });
        if (const auto near = closest_name(uniform.name, supplied))
            return {.message = fmt::format("did you mean '{}', which glibview sets?", *near),
                    .fixes = renaming(uniform, *near)};

        if (const auto kind = texture_kind(uniform.type))
            return advice_for_sampler(uniform, *kind);
        if (loaded_.generated && !has_command_line)
            return {.message = "give it an initialiser", .fixes = initialiser_fixes(uniform)};
        if (loaded_.generated)
            return {.message = fmt::format("give it an initialiser, or add '--set {}={}'", uniform.name,
                                           fmt::join(example_numbers(uniform.type), ",")),
                    .fixes = initialiser_fixes(uniform)};
        return advice_to_add(fmt::format("{} {}", uniform.name, example_control(uniform.type)), "");
    }

    /// Empty for an array, and for a member of a structure or of a block.
    static std::vector<Fix> initialiser_fixes(const glsl::Uniform& uniform) {
        if (uniform.type.array_size != 0 || uniform.where.text() != uniform.name ||
            !word_in_declaration(uniform, "uniform") || !uniform.linked_name.empty())
            return {};
        return {insertion_after(uniform.where, fmt::format(" = {}({})", uniform.type.name(),
                                                           fmt::join(example_numbers(uniform.type), ", ")))};
    }

    /// `first_step` is what the message says to add before it comes to the Program's `assignment`.
    Diagnostic advice_to_add(const std::string& assignment, std::string_view first_step) const {
        return {.message = fmt::format("add {}'{}' to {}", first_step, assignment, program_title()),
                .related = {{program_.where, "the Program is here"}},
                .fixes = {insertion_after(program_.extent, " " + assignment)}};
    }

    Diagnostic advice_for_sampler(const glsl::Uniform& uniform, scene::TextureKind kind) {
        if (loaded_.generated)
            return {"a lone shader has no textures, so write a .glib that names this shader and a texture"};
        if (!units_)
            units_.emplace(loaded_, index_);

        constexpr int most_elements = 8;
        std::vector<int> units;
        const bool is_cube = kind == scene::TextureKind::cube;
        const char* placeholders = is_cube ? "posx negx posy negy posz negz" : "file";
        // In the fix, a built-in picture stands in for the user's files, so that the scene works at once.
        const char* pictures =
            is_cube ? "builtin:+x builtin:-x builtin:+y builtin:-y builtin:+z builtin:-z" : "builtin:picture";
        std::vector<std::string> commands;
        std::vector<std::string> added_lines;
        for (int i = 0; i < std::clamp(uniform.type.array_size, 1, most_elements); ++i) {
            const auto [unit, has_texture] = units_->choose(uniform.type, kind);
            units.push_back(unit);
            if (has_texture)
                continue;
            commands.push_back(texture_command(uniform.type, kind, unit, placeholders));
            added_lines.push_back(texture_command(uniform.type, kind, unit, pictures));
        }
        // After a Program with no name, "uImage 5" would be read as its name.
        const bool is_listed = uniform.type.array_size != 0 || program_.name == "Program";
        Diagnostic advice = advice_to_add(
            fmt::format("{} {}{}{}", uniform.name, is_listed ? "[" : "", fmt::join(units, " "),
                        is_listed ? "]" : ""),
            commands.empty() ? "" : fmt::format("'{}' to the scene, and ", fmt::join(commands, "', '")));

        Fix& fix = advice.fixes.front();
        for (const std::string& line : added_lines) {
            fix.edits.push_back(line_insertion_above(program_.extent, line).edits.front());
            fix.title += fmt::format(" and '{}'", line);
        }
        return advice;
    }

    std::string program_title() const {
        if (std::ranges::count(loaded_.scene.programs, program_.name, &scene::SceneProgram::name) == 1)
            return "Program " + program_.name;
        return fmt::format("Program {} on line {}", program_.name, program_.where.line());
    }

    LoadedScene& loaded_;
    std::size_t index_;
    const scene::SceneProgram& program_;
    UniformIndex declared_;
    std::optional<UnitChooser> units_; ///< Made on first use, since it looks at the whole scene.
    std::vector<std::string> unset_names_;
    std::vector<std::string> undeclared_names_;
};

} // namespace

void warn_about_uniforms(LoadedScene& loaded) {
    warn_about_keys(loaded.scene, loaded.diagnostics);
    note_unread_variables(loaded);
    for (std::size_t program = 1; program < loaded.scene.programs.size(); ++program) {
        const auto& shaders = loaded.shaders[program];
        if (shaders && !shaders->failed)
            UniformChecker(loaded, program).check();
    }
}

} // namespace glibview::load
