// Qualifiers, types and sizes that ES lacks, or needs written out.

#include "glsl/lower/es/passes.hpp"
#include "glsl/semantics/legacy_varyings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl::es {
namespace {

/// A desktop ignores precisions, so all is highp, or a phone would draw another picture.
void declare_precisions(const Job& job) {
    std::set<std::string> types{"float", "int"};
    for (const Declaration& declaration : job.shader.declarations) {
        if (declaration.type_name == none || !sampler_of(declaration.type))
            continue;
        std::string name(job.shader.text(declaration.type_name));
        if (name.ends_with("1D")) {
            name[name.size() - 2] = '2';
            job.edits.replace(declaration.type_name, name);
        }
        types.insert(std::move(name));
    }
    for (const std::string& type : types)
        job.edits.prelude.push_back(fmt::format("precision highp {};", type));
}

void drop_qualifiers(const Job& job, const Declaration& declaration) {
    constexpr tok::Set dropped{tok::kw_lowp, tok::kw_mediump, tok::kw_highp, tok::kw_precise};
    const bool is_varying = declaration.storage == Storage::input || declaration.storage == Storage::output;
    for (const Index token : declaration.qualifiers) {
        if (!dropped.contains(job.shader.kind(token)))
            continue;
        if (declaration.kind == Declaration::Kind::requalification) {
            job.edits.rewrite(declaration.tokens, "");
            return;
        }
        job.edits.replace(token, "");
        for (const Index variable :
             is_varying && !declaration.is_block ? Indices(declaration.variables) : Indices())
            job.edits.qualifiers(variable).remove(dropped);
    }
    for (const syntax::LayoutItem& item : declaration.layout) {
        if (item.name == "shared" || item.name == "packed")
            job.edits.replace(item.tokens.begin, "std140");
    }
}

void size_array(const Job& job, Index index) {
    constexpr int longest = 256;
    const auto is_array = [&](const Expression& name) {
        return name.kind == Expression::Kind::name && job.shader.variable_of(name) == index;
    };
    give_size(job.shader, job.shader.variables[index], elements_needed(job.shader, is_array, longest),
              job.edits);
}

void drop_initialiser(const Job& job, const Variable& uniform) {
    const TokenRange value = job.shader.expressions[uniform.initialiser].tokens;
    job.edits.rewrite({value.begin - 1, value.end}, "");
    if (uniform.type.array_size > 0)
        give_size(job.shader, uniform, uniform.type.array_size, job.edits);
}

} // namespace

void lower_declarations(const Job& job) {
    const Shader& shader = job.shader;
    declare_precisions(job);
    for (const Declaration& declaration : shader.declarations) {
        if (declaration.is_complete && shader.kind(declaration.tokens.begin) == tok::kw_precision)
            job.edits.rewrite(declaration.tokens, "");
        else if (declaration.is_complete)
            drop_qualifiers(job, declaration);
    }
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (variable.name == "gl_ClipDistance" && variable.built_in) { // No clip plane is ever on.
            job.edits.names[i] = "glv_ClipDistance";
            job.edits.prelude.emplace_back("float glv_ClipDistance[8];");
        } else if (variable.storage == Storage::uniform && variable.initialiser != none) {
            drop_initialiser(job, variable);
        } else if (variable.type.array_size < 0 && variable.initialiser == none && !variable.built_in &&
                   is_plain(variable, variable.storage) && variable.storage != Storage::parameter) {
            size_array(job, i);
        }
    }
    remove_built_in_declarations(shader, job.edits);
}

} // namespace glibview::glsl::es
