#include "glsl/lower/passes.hpp"

#include <fmt/ranges.h>

#include <algorithm>

// Lowers syntax that only GLSL 1.10 allows, and syntax that no version allows but some drivers accept.
namespace glibview::glsl {
namespace {

/// A structure that is defined inside another is defined before it instead.
std::string take_embedded_structures(const LoweringContext& context, const Declaration& outer) {
    std::string definitions;
    for (const Index index : outer.members) {
        const Declaration& member = context.shader.declarations[index];
        if (!member.has_members || !member.is_complete)
            continue;
        definitions +=
            take_embedded_structures(context, member) + structure_text(innermost(member.type)) + " ";
        context.edits.rewrite(member.type_tokens, type_text(member.type));
    }
    return definitions;
}

/// A prototype inside a function moves to before it.
void hoist_prototype(const LoweringContext& context, const Declaration& prototype) {
    const Shader& shader = context.shader;
    const Signature& signature = shader.functions[prototype.function].signature;
    std::vector<std::string> parameters;
    for (const Signature::Parameter& parameter : signature.parameters) {
        constexpr std::array<std::string_view, 3> passings{"", "out ", "inout "};
        parameters.push_back(fmt::format("{}{}", passings[static_cast<std::size_t>(parameter.direction)],
                                         type_text(parameter.type)));
    }
    const auto outer =
        std::ranges::find(shader.declarations, shader.functions[prototype.caller].body, &Declaration::body);
    context.edits.rewrite(prototype.tokens, ";");
    context.edits.wrap(outer->tokens,
                       fmt::format("{} {}({}); ", type_text(signature.result),
                                   context.edits.function_names[prototype.function],
                                   fmt::join(parameters, ", ")),
                       "");
}

} // namespace

void lower_older_syntax(const LoweringContext& context) {
    const Shader& shader = context.shader;
    for (const auto* strays : {&shader.stray_semicolons, &shader.stray_consts}) {
        for (const Index token : *strays)
            context.edits.replace(token, "");
    }
    for (const Declaration& declaration : shader.declarations) {
        if (!declaration.is_complete)
            continue;
        if (declaration.has_members && declaration.storage != Storage::member &&
            declaration.storage != Storage::parameter)
            context.edits.wrap(declaration.tokens, take_embedded_structures(context, declaration), "");
        if (declaration.kind == Declaration::Kind::function && declaration.caller != none)
            hoist_prototype(context, declaration);
    }
}

} // namespace glibview::glsl
