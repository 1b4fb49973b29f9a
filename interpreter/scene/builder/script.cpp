#include "scene/builder/script.hpp"

#include "base/fix.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::scene {
namespace {

void call_function(SceneBuilder& builder, const glib::Command& command) {
#define GLIBVIEW_COMMAND_FUNCTION(name, aliases, forms) &commands::name,
    static constexpr std::array functions{GLIBVIEW_COMMANDS(GLIBVIEW_COMMAND_FUNCTION)};
#undef GLIBVIEW_COMMAND_FUNCTION
    builder.current_command = command.extent;
    functions[command.spec->row](builder, command);
}

/// A measure of a command's cost: its numbers, the nodes of its expressions, and the length of its words.
std::size_t size_of(const glib::Command& command) {
    std::size_t size = 0;
    const auto add = [&](std::span<const glib::Number> numbers) {
        for (const glib::Number& number : numbers)
            size += 1 + (number.expression ? number.expression->size() : 0);
    };
    add(command.numbers);
    for (const glib::Assignment& assignment : command.assignments)
        add(assignment.value.numbers);
    for (const glib::WrittenValue& value : command.values)
        add(value.numbers);
    for (const glib::Word& word : command.words)
        size += word.text.size() / 16;
    return size;
}

/// Warns that an object is never drawn. It names the last object, which is the likeliest to hold the others.
void advise_instance(SceneBuilder& builder) {
    const Script& script = builder.script;
    const auto last =
        std::ranges::max_element(script.objects, {}, [](const auto& entry) { return entry.second; });
    if (last == script.objects.end())
        return;
    const auto& [name, begin] = *last;
    const ScriptStatement& object = script.statements[begin];
    if (begin + 1 < object.end && !script.statements[begin + 1].has_run)
        builder.diagnostics.warning(
            "no-shapes"_code, object.command.where,
            fmt::format("this only defines an object; 'ObjectInstance {}' draws it", name),
            {line_insertion_below({builder.scene.source}, "ObjectInstance " + name)});
}

void report_nested_variable(SceneBuilder& builder, const glib::Command& variable) {
    const Location& block = builder.script.statements[builder.script.open[0]].command.where;
    Fix fix = line_insertion_above(block, variable.extent.text());
    fix.title = fmt::format("Move the Variable above line {}", block.line());
    fix.edits.push_back({variable.extent, ""});
    builder.diagnostics.add(
        {fmt::format("a Variable is for the whole scene; move it above line {}", block.line()),
         variable.where,
         "misplaced-command"_code,
         Severity::error,
         {{block, "the loop or object starts here"}},
         {fix}});
}

} // namespace

void take_command(SceneBuilder& builder, const glib::Command& command) {
    constexpr std::size_t size_of_one = 64;
    const std::string_view name = command.spec->name;
    Script& script = builder.script;
    if (!builder.first_command.file)
        builder.first_command = command.where;
    if (name == "For" || name == "EndFor" || name == "ObjectBegin" || name == "ObjectEnd") {
        call_function(builder, command);
    } else if (script.open.empty()) {
        run_command(builder, command);
    } else if (name == "Variable") {
        report_nested_variable(builder, command);
        builder.names.invalid_variables.insert(command.words[0].text);
    } else {
        script.statements.push_back({command, 1 + size_of(command) / size_of_one});
    }
    builder.flush_diagnostics();
}

void run_command(SceneBuilder& builder, const glib::Command& command) {
    if (!command.has_expressions()) {
        call_function(builder, command);
    } else if (glib::Command known = command; compile_expressions(builder, known)) {
        call_function(builder, known);
    }
    builder.flush_diagnostics();
}

void finish_script(SceneBuilder& builder) {
    const Script& script = builder.script;
    for (const std::size_t index : script.open) {
        const glib::Command& command = script.statements[index].command;
        const char* end = command.spec->name == "For" ? "EndFor" : "ObjectEnd";
        // Blocks end from the inside out, so only the innermost can be ended at the end of the file.
        std::vector<Fix> fixes;
        if (index == script.open.back())
            fixes = {line_insertion_below({builder.scene.source}, end)};
        builder.diagnostics.error("unmatched-command"_code, command.where,
                                  fmt::format("this {} has no {}", command.spec->name, end), fixes);
    }
    std::set<std::string_view> counters;
    for (const ScriptStatement& statement : script.statements) {
        if (statement.command.spec->name == "For")
            counters.insert(statement.command.words[0].text);
    }
    for (const ScriptStatement& statement : script.statements) {
        if (!statement.has_run && !builder.diagnostics.is_full(Severity::error))
            check_names(builder, statement.command, counters);
    }
    builder.flush_diagnostics();
    if (builder.scene.draws.empty() && !builder.reported.has_errors())
        advise_instance(builder);
}

} // namespace glibview::scene
