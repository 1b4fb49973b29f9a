// ES links plain variables by name: it has no blocks, no locations and no `noperspective` there.

#include "glsl/lower/es/passes.hpp"
#include "glsl/lower/names.hpp"
#include "glsl/semantics/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl::es {
namespace {

/// Weighting by w before the interpolation, and by 1/w after, undoes the perspective. Returns what reads it.
std::string without_perspective(const Job& job, const std::string& name) {
    if (job.shader.stage == Stage::fragment)
        return fmt::format("({} * gl_FragCoord.w)", name);
    job.edits.after_main.push_back(fmt::format("{} *= gl_Position.w;", name));
    return name;
}

void flatten_block(const Job& job, Index index,
                   std::map<std::pair<Index, std::string_view>, std::string>& readers) {
    const Shader& shader = job.shader;
    const Declaration& block = shader.declarations[index];
    std::string text;
    for (const Index variable : members_of(shader, block)) {
        const Variable& member = shader.variables[variable];
        const auto has = [&](tok::Kind qualifier) {
            return shader.has_qualifier(member, qualifier) || shader.find_qualifier(block, qualifier) != none;
        };
        const std::string name =
            marked_name('b', fmt::format("{}_{}", shader.text(block.type_name), member.name));
        const BaseType base = member.type.base;
        const bool is_flat =
            has(tok::kw_flat) || base == BaseType::integer || base == BaseType::unsigned_integer;
        text +=
            fmt::format("{}{}{} {}; ", is_flat ? "flat " : "", has(tok::kw_centroid) ? "centroid " : "",
                        block.storage == Storage::input ? "in" : "out", plain_declarator(member.type, name));
        job.edits.names[variable] = readers[{index, member.name}] =
            has(tok::kw_noperspective) ? without_perspective(job, name) : name;
    }
    job.edits.rewrite(block.tokens, std::move(text));
}

void flatten_blocks(const Job& job) {
    const Shader& shader = job.shader;
    std::map<std::pair<Index, std::string_view>, std::string> readers;
    for (Index i = 0; i < shader.declarations.size(); ++i) {
        if (is_varying_block(shader, shader.declarations[i]))
            flatten_block(job, i, readers);
    }
    for (const Expression& member : shader.expressions) {
        if (member.kind != Expression::Kind::member || member.use == none ||
            shader.operand(member, 0).kind != Expression::Kind::name)
            continue;
        const Variable& owner = shader.variables[shader.variable_of(member)];
        const auto reader = readers.find({owner.block, shader.text(member.token)});
        if (reader != readers.end() && owner.declaration == owner.block)
            job.edits.rewrite(member.tokens, reader->second);
    }
}

void lower_varying(const Job& job, Index index) {
    const Variable& variable = job.shader.variables[index];
    if (!variable.partner && variable.storage == Storage::output) { // There is room for few.
        if (!variable.name.starts_with(record_prefix))
            job.edits.make_private(index);
        return;
    }
    Qualifiers& qualifiers = job.edits.qualifiers(index);
    qualifiers.layout.clear();
    qualifiers.remove({tok::kw_noperspective});
    std::string& name = job.edits.names[index];
    if (job.shader.has_qualifier(variable, tok::kw_noperspective)) {
        job.edits.replace(variable.token, name);
        name = without_perspective(job, name);
    }
}

/// WebGL refuses to draw with an integer attribute that nothing feeds.
void lower_attribute(const Job& job, Index index) {
    const Variable& variable = job.shader.variables[index];
    if (variable.type.base != BaseType::float_ && !attribute_feeding(job.shader, variable))
        job.edits.make_zero(index);
}

} // namespace

void lower_varyings(const Job& job) {
    const Shader& shader = job.shader;
    const bool is_vertex = shader.stage == Stage::vertex;
    flatten_blocks(job);
    for (Index i = 0; i < shader.variables.size(); ++i) {
        if (is_plain(shader.variables[i], is_vertex ? Storage::output : Storage::input))
            lower_varying(job, i);
        else if (is_vertex && is_plain(shader.variables[i], Storage::input))
            lower_attribute(job, i);
    }
}

} // namespace glibview::glsl::es
