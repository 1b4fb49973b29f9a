#include "base/text.hpp"
#include "language/features.hpp"
#include "language/features/uniform_values.hpp"
#include "load/sceneless/guess_numbers.hpp"
#include "load/uniforms/convert_value.hpp"
#include "load/uniforms/example_value.hpp"
#include "load/uniforms/uniform_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview::language {
namespace {

/// The numbers of an initialiser such as `-2.`, `true` or `vec3(1., .5, 0.)`. Empty for anything harder.
scene::Value initial_numbers(const glsl::Shader& shader, const glsl::Expression& value) {
    if (value.value)
        return {static_cast<double>(*value.value)};
    if (value.kind != glsl::Expression::Kind::constructor) {
        const std::string text = shader.text(value.tokens);
        const auto number = parse_number(std::string_view(text).substr(0, text.find_last_not_of("fF") + 1));
        return number ? scene::Value{*number} : scene::Value();
    }
    scene::Value numbers;
    for (const glsl::Index argument : value.operands) {
        const scene::Value part = initial_numbers(shader, shader.expressions[argument]);
        if (part.empty())
            return {};
        numbers.insert(numbers.end(), part.begin(), part.end());
    }
    numbers.resize(static_cast<std::size_t>(value.type.rows), numbers.empty() ? 0 : numbers[0]);
    return numbers;
}

/// A control that starts at `value`, so that the picture stays as it is. Empty if the type has none.
std::string control_around(const scene::Value& value, const glsl::Type& type) {
    if (type == glsl::Type{glsl::BaseType::boolean})
        return fmt::format("<{}>", value[0] != 0);
    if (is_scalar(type)) {
        const double reach = std::max(2 * std::abs(value[0]), load::holds_whole_numbers(type) ? 10. : 1.);
        return fmt::format("<{} {} {}>", value[0] < 0 ? -reach : 0, value[0], reach);
    }
    const bool is_color = is_vector(type) && type.base == glsl::BaseType::float_ && type.rows > 2 &&
                          value.size() > 2 && value.size() <= 4 && std::ranges::min(value) >= 0 &&
                          std::ranges::max(value) <= 1;
    return is_color ? fmt::format("{{{}}}", fmt::join(value, " ")) : "";
}

std::string control_for(const glsl::ShaderProgram& shaders, const glsl::Uniform& uniform,
                        const Symbol& symbol, const scene::Parameter* given) {
    const glsl::Index initialiser = symbol.variable->initialiser;
    const scene::Value value = given ? given->value
                               : initialiser != glsl::none
                                   ? initial_numbers(*symbol.shader, symbol.shader->expressions[initialiser])
                                   : scene::Value();
    if (!value.empty())
        return control_around(value, uniform.type);
    std::string guess = load::NumberGuesser().guess(shaders, uniform).value_or("");
    if (guess.starts_with('<') || guess.starts_with('{'))
        return guess;
    return is_scalar(uniform.type) ? load::example_control(uniform.type) : "";
}

std::string title_for(std::string_view control) {
    const bool is_checkbox = control == "<true>" || control == "<false>";
    return fmt::format("Add a {} for this", control.starts_with('{') ? "colour picker"
                                            : is_checkbox            ? "checkbox"
                                                                     : "slider");
}

/// Adds a value to a Program command: on a new line if the command already has several.
TextEdit appended_setting(const scene::SceneProgram& program, const std::string& setting) {
    const Location end = program.extent.end();
    if (end.line() == program.extent.line())
        return {end, "  " + setting};
    const std::string_view last = end.file->line_text(end.line());
    const std::string_view indent =
        last.substr(0, last.find_first_not_of(trimmed(last).starts_with("#+") ? " \t#+" : " \t"));
    return {end, fmt::format("  \\{}{}{}", end.file->line_end(), indent, setting)};
}

std::optional<Action> action_in_program(const Analysis& analysis, std::size_t index, const Symbol& symbol) {
    const load::LoadedScene& loaded = analysis.loaded();
    const scene::SceneProgram& program = loaded.scene.programs[index];
    const glsl::Uniform* uniform = load::UniformIndex(loaded.shaders[index].get()).find(symbol.name);
    const scene::Parameter* given = program.find(symbol.name);
    given = given ? given : loaded.scene.programs[0].find(symbol.name);
    const bool is_plain =
        given == nullptr ||
        ((given->form == scene::ValueForm::number || given->form == scene::ValueForm::list) &&
         given->keys.empty() && !given->first_output && !given->frozen_value);
    if (uniform == nullptr || !is_plain ||
        (given == nullptr && is_supplied_by_name(analysis, index, *symbol.variable)))
        return std::nullopt;
    const std::string control = control_for(*loaded.shaders[index], *uniform, symbol, given);
    if (control.empty())
        return std::nullopt;
    const TextEdit edit = given ? TextEdit{given->value_where, control}
                                : appended_setting(program, fmt::format("{} {}", symbol.name, control));
    return Action{{title_for(control), {edit}}};
}

/// A shader with no scene gets the one that glibview has made up for it, which has a control for each
/// uniform.
std::vector<Action> new_scene_actions(const Workspace& workspace, const Document& document,
                                      const Symbol& symbol) {
    const load::LoadedScene& loaded = document.analysis->loaded();
    const Path path = Path(loaded.path).replace_extension(".glib");
    for (const scene::SceneProgram& program : loaded.scene.programs) {
        const scene::Parameter* guessed = program.find(symbol.name);
        const std::string_view control = guessed ? guessed->value_where.text() : "";
        if (!loaded.generated || (!control.starts_with('<') && !control.starts_with('{')) ||
            workspace.files().stamp(path).exists)
            continue;
        return {{{fmt::format("{}, in a new scene {}", title_for(control), to_utf8(path.filename())),
                  {{{make_source(path, ""), 0}, loaded.generated->text}}},
                 path}};
    }
    return {};
}

} // namespace

std::vector<Action> control_actions(const Workspace& workspace, const Document& document,
                                    std::size_t offset) {
    const Analysis& analysis = *document.analysis;
    const SymbolIndex& index = analysis.symbols();
    const Occurrence* name = index.occurrence_at(document.text, offset);
    if (name == nullptr)
        return {};
    std::map<std::size_t, Action> by_place; // Several Programs may take one Variable.
    std::map<std::size_t, std::size_t> program_at;
    for (const Symbol& symbol : index.symbols) {
        if (symbol.group != index.symbol_of(*name).group || symbol.kind != SymbolKind::uniform ||
            symbol.is_built_in)
            continue;
        if (!analysis.has_scene())
            return new_scene_actions(workspace, document, symbol);
        for (const std::size_t program : programs_with(analysis, *symbol.shader)) {
            const auto action = action_in_program(analysis, program, symbol);
            const Location& command = analysis.loaded().scene.programs[program].extent;
            const bool is_meant =
                index.symbol_of(*name).kind != SymbolKind::setting || touches(command, offset);
            if (action && is_meant && by_place.try_emplace(action->fix.edits[0].where.offset, *action).second)
                program_at[action->fix.edits[0].where.offset] = program;
        }
    }
    std::vector<Action> actions;
    for (auto& [place, action] : by_place) {
        if (by_place.size() > 1)
            action.fix.title += ", in Program " + analysis.loaded().scene.programs[program_at[place]].label();
        actions.push_back(std::move(action));
    }
    return actions;
}

} // namespace glibview::language
