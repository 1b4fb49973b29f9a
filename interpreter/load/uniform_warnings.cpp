#include "base/text.hpp"
#include "load/example_value.hpp"
#include "load/fit_value.hpp"
#include "load/offered_uniforms.hpp"
#include "load/samplers.hpp"
#include "load/supplied_uniforms.hpp"
#include "load/uniform_index.hpp"
#include "load/unit_chooser.hpp"
#include "load/variables.hpp"
#include "load/warnings.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview {
namespace {

std::string fitting_form(const Parameter& parameter, const glsl::Type& type) {
    if (!parameter.keys.empty())
        return fmt::format("write each key's value like '{}'", example_constant(type));
    if (type.base == glsl::BaseType::opaque)
        return fmt::format("write it like '{} {}'", parameter.name, parameter.value.front());
    return fmt::format("write it like '{} {}'", parameter.name, example_control(type));
}

/// The command, with the names of its files to be filled in.
std::string texture_command(const glsl::Type& sampler, TextureKind kind, int unit) {
    if (sampler.definition->opaque.is_shadow)
        return fmt::format("'DepthTexture {} 1024 1024'", unit);
    if (sampler.definition->opaque.texel == glsl::BaseType::integer)
        return fmt::format("'R32I {} 512 512'", unit);
    constexpr std::array<std::string_view, 4> commands{"Texture1D", "Texture2D", "Texture3D", "CubeMap"};
    return fmt::format("'{} {} {}'", commands[static_cast<std::size_t>(kind)], unit,
                       kind == TextureKind::cube ? "posx negx posy negy posz negz" : "file");
}

void warn_if_unfitting(const Parameter& parameter, const glsl::Type& type, Diagnostics& diagnostics) {
    const Value& value = parameter.keys.empty() ? parameter.value : parameter.keys.front().value;
    const auto fitted = fit_value(value, type);
    const auto warn = [&](std::string_view rest) {
        diagnostics.warning("value-mismatch"_code, parameter.where,
                            fmt::format("'{}' has the type {}, {}", parameter.name, to_string(type), rest));
    };
    if (!fitted)
        warn(fmt::format("but its value has {} and is ignored; {}", counted(value.size(), "number"),
                         fitting_form(parameter, type)));
    else if (fitted->size() != value.size() && parameter.form != ValueForm::color && parameter.keys.empty())
        warn(fitted->size() > value.size() ? "but its value has 3 numbers; the fourth is taken as 1"
                                           : "but its value has 4 numbers; the fourth is dropped");
    else if (holds_whole_numbers(type) && parameter.form != ValueForm::color && *fitted != value &&
             !parameter.results)
        warn(fmt::format("so {} becomes {}", fmt::join(value, " "), fmt::join(*fitted, " ")));
}

/// Once, for the latest key of all, since one Timer serves the whole scene.
void warn_about_keys(const Scene& scene, Diagnostics& diagnostics) {
    double last = scene.timer_period;
    Location where;
    for (const Program& program : scene.programs) {
        for (const Parameter& parameter : program.parameters) {
            if (!parameter.keys.empty() && parameter.keys.back().seconds > last) {
                last = parameter.keys.back().seconds;
                where = parameter.keys_where;
            }
        }
    }
    if (where.file)
        diagnostics.warning(
            "keys-past-timer"_code, where,
            fmt::format("the clock starts again at {} seconds, before the last key; {} 'Timer {}'",
                        scene.timer_period,
                        scene.timer_where.file ? fmt::format("change line {} to", scene.timer_where.line())
                                               : "add",
                        last));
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
            else if (!control.is_supplied)
                check_unset(*declared_.find(control.key.uniform));
        }
        for (const std::size_t index : variables_taken_by(loaded_, index_)) {
            const Parameter& variable = loaded_.scene.variables()[index];
            warn_if_unfitting(variable, declared_.type_of(variable.name), loaded_.diagnostics);
        }
    }

