#include "glib/expression_tokens.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"
#include "language/descriptions/descriptions.hpp"
#include "language/features.hpp"
#include "language/features/uniform_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language {
namespace {

/// Refuses a symbol that works only under the name that it has.
Status check_name_is_free(const SymbolGroup& group) {
    const Analysis& analysis = *group.analysis;
    std::vector<Symbol> members = analysis.symbols().symbols;
    std::erase_if(members, [&](const Symbol& one) { return one.group != group.group; });
    const bool is_named_by_scene = std::ranges::any_of(members, [](const Symbol& one) {
        return one.kind == SymbolKind::camera || one.kind == SymbolKind::scene_variable;
    });
    for (const Symbol& symbol : members) {
        const auto refuse = [&](std::string_view reason) {
            return Failure{fmt::format("'{}' can't be renamed, because {}", symbol.name, reason)};
        };
        if (symbol.is_built_in)
            return refuse("it is built in");
        if (symbol.is_generated)
            return refuse("glibview or a macro puts that name into the shader");
        if (symbol.kind == SymbolKind::function && symbol.name == "main")
            return refuse("a shader starts there");
        if (symbol.kind == SymbolKind::input && symbol.shader->stage == scene::Stage::vertex &&
            attribute_feeding(*symbol.shader, *symbol.variable) &&
            symbol.shader->layout_value(*symbol.variable, "location") != 0)
            return refuse("the shape feeds it by its name");
        if (symbol.kind != SymbolKind::uniform || is_named_by_scene)
            continue;
        for (const std::size_t program : programs_with(analysis, *symbol.shader)) {
            if (is_supplied_by_name(analysis, program, *symbol.variable))
                return refuse("glibview sets it by its name");
        }
    }
    return {};
}

Status check_spelling(const std::string& name) {
    if (!glib::is_name(name))
        return Failure{fmt::format(
            "'{}' is not a name; a name has only letters, digits and '_', and doesn't start with a digit",
            name)};
    if (glsl::scan_token(name).first != glsl::tok::identifier || glsl::type_named(name) ||
        glsl::reserved_since(name) || name.starts_with("gl_") || name.starts_with("GL_") ||
        name.find("__") != std::string::npos)
        return Failure{fmt::format("GLSL reserves the name '{}'", name)};
    return {};
}

glsl::TokenRange reach_of(const Symbol& symbol) {
    const bool is_local =
        symbol.kind == SymbolKind::parameter || (symbol.variable && symbol.variable->function != glsl::none);
    return is_local ? glsl::TokenRange{symbol.variable->token, symbol.variable->scope.end}
                    : glsl::TokenRange{0, glsl::none};
}

/// The declaration of the structure or block that a member belongs to.
const glsl::Declaration* owner_of(const Symbol& member) {
    if (member.declaration == nullptr)
        return nullptr;
    const auto& all = member.shader->declarations;
    const auto own = static_cast<glsl::Index>(member.declaration - all.data());
    const auto owner =
        std::ranges::find_if(all, [&](const auto& one) { return std::ranges::count(one.members, own) > 0; });
    return owner == all.end() ? nullptr : &*owner;
}

/// Whether giving `renamed` the name of `other` would hide one of them, or join them.
bool would_clash(const Symbol& renamed, const Symbol& other) {
    const auto is_fed_by_name = [](const Symbol& one) {
        return one.kind == SymbolKind::uniform || one.kind == SymbolKind::scene_variable ||
               one.kind == SymbolKind::camera;
    };
    if (is_fed_by_name(renamed) && is_fed_by_name(other))
        return true;
    if (renamed.shader == nullptr || other.shader == nullptr) {
        const auto is_in_expressions = [](const Symbol& one) {
            return one.kind == SymbolKind::scene_variable || one.kind == SymbolKind::loop_counter;
        };
        return renamed.kind == other.kind || (is_in_expressions(renamed) && is_in_expressions(other));
    }
    if (renamed.shader != other.shader)
        return false;
    if (renamed.kind == SymbolKind::macro || other.kind == SymbolKind::macro)
        return true;
    if (renamed.kind == SymbolKind::member || other.kind == SymbolKind::member)
        return renamed.kind == other.kind && owner_of(renamed) == owner_of(other);
    const glsl::TokenRange a = reach_of(renamed);
    const glsl::TokenRange b = reach_of(other);
    return a.begin < b.end && b.begin < a.end;
}

Status check_no_clash(const SymbolGroup& group, const std::string& name) {
    const SymbolIndex& index = group.analysis->symbols();
    for (const Symbol& renamed : index.symbols) {
        if (renamed.group != group.group)
            continue;
        const bool is_in_expressions =
            renamed.kind == SymbolKind::scene_variable || renamed.kind == SymbolKind::loop_counter;
        if ((renamed.kind == SymbolKind::function && glsl::find_built_in_function(name)) ||
            (renamed.kind == SymbolKind::uniform && !glsl::built_in_aliased_by(name).empty()) ||
            (is_in_expressions && std::ranges::count(expression_constants, name) > 0))
            return Failure{fmt::format("'{}' is built in; choose another name", name)};
        for (std::size_t i = 0; i < index.symbols.size(); ++i) {
            const Symbol& other = index.symbols[i];
            if (other.name != name || other.group == group.group || !would_clash(renamed, other))
                continue;
            const Occurrence* declared = index.declaration_of(i);
            return Failure{
                fmt::format("'{}' is already {}; choose another name", name,
                            declared ? "declared at " + file_and_line(declared->where) : "in use")};
        }
    }
    return {};
}

} // namespace

Result<Location> prepare_rename(const Document& document, std::size_t offset) {
    const SymbolIndex& index = document.analysis->symbols();
    const Occurrence* name = index.occurrence_at(document.text, offset);
    if (name == nullptr)
        return Failure{"there is nothing here that can be renamed"};
    if (const Status free = check_name_is_free({document.analysis, index.symbol_of(*name).group}); !free)
        return free.failure();
    return name->where;
}

Result<Fix> rename(Workspace& workspace, const Document& document, std::size_t offset,
                   const std::string& name) {
    if (const auto prepared = prepare_rename(document, offset); !prepared)
        return prepared.failure();
    if (const Status spelt = check_spelling(name); !spelt)
        return spelt.failure();
    const std::vector<SymbolGroup> groups = groups_at(workspace, document, offset);
    for (const SymbolGroup& group : groups) {
        for (const Status& allowed : {check_name_is_free(group), check_no_clash(group, name)}) {
            if (!allowed)
                return allowed.failure();
        }
    }
    Fix fix{fmt::format("Rename to '{}'", name)};
    for (Occurrence& one : references(groups))
        fix.edits.push_back({std::move(one.where), name});
    return fix;
}

} // namespace glibview::language
