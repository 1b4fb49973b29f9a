#include "load/sceneless/scene_draft.hpp"

#include "base/text.hpp"
#include "load/sceneless/guess_numbers.hpp"
#include "load/sceneless/guess_textures.hpp"
#include "load/uniforms/auto_uniforms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::load {
namespace {

/// Shortens a value for a message: "<0 0.2 1>" becomes "0.2".
std::string value_in_words(const std::string& value) {
    if (value.starts_with('$'))
        return "the clock";
    const std::vector<std::string_view> parts = split(value, "<> ");
    if (value.starts_with('<'))
        return std::string(parts[parts.size() / 2]);
    constexpr std::size_t most_numbers = 4;
    return parts.size() > most_numbers ? counted(parts.size(), "number") : value;
}

/// The control that the shader's header or directive asks for.
std::string authors_control(const glsl::ToolUniform& uniform) {
    if (uniform.value.size() > 1)
        return fmt::format("{}{}{}", uniform.is_color ? '{' : '[', fmt::join(uniform.value, " "),
                           uniform.is_color ? '}' : ']');
    const double value = uniform.value.front();
    if (uniform.type == "bool")
        return value != 0 ? "<true>" : "<false>";
    const auto [low, high] =
        uniform.range.value_or(std::pair(std::min(0., 2 * value), std::max(1., 2 * value)));
    return fmt::format("<{} {} {}>", low, value, high);
}

class DraftValueChooser {
public:
    DraftValueChooser(const scene::Scene& plain, std::span<const GeneratedPass> passes, SceneDraft& draft)
        : plain_(plain), passes_(passes), draft_(draft) {}

    void choose() {
        for (const GeneratedPass& pass : passes_) {
            if (pass.shaders)
                textures_.reserve_bindings(*pass.shaders);
        }
        for (std::size_t i = 0; i < passes_.size(); ++i) {
            const GeneratedPass& pass = passes_[i];
            DraftProgram& program = draft_.programs[i];
            if (!pass.target.empty())
                program.target_unit = buffer_unit(pass.target);
            for (const SamplerSource& source : pass.samplers)
                program.values.push_back({source.sampler, source.where, std::to_string(unit_for(source))});
            for (const glsl::Uniform& uniform :
                 pass.shaders ? std::span(pass.shaders->uniforms) : std::span<const glsl::Uniform>()) {
                if (uniform.used &&
                    std::ranges::count(pass.samplers, uniform.name, &SamplerSource::sampler) == 0)
                    choose_value(pass, uniform, program);
            }
        }
        draft_.textures = textures_.commands();
    }

private:
    /// A buffer has one filter for all that read it, and the first of them decides.
    int buffer_unit(const std::string& buffer) {
        if (const auto known = buffer_units_.find(buffer); known != buffer_units_.end())
            return known->second;
        std::string sampling;
        for (const auto& pass : passes_) {
            const auto reader = std::ranges::find(pass.samplers, buffer, &SamplerSource::buffer);
            if (reader != pass.samplers.end()) {
                sampling = reader->arguments;
                break;
            }
        }
        return buffer_units_[buffer] = textures_.add("ScreenTexture", sampling);
    }

    int unit_for(const SamplerSource& source) {
        if (!source.buffer.empty())
            return buffer_unit(source.buffer);
        const auto [entry, is_new] = picture_units_.try_emplace(source.command + source.arguments);
        if (is_new) {
            entry->second = textures_.add(source.command, ' ' + source.arguments);
            draft_.texture_places[entry->second] = source.where;
        }
        return entry->second;
    }

    /// Several passes share one control, as a Variable. A Variable can't be a member or an element.
    void add_number(DraftValue value, DraftProgram& program) {
        const bool is_shared = passes_.size() > 1 && value.uniform.find_first_of(".[") == std::string::npos;
        (is_shared ? draft_.variables : program.values).push_back(std::move(value));
    }

    void choose_value(const GeneratedPass& pass, const glsl::Uniform& uniform, DraftProgram& program) {
        const glsl::ShaderProgram& shaders = *pass.shaders;
        const std::vector<glsl::ToolUniform>& stated = shaders.tool_inputs.uniforms;
        if (std::ranges::count(draft_.variables, uniform.name, &DraftValue::uniform) > 0)
            return;
        if (const auto own = std::ranges::find(stated, uniform.name, &glsl::ToolUniform::name);
            own != stated.end())
            return add_number({uniform.name, uniform.where, authors_control(*own)}, program);
        if (pass.pass_index && uniform.name == "PASSINDEX")
            return program.values.push_back({uniform.name, uniform.where, std::to_string(*pass.pass_index)});
        if (uniform.has_initialiser || find_reserved_uniform(uniform.name) ||
            find_auto_uniform(plain_, shaders, uniform) ||
            (draft_.preview_shape.is_model && uniform.name == "uDiffuseMap"))
            return;
        if (const auto value = numbers_.guess(shaders, uniform)) {
            add_number({uniform.name, uniform.where, *value, value_in_words(*value)}, program);
        } else if (const auto texture = textures_.guess(shaders, uniform)) {
            constexpr int most_elements = 32;
            const std::vector<int> units(std::clamp(uniform.type.array_size, 1, most_elements),
                                         texture->unit);
            const std::string list = fmt::format("{}", fmt::join(units, " "));
            const std::string unit = uniform.type.array_size == 0 ? list : '[' + list + ']';
            program.values.push_back({uniform.name, uniform.where, uniform.binding ? "" : unit,
                                      std::string(texture->description)});
        }
    }

    const scene::Scene& plain_;
    std::span<const GeneratedPass> passes_;
    SceneDraft& draft_;
    NumberGuesser numbers_;
    TextureGuesser textures_;
    std::map<std::string, int> buffer_units_;
    std::map<std::string, int> picture_units_; ///< The key is the text of the picture's command.
};

} // namespace

void choose_draft_values(const scene::Scene& plain, std::span<const GeneratedPass> passes,
                         SceneDraft& draft) {
    DraftValueChooser(plain, passes, draft).choose();
}

} // namespace glibview::load
