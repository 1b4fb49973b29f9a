#include "language/features.hpp"

#include <algorithm>

namespace glibview::language {

std::vector<SymbolGroup> groups_at(Workspace& workspace, const Document& document, std::size_t offset) {
    std::vector<SymbolGroup> groups;
    const auto add_group_at = [&](const std::shared_ptr<const Analysis>& analysis, const Path& path,
                                  std::size_t at) {
        const SymbolIndex& index = analysis->symbols();
        const Occurrence* found = index.occurrence_at(analysis->text_at(path), at);
        const auto is_known = [&](const SymbolGroup& known) {
            return known.analysis == analysis && known.group == index.symbol_of(*found).group;
        };
        if (found != nullptr && std::ranges::none_of(groups, is_known))
            groups.push_back({analysis, index.symbol_of(*found).group});
    };
    add_group_at(document.analysis, document.path, offset);

    // Another scene may pair one of these files with a stage of its own, which a third scene uses too.
    std::map<Path, std::vector<std::shared_ptr<const Analysis>>> users;
    for (std::size_t next = 0; next < groups.size();) {
        const SymbolGroup visited = groups[next++]; // This is a copy, since the list grows meanwhile.
        const SymbolIndex& index = visited.analysis->symbols();
        for (const Occurrence& one : index.occurrences) {
            if (index.symbol_of(one).group != visited.group)
                continue;
            const Path& path = *visited.analysis->path_of(one.where.file);
            if (!users.contains(path))
                users[path] = workspace.analyses_using(path);
            for (const auto& analysis : users[path])
                add_group_at(analysis, path, one.where.offset);
        }
    }
    return groups;
}

std::vector<Occurrence> references(std::span<const SymbolGroup> groups) {
    std::map<std::pair<Path, std::size_t>, Occurrence> by_place;
    for (const SymbolGroup& group : groups) {
        const SymbolIndex& index = group.analysis->symbols();
        for (const Occurrence& one : index.occurrences) {
            if (index.symbol_of(one).group == group.group)
                by_place.try_emplace({*group.analysis->path_of(one.where.file), one.where.offset}, one);
        }
    }
    std::vector<Occurrence> found;
    found.reserve(by_place.size());
    for (auto& entry : by_place)
        found.push_back(std::move(entry.second));
    return found;
}

} // namespace glibview::language
