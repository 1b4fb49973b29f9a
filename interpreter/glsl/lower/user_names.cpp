#include "glsl/lower/passes.hpp"
#include "glsl/semantics/linkage.hpp"

// Renames the user's identifiers where GLSL 4.10, or lowering, needs the word for something else.
namespace glibview::glsl {
namespace {

void rename(const LoweringContext& context, Index token, std::string name) {
    if (name != context.shader.text(token))
        context.edits.replace(token, std::move(name));
}

void rename_variables(const LoweringContext& context) {
    const Shader& shader = context.shader;
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (variable.built_in)
            continue;
        // Before 1.30, a function's body has a scope within that of its parameters.
        const bool hides_parameter =
            variable.shadowed_variable != none &&
            shader.variables[variable.shadowed_variable].storage == Storage::parameter &&
            variable.storage == Storage::local && shader.language_version() < 130;
        context.edits.names[i] =
            hides_parameter ? mangled_name('l', variable.name) : safe_name(variable.name);
    }
    // A uniform has one type in all stages.
    for (const UniformConflict& conflict : uniform_conflicts(context.program, shader))
        context.edits.names[conflict.own] = mangled_name(
            static_cast<char>('0' + static_cast<int>(shader.stage)), shader.variables[conflict.own].name);
}

/// Apple's linker is reported to match varyings by name even where they have locations, and ES has no other
/// way. The mark differs for each pair of stages, since a stage's input and output may end up with one name.
void rename_located_varyings(const LoweringContext& context) {
    const Shader& shader = context.shader;
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& varying = shader.variables[i];
        if (!varying.linked_variable || varying.linked_variable->name == varying.name)
            continue;
        const bool is_input = varying.storage == Storage::input;
        const scene::Stage consumer = is_input ? shader.stage : shader.consumer->stage;
        context.edits.names[i] = mangled_name(static_cast<char>('A' + static_cast<int>(consumer)),
                                              is_input ? varying.name : varying.linked_variable->name);
    }
}

void rename_structures(const LoweringContext& context) {
    const Shader& shader = context.shader;
    for (const auto& [token, type] : shader.structure_mentions)
        rename(context, token, type_text(type));
    for (const Declaration& declaration : shader.declarations) {
        const TypeDefinition* structure =
            declaration.has_members ? structure_of(innermost(declaration.type)) : nullptr;
        if (structure && structure->is_anonymous) // Splitting its declaration takes a name.
            context.edits.wrap({declaration.type_tokens.begin, declaration.type_tokens.begin + 1}, "",
                               " " + type_text(innermost(declaration.type)));
    }
    for (const Expression& member : shader.expressions) {
        if (member.kind == Expression::Kind::member && !is_numeric(shader.operand(member, 0).type))
            rename(context, member.token, safe_name(shader.text(member.token)));
    }
}

/// A shader from before `inverse` or `round` were built in may define its own. And in 1.10 a variable may
/// have a function's name.
void rename_functions(const LoweringContext& context) {
    const Shader& shader = context.shader;
    std::set<std::string_view> shared;
    for (const Index token : shader.shadowed_calls)
        shared.insert(shader.text(token));
    for (const Variable& variable : shader.variables) {
        if (variable.storage >= Storage::global && variable.storage != Storage::member &&
            shader.language_version() == 110)
            shared.insert(variable.name);
    }
    for (const Function& function : shader.functions) {
        const bool is_taken = find_built_in_function(function.name) ||
                              (shared.contains(function.name) && function.name != "main");
        context.edits.function_names.push_back(is_taken ? mangled_name('f', function.name)
                                                        : safe_name(function.name));
        for (const Index token : function.name_tokens)
            rename(context, token, context.edits.function_names.back());
    }
    for (const Expression& call : shader.expressions) {
        if (call.function != none)
            rename(context, call.token, context.edits.function_names[call.function]);
    }
}

} // namespace

void lower_user_names(const LoweringContext& context) {
    rename_variables(context);
    rename_located_varyings(context);
    rename_structures(context);
    rename_functions(context);
}

} // namespace glibview::glsl
