#include "language/features.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

std::vector<Location> file_named_at(const Workspace& workspace, const Document& document,
                                    std::size_t offset) {
    for (const FileLink& link : file_links(workspace, document.text, document.kind)) {
        if (link.exists && touches(link.where, offset))
            return {{make_source(link.target, ""), 0}};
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
