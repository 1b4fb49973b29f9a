#include "language/symbols/index_builder.hpp"

#include <algorithm>

namespace glibview::language {

SymbolKind symbol_kind_of(const glsl::Variable& variable) {
    if (variable.is_constant)
        return SymbolKind::constant;
    switch (variable.storage) {
    case glsl::Storage::local: return SymbolKind::local;
    case glsl::Storage::parameter: return SymbolKind::parameter;
    case glsl::Storage::input: return SymbolKind::input;
    case glsl::Storage::output: return SymbolKind::output;
    case glsl::Storage::uniform: return SymbolKind::uniform;
    case glsl::Storage::member: return SymbolKind::member;
    default: return SymbolKind::global;
    }
}

std::span<const Occurrence> SymbolIndex::occurrences_in(const Source& file) const {
    const auto file_of = [](const Occurrence& one) { return one.where.file.get(); };
    return {std::ranges::lower_bound(occurrences, file.get(), std::less(), file_of),
            std::ranges::upper_bound(occurrences, file.get(), std::less(), file_of)};
}

const Occurrence* SymbolIndex::occurrence_at(const Source& file, std::size_t offset) const {
    const auto in_file = occurrences_in(file);
    const auto found = std::ranges::lower_bound(in_file, offset, std::less(),
                                                [](const Occurrence& one) { return one.where.end().offset; });
    return found != in_file.end() && found->where.offset <= offset ? &*found : nullptr;
}

const Occurrence* SymbolIndex::declaration_of(std::size_t symbol) const {
    const auto found = std::ranges::find_if(occurrences, [&](const Occurrence& one) {
        return one.symbol == symbol && one.role == Occurrence::Role::declaration;
    });
    return found == occurrences.end() ? nullptr : &*found;
}

std::size_t IndexBuilder::add(const Symbol& added) {
    const std::size_t index = index_.symbols.size();
    index_.symbols.emplace_back(added).group = index;
    return index;
}

void IndexBuilder::mention(std::size_t named, Location where, Occurrence::Role role) {
    if (where.file != last_file_.first) {
        const Path* path = analysis_.path_of(where.file);
        last_file_ = {where.file, path ? analysis_.text_at(*path) : nullptr};
    }
    where.file = last_file_.second;
    if (where.file)
        index_.occurrences.push_back({std::move(where), named, role});
    else
        symbol(named).is_generated = true;
}

/// Until finish(), the groups are a disjoint-set forest, in which `group` leads towards the root.
std::size_t IndexBuilder::group_of(std::size_t index) {
    while (symbol(index).group != index)
        index = symbol(index).group = symbol(symbol(index).group).group;
    return index;
}

void IndexBuilder::link(std::size_t a, std::size_t b) {
    const auto [first, second] = std::minmax({group_of(a), group_of(b)});
    symbol(second).group = first;
}

SymbolIndex IndexBuilder::finish() && {
    std::vector<Occurrence>& all = index_.occurrences;
    std::stable_sort(all.begin(), all.end(), [](const Occurrence& a, const Occurrence& b) {
        return a.where.file == b.where.file ? a.where.offset < b.where.offset : a.where.file < b.where.file;
    });
    for (std::size_t i = 1; i < all.size(); ++i) {
        if (all[i].where.offset == all[i - 1].where.offset && all[i].where.file == all[i - 1].where.file)
            link(all[i].symbol, all[i - 1].symbol);
    }
    for (std::size_t i = 0; i < index_.symbols.size(); ++i)
        symbol(i).group = group_of(i);
    return std::move(index_);
}

SymbolIndex index_symbols(const Analysis& analysis) {
    IndexBuilder builder(analysis);
    std::map<const glsl::ShaderProgram*, ProgramSymbols> indexed; // Programs may share their shaders.
    std::vector<const ProgramSymbols*> programs;
    for (const auto& shaders : analysis.loaded().shaders) {
        if (shaders && !indexed.contains(shaders.get()))
            indexed[shaders.get()] = index_program(builder, *shaders);
        programs.push_back(shaders ? &indexed[shaders.get()] : nullptr);
    }
    index_scene(builder, programs);
    return std::move(builder).finish();
}

} // namespace glibview::language
