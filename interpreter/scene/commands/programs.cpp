#include "scene/builder/scene_builder.hpp"
#include "scene/builder/written_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::scene::commands {
namespace {

void name_stage(SceneBuilder& builder, const glib::Command& command, Stage stage) {
    auto& file = builder.next_program.files[stage];
    file.reset();
    if (command.words.empty())
        return;
    file = FileName{command.words[0].text, command.words[0].where};
    builder.unlinked_stage = file->where;
}

/// A Program's parameter of that name, and whether it is new.
std::pair<Parameter&, bool> parameter_named(SceneBuilder& builder, std::size_t program,
                                            const std::string& name) {
    auto& parameters = builder.scene.programs[program].parameters;
    const auto [entry, added] =
        builder.program_states[program].parameter_indices.try_emplace(name, parameters.size());
    if (added)
        parameters.emplace_back();
    return {parameters[entry->second], added};
}

/// Null if the Program has no parameter of that name.
const Parameter* find_parameter(const SceneBuilder& builder, std::size_t program, const std::string& name) {
    const auto& indices = builder.program_states[program].parameter_indices;
    const auto found = indices.find(name);
    return found == indices.end() ? nullptr : &builder.scene.programs[program].parameters[found->second];
}

/// Whether a value is evaluated in each frame.
/// A slider is not: its expressions give only its range and first value.
bool is_computed(const glib::WrittenValue& value) {
    const auto has_expression = [](const glib::Number& number) { return number.expression != nullptr; };
    return value.bracket != '<' && std::ranges::any_of(value.numbers, has_expression);
}

/// Adds consecutive output nodes for all of a command's computed values, and returns the first.
ExprNodeIndex add_value_outputs(SceneBuilder& builder, const glib::Command& command) {
    std::vector<glib::Number> numbers;
    for (const glib::Assignment& assignment : command.assignments) {
        if (is_computed(assignment.value))
            numbers.insert(numbers.end(), assignment.value.numbers.begin(), assignment.value.numbers.end());
    }
    return add_outputs(builder, numbers);
}

void add_parameters(SceneBuilder& builder, std::size_t program, const glib::Command& command,
                    ExprNodeIndex next_output) {
    for (const glib::Assignment& assignment : command.assignments) {
        const auto [parameter, added] = parameter_named(builder, program, assignment.uniform.text);
        if (!added)
            builder.diagnostics.add({fmt::format("'{}' is already set on line {}; this value wins",
                                                 parameter.name, parameter.where.line()),
                                     assignment.uniform.where,
                                     "set-twice"_code,
                                     Severity::warning,
                                     {{parameter.where, "the earlier value is here"}}});
        parameter = make_parameter(assignment, builder.diagnostics);
        if (is_computed(assignment.value))
            parameter.first_output =
                std::exchange(next_output, next_output + static_cast<ExprNodeIndex>(parameter.value.size()));
    }
}

void report_changing_control(SceneBuilder& builder, const Location& where) {
    builder.diagnostics.error(
        "not-constant"_code, where,
        "every iteration of the loop shares one control, so this can't depend on a counter; "
        "make it a Variable, and use that with the counter in an expression");
}

/// Checks that a Program has the same sliders on a later iteration of a loop as on the first.
void check_controls(SceneBuilder& builder, const glib::Command& command) {
    for (const glib::Assignment& assignment : command.assignments) {
        const Parameter& first = *find_parameter(builder, builder.program, assignment.uniform.text);
        if (assignment.value.bracket != '<' || first.where.offset != assignment.uniform.where.offset)
            continue;
        Diagnostics reported_at_first;
        const Parameter now = make_parameter(assignment, reported_at_first);
        if (now.value != first.value || now.min != first.min || now.max != first.max)
            report_changing_control(builder, assignment.value.where);
    }
}

ProgramRunKey run_of(const glib::Command& command, const scene::SceneProgram& stages) {
    std::string files;
    for (const std::optional<FileName>& file : stages.files.items)
        files.append(file ? file->name : "") += '\n';
    return {command.where.offset, files, stages.geometry_input, stages.geometry_output};
}

/// A Compute serves one Program command, and leaves the other stages for those after it.
scene::SceneProgram stages_for(SceneBuilder& builder, const glib::Command& command) {
    ComputeBuildState& compute = builder.compute;
    if (!compute.file || compute.taken_at.value_or(command.where.offset) != command.where.offset) {
        builder.unlinked_stage.reset();
        return builder.next_program;
    }
    compute.taken_at = command.where.offset;
    scene::SceneProgram alone;
    alone.files[Stage::compute] = compute.file;
    return alone;
}

/// The Program whose uniform a Keytimes animates, or 0 for a Variable: whichever has named it last.
std::size_t keyed_program(const SceneBuilder& builder, const std::string& name) {
    const Parameter* variable = find_parameter(builder, 0, name);
    const Parameter* uniform = find_parameter(builder, builder.program, name);
    return variable != nullptr && (uniform == nullptr || variable->where.offset > uniform->where.offset)
               ? 0
               : builder.program;
}

bool are_same_keys(std::span<const Keyframe> a, std::span<const Keyframe> b) {
    return std::ranges::equal(a, b, [](const Keyframe& x, const Keyframe& y) {
        return x.seconds == y.seconds && x.value == y.value;
    });
}

/// Marks a Variable, and all that depend on it, as changing between frames. Returns false, with an error, if
/// a mesh or a loop already depends on it.
bool mark_variable_dynamic(SceneBuilder& builder, const glib::Word& name, const Parameter& variable) {
    if (variable.frozen_value) {
        builder.diagnostics.error(
            "not-constant"_code, name.where,
            fmt::format("'{}' can't have Keytimes: a command above needs its value to stay the same",
                        name.text));
        return false;
    }
    // A Variable comes after those that it depends on, so one pass finds them all.
    builder.names.variables.at(name.text).can_be_constant = false;
    for (const Parameter& later : builder.scene.variables()) {
        VariableSymbol& named = builder.names.variables.at(later.name);
        for (const std::string& source : named.sources)
            named.can_be_constant =
                named.can_be_constant && builder.names.variables.at(source).can_be_constant;
    }
    return true;
}

} // namespace

