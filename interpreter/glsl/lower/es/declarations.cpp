// Qualifiers, types and sizes that ES lacks, or needs written out.

#include "glsl/lower/es/passes.hpp"
#include "glsl/semantics/legacy_varyings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl::es {
namespace {

/// Desktop OpenGL ignores precisions, so everything becomes highp.
/// A phone would otherwise draw a different picture.
void declare_precisions(const EsContext& context) {
    std::set<std::string> types{"float", "int"};
    for (const Declaration& declaration : context.shader.declarations) {
        if (declaration.type_name == none || !sampler_of(declaration.type))
            continue;
        std::string name(context.shader.text(declaration.type_name));
        if (name.ends_with("1D")) {
            name[name.size() - 2] = '2';
            context.edits.replace(declaration.type_name, name);
        }
        types.insert(std::move(name));
    }
    for (const std::string& type : types)
        context.edits.prelude.insert(context.edits.prelude.begin(), fmt::format("precision highp {};", type));
}

void drop_qualifiers(const EsContext& context, const Declaration& declaration) {
    constexpr tok::Set dropped{tok::kw_lowp, tok::kw_mediump, tok::kw_highp, tok::kw_precise};
    const bool is_varying = declaration.storage == Storage::input || declaration.storage == Storage::output;
    for (const Index token : declaration.qualifiers) {
        if (!dropped.contains(context.shader.kind(token)))
            continue;
        if (declaration.kind == Declaration::Kind::requalification) {
            context.edits.rewrite(declaration.tokens, "");
            return;
        }
        context.edits.replace(token, "");
        for (const Index variable :
             is_varying && !declaration.is_block ? Indices(declaration.variables) : Indices())
            context.edits.qualifiers(variable).remove(dropped);
    }
    for (const syntax::LayoutItem& item : declaration.layout) {
        if (item.name == "shared" || item.name == "packed")
            context.edits.replace(item.tokens.begin, "std140");
    }
}

void size_array(const EsContext& context, Index index) {
    constexpr int longest = 256;
    const auto is_array = [&](const Expression& name) {
        return name.kind == Expression::Kind::name && context.shader.variable_of(name) == index;
    };
    set_array_size(context.shader, context.shader.variables[index],
                   elements_needed(context.shader, is_array, longest), context.edits);
}

void drop_initialiser(const EsContext& context, const Variable& uniform) {
    const TokenRange value = context.shader.expressions[uniform.initialiser].tokens;
    context.edits.rewrite({value.begin - 1, value.end}, "");
    if (uniform.type.array_size > 0)
        set_array_size(context.shader, uniform, uniform.type.array_size, context.edits);
}

} // namespace

void lower_declarations(const EsContext& context) {
    const Shader& shader = context.shader;
    declare_precisions(context);
    for (const Declaration& declaration : shader.declarations) {
        if (declaration.is_complete && shader.kind(declaration.tokens.begin) == tok::kw_precision)
            context.edits.rewrite(declaration.tokens, "");
        else if (declaration.is_complete)
            drop_qualifiers(context, declaration);
    }
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (variable.name == "gl_ClipDistance" && variable.built_in) { // No clip plane is ever on.
            context.edits.names[i] = "glv_ClipDistance";
            context.edits.prelude.emplace_back("float glv_ClipDistance[8];");
        } else if (variable.storage == Storage::uniform && variable.initialiser != none) {
            drop_initialiser(context, variable);
        } else if (variable.type.array_size < 0 && variable.initialiser == none && !variable.built_in &&
                   is_user_variable(variable, variable.storage) && variable.storage != Storage::parameter) {
            size_array(context, i);
        }
    }
    remove_built_in_declarations(shader, context.edits);
}

} // namespace glibview::glsl::es
