// A uniform's initialiser may be any constant expression, so the driver is left to work it out.

#include "glsl/lower/es/passes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl::es {
namespace {

/// Lists uniforms as the linker does: an array of numbers is one uniform,
/// and each member of a structure is one.
void list_parts(const std::string& name, const Type& type, UniformInitialisers& found,
                std::vector<std::string>& words) {
    constexpr std::size_t most_words = 16'384;
    if (const TypeDefinition* structure = structure_of(type); structure && type.array_size == 0) {
        for (const StructMember& member : structure->members)
            list_parts(fmt::format("{}.{}", name, member.name), member.type, found, words);
    } else if (structure) {
        for (int i = 0; i < type.array_size && words.size() < most_words; ++i)
            list_parts(fmt::format("{}[{}]", name, i), element_of(type), found, words);
    } else {
        const std::vector<Scalar> scalars = scalars_of(name, type);
        found.uniforms.push_back({original_name(name), type.base, scalars.size()});
        for (const Scalar& scalar : scalars)
            words.push_back(scalar.bits());
    }
}

/// Whether a constant expression may need this declaration.
bool may_be_needed(const Shader& shader, const Declaration& global) {
    return global.kind == Declaration::Kind::variables && !global.is_block &&
           (global.storage == Storage::uniform ||
            (global.storage == Storage::global &&
             (global.has_members || shader.find_qualifier(global, tok::kw_const) != none)));
}

} // namespace

std::optional<UniformInitialisers> find_initialisers(const Shader& shader, RewrittenShader text) {
    UniformInitialisers found;
    std::vector<std::string> words;
    TokenEdits edits(shader);
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& uniform = shader.variables[i];
        if (uniform.storage != Storage::uniform || uniform.initialiser == none)
            continue;
        edits.qualifiers(i) = {{}, {tok::kw_const}};
        list_parts(std::string(uniform.name), uniform.type, found, words);
    }
    if (words.empty() || shader.syntax_error)
        return std::nullopt;

    for (const Declaration& declaration : shader.declarations) {
        if (declaration.storage >= Storage::global && declaration.storage != Storage::member &&
            !may_be_needed(shader, declaration))
            edits.rewrite(declaration.tokens, "");
    }
    edits.epilogue = {
        fmt::format("flat out uvec4 {}0;", record_prefix),
        fmt::format("void main() {{ uint glv_words[] = uint[]({}); {}0 = uvec4(glv_words[gl_VertexID]); "
                    "gl_Position = vec4(0.); }}",
                    fmt::join(words, ", "), record_prefix)};
    edits.finish();
    apply_edits(shader, edits, text);
    found.shader = std::move(text.text);
    return found;
}

} // namespace glibview::glsl::es