private:
    const std::vector<Control>& controls() const { return loaded_.controls[index_]; }

    void check_given(const Parameter& parameter, const glsl::Type& type) {
        if (declared_.find(parameter.name) != nullptr) {
            warn_if_unfitting(parameter, type, loaded_.diagnostics);
            return;
        }
        std::string advice = did_you_mean(parameter.name, unset_names_);
        // A "\" too many makes the next line's "Sphere 1" a uniform.
        if (advice.empty() && parameter.form != ValueForm::slider && is_command_name(parameter.name))
            advice = "; if it is a command, remove the '\\' before it";
        loaded_.diagnostics.warning("unknown-uniform"_code, parameter.where,
                                    fmt::format("'{}' is set, but no shader of Program {} declares it{}",
                                                parameter.name, program_.name, advice));
    }

    void check_unset(const glsl::Uniform& uniform) {
        const auto kind = texture_kind(uniform.type);
        // A sampler that no command can feed has a warning of its own.
        const bool needs_no_unit =
            uniform.type.base == glsl::BaseType::opaque &&
            (!kind || channel_unit(loaded_.scene, uniform) || loaded_.scene.texture_on(0, *kind, 0));
        if (uniform.has_initialiser || needs_no_unit || loaded_.settings.contains(program_.key(uniform.name)))
            return;
        loaded_.diagnostics.warning("unset-uniform"_code, uniform.where,
                                    fmt::format("'{}' is used but never given a value, so it is 0; {}",
                                                uniform.name, advice_for(uniform)));
    }

    std::string advice_for(const glsl::Uniform& uniform) {
        if (const auto near = closest_name(uniform.name, undeclared_names_))
            return fmt::format("Program {} sets '{}': did you mean that?", program_.name, *near);

        std::vector<std::string> variables;
        for (const Parameter& variable : loaded_.scene.variables()) {
            if (declared_.find(variable.name) == nullptr)
                variables.push_back(variable.name);
        }
        if (const auto near = closest_name(uniform.name, variables))
            return fmt::format("did you mean '{}', which is a Variable?", *near);

        std::vector<std::string> supplied = supplied_uniform_names(uniform.type);
        std::ranges::copy(scene_matrix_names(loaded_.scene, uniform.type), std::back_inserter(supplied));
        std::erase_if(supplied, [&](const std::string& name) { return declared_.find(name) != nullptr; });
        if (const auto near = closest_name(uniform.name, supplied))
            return fmt::format("did you mean '{}', which glibview sets?", *near);
        if (const auto kind = texture_kind(uniform.type))
            return advice_for_sampler(uniform, *kind);
        if (loaded_.made)
            return fmt::format("give it an initialiser, or add '--set {}={}'", uniform.name,
                               fmt::join(example_numbers(uniform.type), ","));
        return fmt::format("add '{} {}' to {}", uniform.name, example_control(uniform.type), program_title());
    }

    std::string advice_for_sampler(const glsl::Uniform& uniform, TextureKind kind) {
        if (loaded_.made)
            return "a lone shader has no textures, so name it and one in a .glib";
        if (!units_)
            units_.emplace(loaded_, index_);
        constexpr int most_elements = 8;
        std::vector<int> units;
        std::string textures;
        for (int i = 0; i < std::clamp(uniform.type.array_size, 1, most_elements); ++i) {
            const auto [unit, has_texture] = units_->choose(uniform.type, kind);
            units.push_back(unit);
            if (!has_texture)
                textures += (textures.empty() ? "" : ", ") + texture_command(uniform.type, kind, unit);
        }
        // After a Program with no name, "uImage 5" would be read as its name.
        const bool is_listed = uniform.type.array_size != 0 || program_.name == "Program";
        return fmt::format(
            "add {}'{} {}{}{}' to {}", textures.empty() ? "" : textures + " to the scene, and ", uniform.name,
            is_listed ? "[" : "", fmt::join(units, " "), is_listed ? "]" : "", program_title());
    }

    std::string program_title() const {
        if (std::ranges::count(loaded_.scene.programs, program_.name, &Program::name) == 1)
            return "Program " + program_.name;
        return fmt::format("Program {} on line {}", program_.name, program_.where.line());
    }

    LoadedScene& loaded_;
    std::size_t index_;
    const Program& program_;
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

} // namespace glibview
