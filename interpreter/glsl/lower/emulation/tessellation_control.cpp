// Emulation of the tessellation control stage. One run does all of a patch's invocations, one after another.
// With barriers it does so once for each phase between them, from the start, and restores the outputs to what
// they were at each barrier.

#include "glsl/lower/emulation/emulated_stage.hpp"
#include "glsl/lower/loop_guards.hpp"
#include "glsl/lower/names.hpp"

#include <fmt/format.h>

namespace glibview::glsl::emulation {
namespace {

struct SavedOutput {
    std::string name;
    std::string type;
};

std::vector<SavedOutput> control_outputs(const EmulatedStage& context) {
    std::vector<SavedOutput> outputs;
    for (const Variable& variable : context.shader.variables) {
        if (variable.storage != Storage::output)
            continue;
        Type type = variable.type;
        const bool is_instance = variable.block != none && variable.block == variable.declaration;
        if (type.array_size < 0 || (is_instance && type.array_size > 0))
            type.array_size = context.vertices_out;
        std::string text = to_string(type);
        if (variable.name == "gl_out")
            text = fmt::format("{}[{}]", emulated_name("gl_PerVertex"), context.vertices_out);
        else if (is_instance)
            text.replace(0, type.name().size(), mangled_name('t', variable.name));
        outputs.push_back(
            {variable.built_in ? emulated_name(variable.name) : std::string(variable.name), text});
    }
    return outputs;
}

/// `glv_keep(n)` and `glv_bring_back(n)`. State n is the outputs at the start of phase n.
void define_states(const EmulatedStage& context, int states) {
    std::string keep;
    std::string bring_back;
    for (int number = 0; const SavedOutput& output : control_outputs(context)) {
        for (int state = 0; state < states; ++state, ++number) {
            context.edits.epilogue.push_back(fmt::format("{} glv_kept{};", output.type, number));
            keep += fmt::format("if (glv_state == {}) glv_kept{} = {}; ", state, number, output.name);
            bring_back += fmt::format("if (glv_state == {}) {} = glv_kept{}; ", state, output.name, number);
        }
    }
    context.edits.epilogue.push_back(fmt::format("void glv_keep(int glv_state) {{ {}}}", keep));
    context.edits.epilogue.push_back(fmt::format("void glv_bring_back(int glv_state) {{ {}}}", bring_back));
}

/// Each invocation starts with globals of its own. Returns the statements that save the globals, and those
/// that restore them.
std::pair<std::string, std::string> renew_globals(const EmulatedStage& context) {
    std::pair<std::string, std::string> code;
    for (const Variable& global : context.shader.variables) {
        if (!is_user_variable(global, Storage::global) || global.initialiser == none ||
            !global.is_written() || is_loop_guard_variable(global.name))
            continue;
        const std::string first = mangled_name('n', global.name);
        code.first += fmt::format("{} = {}; ", plain_declarator(global.type, first), global.name);
        code.second += fmt::format("{} = {}; ", global.name, first);
    }
    return code;
}

} // namespace

std::string run_control(const EmulatedStage& context) {
    int barriers = 0;
    for (const Expression& call : context.shader.expressions) {
        if (call.calls("barrier"))
            context.edits.rewrite(call.tokens, fmt::format("if (glv_ends_phase({})) return", ++barriers));
    }
    const auto [note, renew] = renew_globals(context);
    const auto each_invocation = [&](std::string_view statements) {
        return fmt::format("for ({0} = 0; {0} < {1}; ++{0}) {{ {2} }}", emulated_name("gl_InvocationID"),
                           context.vertices_out, statements);
    };
    const std::string start =
        fmt::format("{}{} = int(glv_invocation_key.x); ", note, emulated_name("gl_PrimitiveID"));
    // Each invocation resets the debug output, so the requested invocation saves its output before the next
    // one runs.
    const std::string save = " glv_save(int(glv_invocation_key.y));";
    const std::string save_debug_output =
        fmt::format(" if ({} == int(glv_invocation_key.y)){}", emulated_name("gl_InvocationID"), save);
    const std::string run =
        fmt::format("{}{}();{}", renew, stage_main, context.writes_debug_output ? save_debug_output : "");
    const std::string end = context.writes_debug_output ? "" : save;
    if (barriers == 0)
        return start + each_invocation(run) + end;

    define_states(context, barriers + 2);
    context.edits.prelude.emplace_back("int glv_phase; bool glv_ends_phase(int glv_barrier);");
    context.edits.epilogue.emplace_back(
        "bool glv_ends_phase(int glv_barrier) { if (glv_barrier > glv_phase) return true; "
        "glv_bring_back(glv_barrier == glv_phase ? glv_phase + 1 : glv_barrier); return false; }");
    return fmt::format("{}glv_keep(0); for (glv_phase = 0; glv_phase <= {}; ++glv_phase) {{ "
                       "glv_keep(glv_phase + 1); {} }}{}",
                       start, barriers,
                       each_invocation(fmt::format(
                           "glv_bring_back(glv_phase == 0 ? 1 : 0); {} glv_keep(glv_phase + 1);", run)),
                       end);
}

} // namespace glibview::glsl::emulation
