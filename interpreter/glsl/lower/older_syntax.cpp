#include "glsl/lower/passes.hpp"

#include <fmt/ranges.h>

#include <algorithm>

// What only GLSL 1.10 allows, and what no version does but drivers let through.
namespace glibview::glsl {
namespace {

/// A structure that is defined inside another is defined before it instead.
std::string take_embedded_structures(const Lowering& job, const Declaration& outer) {
    std::string definitions;
    for (const Index index : outer.members) {
        const Declaration& member = job.shader.declarations[index];
        if (!member.has_members || !member.is_complete)
            continue;
        definitions += take_embedded_structures(job, member) + structure_text(innermost(member.type)) + " ";
        job.edits.rewrite(member.type_tokens, type_text(member.type));
    }
    return definitions;
}

/// A prototype inside a function moves to before it.
void hoist_prototype(const Lowering& job, const Declaration& prototype) {
    const Shader& shader = job.shader;
    const Signature& signature = shader.functions[prototype.function].signature;
    std::vector<std::string> parameters;
    for (const Signature::Parameter& parameter : signature.parameters) {
        constexpr std::array<std::string_view, 3> passings{"", "out ", "inout "};
        parameters.push_back(fmt::format("{}{}", passings[static_cast<std::size_t>(parameter.passing)],
                                         type_text(parameter.type)));
    }
    const auto outer =
        std::ranges::find(shader.declarations, shader.functions[prototype.caller].body, &Declaration::body);
    job.edits.rewrite(prototype.tokens, ";");
    job.edits.wrap(outer->tokens,
                   fmt::format("{} {}({}); ", type_text(signature.result),
                               job.edits.function_names[prototype.function], fmt::join(parameters, ", ")),
                   "");
}

} // namespace

void lower_older_syntax(const Lowering& job) {
    const Shader& shader = job.shader;
    for (const auto* strays : {&shader.stray_semicolons, &shader.stray_consts}) {
        for (const Index token : *strays)
            job.edits.replace(token, "");
    }
    for (const Declaration& declaration : shader.declarations) {
        if (!declaration.is_complete)
            continue;
        if (declaration.has_members && declaration.storage != Storage::member &&
            declaration.storage != Storage::parameter)
            job.edits.wrap(declaration.tokens, take_embedded_structures(job, declaration), "");
        if (declaration.kind == Declaration::Kind::function && declaration.caller != none)
            hoist_prototype(job, declaration);
    }
}

} // namespace glibview::glsl
