#include "base/text.hpp"
#include "glsl/syntax/keywords.hpp"
#include "language/features/declarations.hpp"
#include "language/features/uniform_values.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

class ShaderOutliner {
public:
    ShaderOutliner(const Analysis& analysis, const StageUse& use)
        : analysis_(analysis), shader_(*use.shader), file_(use.file) {}

    std::vector<OutlineEntry> outline() const {
        std::vector<OutlineEntry> entries;
        for (const glsl::Declaration& declaration : shader_.declarations) {
            if (declaration.storage >= glsl::Storage::global && declaration.storage != glsl::Storage::member)
                add_declaration(declaration, entries);
        }
        for (const auto& [name, token] : shader_.macro_names) {
            if (token.file == file_ && !token.from_macro)
                entries.push_back(
                    {std::string(name), Category::macro, "", shader_.where(token), shader_.where(token)});
        }
        std::stable_sort(entries.begin(), entries.end(), [](const OutlineEntry& a, const OutlineEntry& b) {
            return a.name_place.offset < b.name_place.offset;
        });
        return entries;
    }

private:
    /// Returns null, and adds nothing, if the name is not typed in this file.
    OutlineEntry* add(glsl::Index name, Category category, std::string detail, glsl::TokenRange tokens,
                      std::vector<OutlineEntry>& entries) const {
        if (name == glsl::none || shader_.tokens[name].file != file_ || shader_.tokens[name].from_macro)
            return nullptr;
        const Location place = shader_.where(name);
        const Location whole = shader_.where(tokens);
        const bool holds_name = whole.file == place.file && whole.offset <= place.offset &&
                                place.end().offset <= whole.end().offset;
        return &entries.emplace_back(OutlineEntry{std::string(shader_.text(name)), category,
                                                  std::move(detail), holds_name ? whole : place, place});
    }

    void add_declaration(const glsl::Declaration& declaration, std::vector<OutlineEntry>& entries) const {
        if (declaration.function != glsl::none) {
            if (declaration.body != glsl::none)
                add(declaration.declarators[0].name, Category::function,
                    function_signature(analysis_, shader_, declaration).label, declaration.tokens, entries);
            return;
        }
        if (OutlineEntry* structure =
                declaration.has_members
                    ? add(declaration.type_name, Category::structure, "", declaration.type_tokens, entries)
                    : nullptr) {
            for (const glsl::Index member : declaration.members)
                add_declaration(shader_.declarations[member], structure->children);
        }
        for (const glsl::Index index : declaration.variables) {
            if (index == glsl::none || declaration.kind != glsl::Declaration::Kind::variables)
                continue;
            const glsl::Variable& variable = shader_.variables[index];
            const bool is_alone = declaration.variables.size() == 1 && !declaration.has_members;
            add(variable.token, category_of(symbol_kind_of(variable)), to_string(variable.type),
                is_alone ? declaration.tokens : variable.declarator, entries);
        }
    }

    const Analysis& analysis_;
    const glsl::Shader& shader_;
    glsl::Index file_;
};

/// The entry for a command that names something, makes a texture, starts a pass or draws.
std::optional<OutlineEntry> scene_entry(const glib::Statement& statement, bool draws) {
    const std::string_view kind = statement.spec->name;
    const Location& first = statement.tokens[0].where;
    const Location rest = statement.tokens.size() > 1
                              ? spanning(statement.tokens[1].where, statement.tokens.back().where)
                              : first.end();
    OutlineEntry entry{std::string(kind), Category::command, on_one_line(rest), statement.extent(), first};
    if (!glsl::is_one_of(kind, "Program Variable For ObjectBegin CameraBegin Preset")) {
        const glib::CommandSignature& signature = statement.spec->signatures[0];
        const bool has_unit = !signature.empty() && (signature[0].kind == glib::ArgumentKind::unit ||
                                                     signature[0].kind == glib::ArgumentKind::units);
        return draws || has_unit || kind == "ObjectInstance" ? std::optional(entry) : std::nullopt;
    }
    entry.category = kind == "Variable" ? Category::uniform : Category::block;
    if (!statement.command || trimmed(statement.command->words[0].text).empty())
        return entry;
    const glib::Word& name = statement.command->words[0];
    entry.detail = std::exchange(entry.name, name.text);
    entry.name_place = name.where.file ? name.where : rest;
    for (const glib::Assignment& setting : statement.command->assignments) {
        if (kind == "Variable")
            entry.detail = on_one_line(setting.value.where);
        else
            entry.children.push_back(
                {setting.uniform.text, Category::uniform, on_one_line(setting.value.where),
                 spanning(setting.uniform.where, setting.value.where), setting.uniform.where});
    }
    return entry;
}

std::vector<OutlineEntry> scene_outline(const Analysis& analysis) {
    std::set<std::size_t> drawing;
    for (const scene::Draw& draw : analysis.loaded().scene.draws)
        drawing.insert(draw.where.offset);
    std::vector<OutlineEntry> open(1); // The file, and then the blocks that have not ended.
    const auto add = [&](OutlineEntry entry) {
        if (open.size() > 1)
            open.back().extent = spanning(open.back().extent, entry.extent);
        open.back().children.push_back(std::move(entry));
    };
    const auto end_block = [&] {
        OutlineEntry block = std::move(open.back());
        open.pop_back();
        add(std::move(block));
    };
    for (const glib::Statement& statement : analysis.tree().statements) {
        const std::string_view kind = statement.spec ? statement.spec->name : "";
        auto entry = statement.spec
                         ? scene_entry(statement, drawing.contains(statement.tokens[0].where.offset))
                         : std::nullopt;
        if (glsl::is_one_of(kind, "EndFor ObjectEnd CameraEnd") && open.size() > 1) {
            open.back().extent = spanning(open.back().extent, statement.extent());
            end_block();
        } else if (entry && glsl::is_one_of(kind, "For ObjectBegin CameraBegin") &&
                   open.size() <= limits::loop_nesting_depth) {
            open.push_back(std::move(*entry));
        } else if (entry) {
            add(std::move(*entry));
        }
    }
    while (open.size() > 1)
        end_block();
    return std::move(open[0].children);
}

} // namespace

std::vector<OutlineEntry> outline(const Document& document) {
    if (document.is_scene())
        return scene_outline(*document.analysis);
    const StageUse use = document.analysis->first_use_of(document.path);
    return use.shader ? ShaderOutliner(*document.analysis, use).outline() : std::vector<OutlineEntry>();
}

} // namespace glibview::language
