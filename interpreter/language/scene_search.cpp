#include "language/scene_search.hpp"

#include "base/source.hpp"
#include "base/unicode.hpp"
#include "load/sceneless/stage_files.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

// These bounds keep a keystroke quick in a folder that holds a whole class's work.
constexpr int max_levels_up = 2;
constexpr std::size_t max_folders_searched = 100;
constexpr std::size_t max_files_searched = 300;

bool is_inside(const Path& path, const Path& folder) {
    const Path route = path.lexically_relative(folder);
    return !route.empty() && *route.begin() != "..";
}

/// The folders to search, with the nearest first.
std::vector<Path> folders_near(const Files& files, const Path& shader, std::span<const Path> roots) {
    const auto is_in_project = [&](const Path& path) {
        return std::ranges::any_of(roots, [&](const Path& root) { return is_inside(path, root); });
    };
    const bool has_project = is_in_project(shader);
    std::vector<Path> folders;
    const auto add = [&](const Path& folder) {
        if (std::ranges::count(folders, folder) == 0)
            folders.push_back(folder);
    };
    Path above = shader.parent_path();
    for (int level = 0; level <= max_levels_up && (!has_project || is_in_project(above)); ++level) {
        add(above);
        auto entries = has_project ? files.list(above) : std::vector<FolderEntry>();
        if (entries) {
            std::ranges::sort(*entries, {}, &FolderEntry::name);
            for (const FolderEntry& entry : *entries) {
                if (entry.is_folder && !entry.name.starts_with('.') && folders.size() < max_folders_searched)
                    add(above / to_path(entry.name));
            }
        }
        above = above.parent_path();
    }
    return folders;
}

} // namespace

SceneSearch search_near(const Files& files, const Path& shader, std::span<const Path> roots) {
    SceneSearch search;
    const auto text_of = [&](const Path& path) {
        search.stamps[path] = files.stamp(path);
        const auto source = read_source(files, path);
        return source ? case_folded((*source)->text()) : "";
    };
    const auto own = read_source(files, shader);
    const bool may_be_included =
        !load::stage_by_name(shader) || (own && (*own)->text().find("main") == std::string::npos);
    const std::string name = case_folded(to_utf8(shader.filename()));

    std::vector<Path> other_scenes;
    std::vector<Path> includers;
    for (const Path& folder : folders_near(files, shader, roots)) {
        search.stamps[folder] = files.stamp(folder);
        std::vector<std::string> names = load::file_names_in(files, folder);
        std::stable_partition(names.begin(), names.end(),
                              [&](const std::string& one) { return to_path(one).stem() == shader.stem(); });
        const bool is_scenes_folder_likely =
            is_inside(shader, folder) || folder.parent_path() == shader.parent_path().parent_path();
        for (const std::string& file : names) {
            const Path path = folder / to_path(file);
            const bool is_scene = is_glib_name(path);
            const bool may_include = may_be_included && path != shader && load::stage_by_name(path);
            if ((!is_scene && !may_include) || search.stamps.size() >= max_files_searched)
                continue;
            if (text_of(path).find(name) != std::string::npos)
                (is_scene ? search.candidates : includers).push_back(path);
            else if (is_scene && may_be_included && is_scenes_folder_likely)
                other_scenes.push_back(path);
        }
    }
    // A scene doesn't name the files that its shaders include.
    if (!includers.empty() || (may_be_included && search.candidates.empty()))
        search.candidates.insert(search.candidates.end(), other_scenes.begin(), other_scenes.end());
    search.candidates.insert(search.candidates.end(), includers.begin(), includers.end());
    return search;
}

} // namespace glibview::language
