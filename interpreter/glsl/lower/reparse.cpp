#include "glsl/lower/reparse.hpp"

#include "glsl/lower/passes.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

void add_scalars(const std::string& code, const Type& type, std::vector<Scalar>& scalars) {
    constexpr std::size_t most = 16'384;
    if (is_scalar(type)) {
        scalars.push_back({code, type.base});
    } else if (const TypeDefinition* structure = type.array_size == 0 ? structure_of(type) : nullptr) {
        for (const StructMember& member : structure->members)
            add_scalars(fmt::format("{}.{}", code, member.name), member.type, scalars);
    } else if (is_numeric(innermost(type)) || structure_of(innermost(type))) {
        const int count = type.array_size != 0 ? type.array_size : is_matrix(type) ? type.columns : type.rows;
        for (int i = 0; i < std::min<int>(count, most) && scalars.size() < most; ++i)
            add_scalars(fmt::format("{}[{}]", code, i), element_of(type), scalars);
    }
}

} // namespace

ShaderProgram reparse_lowered(const scene::PerStage<std::optional<RewrittenShader>>& stages) {
    const IncludeReader no_includes = [](std::string_view, const Source&) -> Result<Source> {
        return Failure();
    };
    Diagnostics left_to_the_driver;
    ProgramSource source;
    scene::PerStage<std::unique_ptr<Shader>> shaders;
    for (const scene::Stage stage : scene::all_stages) {
        if (const auto& written = stages[stage]) {
            source.stages[stage] = make_source({}, written->text);
            Preprocessed tokens = preprocess(source.stages[stage], no_includes, left_to_the_driver);
            shaders[stage] = resolve(syntax::parse(std::move(tokens), left_to_the_driver), stage, false,
                                     left_to_the_driver);
        }
    }
    return link(source, std::move(shaders));
}

void apply_edits(const Shader& shader, const TokenEdits& edits, RewrittenShader& text) {
    const std::vector<Location> earlier = std::exchange(text.lines, {});
    text.text.clear();
    emit(shader, edits, text);
    for (Location& line : text.lines)
        line = line.line() > 0 ? earlier[static_cast<std::size_t>(line.line() - 1)] : Location();
}

std::string Scalar::bits() const {
    return fmt::format("{}({})", base == BaseType::float_ ? "floatBitsToUint" : "uint", code);
}

std::string Scalar::set_from(std::string_view bits) const {
    return fmt::format("{} = {}({});", code,
                       base == BaseType::float_ ? "uintBitsToFloat" : to_string(Type{base}), bits);
}

std::vector<Scalar> scalars_of(const std::string& code, const Type& type) {
    std::vector<Scalar> scalars;
    add_scalars(code, type, scalars);
    return scalars;
}

std::string plain_declarator(const Type& type, std::string_view name) {
    const std::string element = to_string(innermost(type));
    return fmt::format("{} {}{}", element, name, to_string(type).substr(element.size()));
}

void set_array_size(const Shader& shader, const Variable& variable, int size, TokenEdits& edits) {
    const Index value = variable.initialiser == none ? variable.declarator.end
                                                     : shader.expressions[variable.initialiser].tokens.begin;
    for (const TokenRange range : {TokenRange{variable.declarator.begin, value},
                                   shader.declarations[variable.declaration].type_tokens}) {
        for (Index token = range.begin; token + 1 < range.end; ++token) {
            if (shader.kind(token) == tok::left_bracket && shader.kind(token + 1) == tok::right_bracket) {
                edits.replace(token, fmt::format("[{}", size));
                return;
            }
        }
    }
}

bool is_varying_block(const Shader& shader, const Declaration& declaration) {
    return declaration.is_block && declaration.is_complete &&
           (declaration.storage == Storage::input || declaration.storage == Storage::output) &&
           shader.text(declaration.type_name) != "gl_PerVertex";
}

std::vector<Index> members_of(const Shader& shader, const Declaration& block) {
    std::vector<Index> members;
    for (const Index declaration : block.members)
        std::ranges::copy_if(shader.declarations[declaration].variables, std::back_inserter(members),
                             [](Index member) { return member != none; });
    return members;
}

void demote_block_to_globals(const Shader& shader, const Declaration& block, int array_size,
                             TokenEdits& edits) {
    std::string text;
    for (const Index member : members_of(shader, block))
        text += plain_declarator(shader.variables[member].type, shader.variables[member].name) + "; ";
    if (!block.variables.empty()) {
        const Variable& instance = shader.variables[block.variables[0]];
        text =
            fmt::format("struct {0} {{ {1}}}; {0} {2}{3};", mangled_name('t', instance.name), text,
                        instance.name, instance.type.array_size != 0 ? fmt::format("[{}]", array_size) : "");
    }
    edits.rewrite(block.tokens, std::move(text));
}

void remove_built_in_declarations(const Shader& shader, TokenEdits& edits) {
    const auto is_built_in = [&](Index variable) {
        return variable != none && shader.variables[variable].built_in;
    };
    for (const Declaration& declaration : shader.declarations) {
        if (declaration.kind == Declaration::Kind::variables && declaration.is_complete &&
            (declaration.is_block ? shader.text(declaration.type_name) == "gl_PerVertex"
                                  : std::ranges::any_of(declaration.variables, is_built_in)))
            edits.rewrite(declaration.tokens, "");
    }
}

} // namespace glibview::glsl
