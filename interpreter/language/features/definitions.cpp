#include "base/find_file.hpp"
#include "language/features.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

std::vector<Location> file_named_at(const Workspace& workspace, const Document& document,
                                    std::size_t offset) {
    const Analysis& analysis = *document.analysis;
    if (const StageUse use = analysis.first_use_of(document.path); use.shader != nullptr) {
        for (const glsl::Include& include : use.shader->includes) {
            if (include.name.file == use.shader->files[use.file] && touches(include.name, offset))
                return {{include.file, include.file->line_start(1)}};
        }
    }
    const glib::Statement* statement = document.is_scene() ? analysis.tree().statement_at(offset) : nullptr;
    if (statement == nullptr || !statement->command)
        return {};
    for (const glib::Word& word : statement->command->words) {
        if (!touches(word.where, offset))
            continue;
        // A fragment shader's name may be followed by that of one of its passes.
        for (const std::string& name : {word.text, word.text.substr(0, word.text.rfind('#'))}) {
            const FileSearch search = find_file(workspace.files(), name, document.path.parent_path());
            if (search.found && !workspace.files().list(*search.found))
                return {{make_source(*search.found, ""), 0}};
        }
    }
    return {};
}

} // namespace

std::vector<Location> definitions(const Workspace& workspace, const Document& document, std::size_t offset) {
    const SymbolIndex& index = document.analysis->symbols();
    const Occurrence* start = index.occurrence_at(document.text, offset);
    if (start == nullptr)
        return file_named_at(workspace, document, offset);
    const Symbol& symbol = index.symbol_of(*start);
    const auto is_start = [&](const Location& where) {
        return where.file == start->where.file && where.offset == start->where.offset;
    };
    if (symbol.kind == SymbolKind::function && symbol.declaration != nullptr) {
        const auto name =
            symbol.shader->spelling(symbol.shader->tokens[symbol.declaration->declarators[0].name]);
        return name ? std::vector{*name} : std::vector<Location>();
    }

    std::vector<Location> own;
    std::vector<Location> others;
    for (const Occurrence& one : index.occurrences) {
        if (one.role != Occurrence::Role::declaration || index.symbol_of(one).group != symbol.group)
            continue;
        const bool is_repeat = !others.empty() && others.back().file == one.where.file &&
                               others.back().offset == one.where.offset;
        if (one.symbol == start->symbol)
            own.push_back(one.where);
        else if (!is_start(one.where) && !is_repeat)
            others.push_back(one.where);
    }
    const bool prefers_others = start->role == Occurrence::Role::declaration || own.empty();
    return prefers_others && !others.empty() ? others : own;
}

} // namespace glibview::language
