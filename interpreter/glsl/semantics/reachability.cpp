#include "glsl/semantics/resolver.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// The functions that must be assumed reachable: subroutines, and functions that are named where the callee
/// can't be resolved, in skipped code or with an argument of unknown type.
std::vector<Index> functions_in_doubt(const Shader& shader, std::span<const TokenRange> skipped) {
    std::set<std::string_view> names;
    for (const TokenRange range : skipped) {
        for (Index token = range.begin; token < range.end; ++token)
            names.insert(shader.text(token));
    }
    for (const Expression& argument : shader.expressions) {
        if (argument.type.base == BaseType::unknown && argument.parent != none &&
            shader.expressions[argument.parent].function != none)
            names.insert(shader.text(shader.expressions[argument.parent].token));
    }
    std::vector<Index> functions;
    for (const Declaration& declaration : shader.declarations) {
        if (declaration.function != none && (names.contains(shader.functions[declaration.function].name) ||
                                             shader.find_qualifier(declaration, tok::kw_subroutine) != none))
            functions.push_back(declaration.function);
    }
    return functions;
}

void mark_functions(Shader& shader, std::vector<Index> pending) {
    std::vector<std::vector<Index>> callees(shader.functions.size());
    for (const Expression& call : shader.expressions) {
        if (call.function != none)
            (call.caller == none ? pending : callees[call.caller]).push_back(call.function);
    }
    if (shader.main != none)
        pending.push_back(shader.main);
    while (!pending.empty()) {
        const Index function = pending.back();
        pending.pop_back();
        if (!std::exchange(shader.functions[function].is_reachable, true))
            pending.insert(pending.end(), callees[function].begin(), callees[function].end());
    }
}

void mark_use(Shader& shader, VariableUse& use) {
    Variable& variable = shader.variables[use.variable];
    use.is_reachable = true;
    if (use.reads)
        variable.first_read = std::min(variable.first_read, use.token);
    if (use.writes)
        variable.first_write = std::min(variable.first_write, use.token);
}

} // namespace

void mark_reachable(Shader& shader, std::span<const TokenRange> skipped) {
    mark_functions(shader, functions_in_doubt(shader, skipped));
    for (VariableUse& use : shader.uses) {
        if (use.function != none && shader.functions[use.function].is_reachable)
            mark_use(shader, use);
    }
    // A global's initialiser counts only if the global is read. The loop runs backwards, since an initialiser
    // uses only earlier globals.
    for (auto use = shader.uses.rbegin(); use != shader.uses.rend(); ++use) {
        if (use->function == none && (use->assigned_variable == none || use->writes ||
                                      shader.variables[use->assigned_variable].is_read()))
            mark_use(shader, *use);
    }
}

} // namespace glibview::glsl
