#include "grade/find_scenes.hpp"

#include "grade/find_submissions.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>

namespace glibview {
namespace {

namespace fs = std::filesystem;

bool leads_to_folder(const Path& path) {
    std::error_code reported_by_loading;
    return fs::is_directory(path, reported_by_loading);
}

Path full_path(const Path& path) {
    return fs::absolute(path.empty() ? "." : path).lexically_normal();
}

Path shared_folder(const Path& a, const Path& b) {
    Path shared;
    for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end() && *i == *j; ++i, ++j)
        shared /= *i;
    return shared;
}

/// macOS keeps a file's attributes in "._NAME" wherever the disk or archive has no place for them.
bool is_scene_name(const Path& path) {
    return is_glib_name(path) && !to_utf8(path.filename()).starts_with("._");
}

/// Whether a link leads to a folder that it is in.
bool leads_back(const Path& link) {
    std::error_code error;
    const Path target = fs::canonical(link, error);
    return shared_folder(target, fs::canonical(link.parent_path(), error)) == target;
}

std::vector<FoundScene> scenes_below(const Path& root) {
    std::vector<FoundScene> scenes;
    std::set<Path> searched;
    // Links wait at the back, so that a folder with two names is found by its own.
    for (std::deque<Path> folders{root}; !folders.empty();) {
        const Path folder = folders.front();
        folders.pop_front();
        std::error_code error;
        if (!searched.insert(fs::weakly_canonical(folder, error)).second)
            continue;
        std::set<Path> entries;
        for (fs::directory_iterator i(folder, error); !error && i != fs::directory_iterator();
             i.increment(error))
            entries.insert(i->path());
        if (error)
            scenes.push_back(
                failed_entry(folder, "unreadable-file"_code, "cannot read this folder: " + error.message()));

        for (const Path& entry : entries) {
            if (!leads_to_folder(entry)) {
                if (is_scene_name(entry))
                    scenes.push_back({entry});
            } else if (!fs::is_symlink(entry, error)) {
                folders.push_front(entry);
            } else if (!leads_back(entry)) {
                folders.push_back(entry);
            }
        }
    }
    if (scenes.empty())
        scenes.push_back(
            failed_entry(root, "no-scene"_code, "there is no .glib file in or below this folder"));
    std::ranges::sort(scenes, {}, &FoundScene::path);
    return scenes;
}

} // namespace

FoundScene failed_entry(const Path& path, const Code& code, std::string message) {
    FoundScene entry{.path = path, .is_scene = false};
    entry.remarks.error(code, {make_source(path, "")}, std::move(message));
    return entry;
}

bool holds_a_scene(const Path& folder) {
    return std::ranges::any_of(scenes_below(folder), &FoundScene::is_scene);
}

std::vector<FoundScene> find_scenes(std::span<const Path> paths, const SearchOptions& options,
                                    Diagnostics& notes) {
    std::vector<Path> downloads(paths.begin(), paths.end());
    std::erase_if(downloads, [&](const Path& path) { return !is_download(path, options); });
    SubmissionFinder submissions(downloads, options);
    const auto scenes_at = [&](const Path& path) {
        if (std::ranges::count(downloads, path) > 0)
            return submissions.scenes_in(path, notes);
        return leads_to_folder(path) ? scenes_below(path) : std::vector<FoundScene>{{path}};
    };

    std::vector<FoundScene> scenes;
    std::set<Path> seen;
    std::optional<Path> top;
    for (const Path& path : paths) {
        const bool is_folder = leads_to_folder(path);
        const Path folder = is_folder ? full_path(path) : full_path(path).parent_path();
        top = shared_folder(top.value_or(folder), folder);
        for (FoundScene& scene : scenes_at(path)) {
            if (seen.insert(full_path(scene.path)).second)
                scenes.push_back(std::move(scene));
        }
    }
    for (FoundScene& scene : scenes) {
        // Two of Windows' drives share no folder.
        const Path full = full_path(scene.path);
        scene.short_path = top->empty() ? full.relative_path() : full.lexically_relative(*top);
    }
    return scenes;
}

} // namespace glibview
