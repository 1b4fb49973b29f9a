// ES links plain variables by name: it has no blocks, no locations and no `noperspective` there.

#include "glsl/lower/es/passes.hpp"
#include "glsl/lower/names.hpp"
#include "glsl/semantics/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl::es {
namespace {

/// Weighting by w before the interpolation, and by 1/w after, undoes the perspective. Returns the expression
/// that reads the value.
std::string without_perspective(const EsContext& context, const std::string& name) {
    if (context.shader.stage == scene::Stage::fragment)
        return fmt::format("({} * gl_FragCoord.w)", name);
    context.edits.after_main.push_back(fmt::format("{} *= gl_Position.w;", name));
    return name;
}

void flatten_block(const EsContext& context, Index index,
                   std::map<std::pair<Index, std::string_view>, std::string>& readers) {
    const Shader& shader = context.shader;
    const Declaration& block = shader.declarations[index];
    std::string text;
    for (const Index variable : members_of(shader, block)) {
        const Variable& member = shader.variables[variable];
        const auto has = [&](tok::Kind qualifier) {
            return shader.has_qualifier(member, qualifier) || shader.find_qualifier(block, qualifier) != none;
        };
        const std::string name =
            mangled_name('b', fmt::format("{}_{}", shader.text(block.type_name), member.name));
        const BaseType base = member.type.base;
        const bool is_flat =
            has(tok::kw_flat) || base == BaseType::integer || base == BaseType::unsigned_integer;
        text +=
            fmt::format("{}{}{} {}; ", is_flat ? "flat " : "", has(tok::kw_centroid) ? "centroid " : "",
                        block.storage == Storage::input ? "in" : "out", plain_declarator(member.type, name));
        context.edits.names[variable] = readers[{index, member.name}] =
            has(tok::kw_noperspective) ? without_perspective(context, name) : name;
    }
    context.edits.rewrite(block.tokens, std::move(text));
}

void flatten_blocks(const EsContext& context) {
    const Shader& shader = context.shader;
    std::map<std::pair<Index, std::string_view>, std::string> readers;
    for (Index i = 0; i < shader.declarations.size(); ++i) {
        if (is_varying_block(shader, shader.declarations[i]))
            flatten_block(context, i, readers);
    }
    for (const Expression& member : shader.expressions) {
        if (member.kind != Expression::Kind::member || member.use == none ||
            shader.operand(member, 0).kind != Expression::Kind::name)
            continue;
        const Variable& owner = shader.variables[shader.variable_of(member)];
        const auto reader = readers.find({owner.block, shader.text(member.token)});
        if (reader != readers.end() && owner.declaration == owner.block)
            context.edits.rewrite(member.tokens, reader->second);
    }
}

void lower_varying(const EsContext& context, Index index) {
    const Variable& variable = context.shader.variables[index];
    if (!variable.linked_variable && variable.storage == Storage::output) {
        // OpenGL ES has room for only a few varyings.
        if (!variable.name.starts_with(record_prefix))
            context.edits.demote_to_global(index);
        return;
    }
    Qualifiers& qualifiers = context.edits.qualifiers(index);
    qualifiers.layout.clear();
    qualifiers.remove({tok::kw_noperspective});
    std::string& name = context.edits.names[index];
    if (context.shader.has_qualifier(variable, tok::kw_noperspective)) {
        context.edits.replace(variable.token, name);
        name = without_perspective(context, name);
    }
}

/// WebGL refuses to draw with an integer attribute that nothing feeds.
void lower_attribute(const EsContext& context, Index index) {
    const Variable& variable = context.shader.variables[index];
    if (variable.type.base != BaseType::float_ && !attribute_feeding(context.shader, variable))
        context.edits.demote_to_zeroed_global(index);
}

} // namespace

void lower_varyings(const EsContext& context) {
    const Shader& shader = context.shader;
    const bool is_vertex = shader.stage == scene::Stage::vertex;
    flatten_blocks(context);
    for (Index i = 0; i < shader.variables.size(); ++i) {
        if (is_user_variable(shader.variables[i], is_vertex ? Storage::output : Storage::input))
            lower_varying(context, i);
        else if (is_vertex && is_user_variable(shader.variables[i], Storage::input))
            lower_attribute(context, i);
    }
}

} // namespace glibview::glsl::es