void Vertex(SceneBuilder& builder, const glib::Command& command) {
    name_stage(builder, command, Stage::vertex);
}

void TessControl(SceneBuilder& builder, const glib::Command& command) {
    name_stage(builder, command, Stage::tess_control);
}

void TessEvaluation(SceneBuilder& builder, const glib::Command& command) {
    name_stage(builder, command, Stage::tess_evaluation);
}

void Geometry(SceneBuilder& builder, const glib::Command& command) {
    name_stage(builder, command, Stage::geometry);
}

void Fragment(SceneBuilder& builder, const glib::Command& command) {
    name_stage(builder, command, Stage::fragment);
}

void GeometryInput(SceneBuilder& builder, const glib::Command& command) {
    builder.next_program.geometry_input = read_primitive(builder, command.words[0]);
}

void GeometryOutput(SceneBuilder& builder, const glib::Command& command) {
    builder.next_program.geometry_output = read_primitive(builder, command.words[0]);
}

void GSTAP(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.gstap = true;
}

void GuessNames(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.scene.guesses_names = true;
}

void Program(SceneBuilder& builder, const glib::Command& command) {
    close_open_list(builder);
    const scene::SceneProgram stages = stages_for(builder, command);
    const ExprNodeIndex first_result = add_value_outputs(builder, command);
    const auto [run, is_first] =
        builder.program_runs.try_emplace(run_of(command, stages), builder.scene.programs.size());
    builder.program = run->second;
    if (is_first) {
        scene::SceneProgram& program = builder.scene.programs.emplace_back(stages);
        program.name = command.words[0].text.empty() ? "Program" : command.words[0].text;
        program.occurrence = ++builder.program_counts[program.name];
        program.where = command.words[0].where;
        program.extent = command.extent;
        builder.program_states.push_back({.first_output = first_result});
        add_parameters(builder, builder.program, command, first_result);
    } else if (command.has_expressions()) {
        check_controls(builder, command);
    }
    builder.dynamic.uniform_offset = first_result - builder.program_states[builder.program].first_output;
}

void Variable(SceneBuilder& builder, const glib::Command& command) {
    const glib::Word& name = command.words[0];
    if (const Parameter* first = find_parameter(builder, 0, name.text)) {
        builder.report_redefinition("a Variable", name, first->where);
    } else if (command.has_error) {
        builder.names.invalid_variables.insert(name.text);
    } else {
        add_parameters(builder, 0, command, add_value_outputs(builder, command));
        add_variable_to_scope(builder, command.assignments[0].value.numbers);
    }
}

void Keytimes(SceneBuilder& builder, const glib::Command& command) {
    const glib::Word& name = command.words[0];
    const std::size_t program = keyed_program(builder, name.text);
    if (program == 0 && find_parameter(builder, 0, name.text) == nullptr) {
        if (!builder.names.invalid_variables.contains(name.text))
            builder.diagnostics.error(
                "misplaced-command"_code, command.where,
                "Keytimes must follow the Program whose uniform it animates, or its Variable");
        return;
    }
    auto keys = read_keyframes(command, builder.diagnostics);
    if (!keys)
        return;
    const auto [parameter, added] = parameter_named(builder, program, name.text);
    if (added)
        parameter = keyed_parameter(command, *keys);
    if (parameter.keys_where.offset == command.where.offset) {
        if (!are_same_keys(parameter.keys, *keys))
            report_changing_control(builder, command.where);
        return;
    }
    if (program == 0 && !mark_variable_dynamic(builder, name, parameter))
        return;
    if (!parameter.keys.empty())
        builder.diagnostics.add(
            {fmt::format("'{}' already has Keytimes; these keys replace the earlier ones", parameter.name),
             name.where,
             "set-twice"_code,
             Severity::warning,
             {{parameter.keys_where, "the earlier Keytimes command is here"}}});
    parameter.keys = std::move(*keys);
    parameter.keys_where = command.where;
}

} // namespace glibview::scene::commands
