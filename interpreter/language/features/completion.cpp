#include "language/features/completion.hpp"

#include <algorithm>

namespace glibview::language {

Completions complete(const Workspace& workspace, const Document& document, std::size_t offset) {
    if (document.is_in_comment(offset))
        return {document.where(offset)};
    return document.is_scene() ? complete_in_scene(workspace, document, offset)
                               : complete_in_shader(workspace, document, offset);
}

Location word_before(const Document& document, std::size_t offset) {
    std::size_t start = offset;
    while (start > 0 && glsl::is_word_character(document.text->text()[start - 1]))
        --start;
    return document.where(start, offset - start);
}

Completions complete_file_name(const Workspace& workspace, const Document& document, const Location& typed,
                               const FileRanker& rank_of) {
    constexpr int folder_rank = 5;
    const std::size_t name_start = typed.text().find_last_of("/\\") + 1;
    std::string route(typed.text().substr(0, name_start));
    std::ranges::replace(route, '\\', '/');
    const Path folder = (document.path.parent_path() / to_path(route)).lexically_normal();

    Completions found{document.where(typed.offset + name_start, typed.length - name_start)};
    const auto entries = workspace.files().list(folder);
    for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>()) {
        const Path path = folder / to_path(entry.name);
        if (entry.name.starts_with('.') || path == document.path)
            continue;
        if (entry.is_folder)
            found.items.push_back(
                {.label = entry.name + "/", .category = Category::folder, .rank = folder_rank});
        else if (const auto rank = rank_of(path))
            found.items.push_back({.label = entry.name, .category = Category::file, .rank = *rank});
    }
    return found;
}

} // namespace glibview::language
