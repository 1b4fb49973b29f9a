#include "grade/find_scenes.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "grade/choose_scenes.hpp"
#include "grade/download/references.hpp"
#include "grade/find_submissions.hpp"
#include "system/disk.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>

namespace glibview::grade {
namespace {

namespace fs = std::filesystem;

bool leads_to_folder(const Path& path) {
    std::error_code reported_by_loading;
    return fs::is_directory(path, reported_by_loading);
}

Path full_path(const Path& path) {
    return fs::absolute(path.empty() ? "." : path).lexically_normal();
}

Path common_ancestor(const Path& a, const Path& b) {
    Path shared;
    for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end() && *i == *j; ++i, ++j)
        shared /= *i;
    return shared;
}

/// Whether a symbolic link leads to a folder that contains the link.
bool is_link_to_ancestor(const Path& link) {
    std::error_code error;
    const Path target = fs::canonical(link, error);
    return common_ancestor(target, fs::canonical(link.parent_path(), error)) == target;
}

FoundScene scene_on_disk(const Path& path) {
    FoundScene scene{path};
    archive::NestedZipReader zip_reader(system::disk());
    if (is_glib_name(path))
        fail_if_empty(scene, {path, {}, system::disk().stamp(path).size}, zip_reader);
    return scene;
}

/// Applies the rule for a student's files to a plain folder. An editor's backups are never checked, and other
/// hidden scenes are checked only if there is no visible one.
void leave_out_hidden(std::vector<FoundScene>& scenes, const Path& root, Diagnostics& notes) {
    const auto name_of = [&](const FoundScene& scene) {
        return to_generic_path(scene.path.lexically_relative(root));
    };
    const bool has_visible_scene = std::ranges::any_of(scenes, [&](const FoundScene& scene) {
        return scene.is_scene && !is_hidden(name_of(scene)) && !enclosing_backup(name_of(scene));
    });
    std::erase_if(scenes, [&](const FoundScene& scene) {
        const std::string name = name_of(scene);
        const auto backup = enclosing_backup(name);
        const bool is_left_out = backup || (has_visible_scene && is_hidden(name));
        if (is_left_out)
            note_hidden(notes, root / to_path(backup.value_or(name)));
        return is_left_out;
    });
}

std::vector<FoundScene> scenes_below(const Path& root, Diagnostics& notes) {
    std::vector<FoundScene> scenes;
    std::vector<Path> candidates;
    std::set<Path> searched;
    // Links are searched last, so that a folder with two names is found by its real one.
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
            if (is_system_file(to_utf8(entry.filename())))
                continue;
            if (!leads_to_folder(entry)) {
                if (load::is_scene_name(entry))
                    candidates.push_back(entry);
            } else if (!fs::is_symlink(entry, error)) {
                folders.push_front(entry);
            } else if (!is_link_to_ancestor(entry)) {
                folders.push_back(entry);
            }
        }
    }
    const ChosenScenes chosen = choose_scenes(system::disk(), candidates, Authors::many);
    notes.append(chosen.notes);
    std::ranges::transform(chosen.scenes, std::back_inserter(scenes), scene_on_disk);
    leave_out_hidden(scenes, root, notes);
    if (scenes.empty())
        scenes.push_back(
            failed_entry(root, "no-scene"_code, "there is no .glib file in or below this folder"));
    std::ranges::sort(scenes, {}, &FoundScene::path);
    return scenes;
}

} // namespace

FoundScene failed_entry(const Path& path, const Code& code, std::string message) {
    FoundScene entry{.path = path, .is_scene = false};
    entry.diagnostics.error(code, {make_source(path, "")}, std::move(message));
    return entry;
}

void fail_if_empty(FoundScene& scene, const archive::StoredFile& stored,
                   archive::NestedZipReader& zip_reader) {
    const auto text = stored.size <= limits::text_file_bytes ? zip_reader.read(stored) : Failure();
    if (text && has_no_commands(make_source(scene.path, *text)))
        scene.diagnostics.error("no-shapes"_code, {make_source(scene.path, "")},
                                trimmed(*text).empty() ? "this scene is empty"
                                                       : "this scene has no commands, only comments");
}

std::vector<FoundScene> find_scenes(std::span<const Path> paths, const SearchOptions& options,
                                    Diagnostics& notes) {
    std::vector<Path> downloads(paths.begin(), paths.end());
    std::erase_if(downloads, [&](const Path& path) { return !is_download(path, options); });
    SubmissionFinder submissions(downloads, options);
    const auto scenes_at = [&](const Path& path) {
        if (std::ranges::count(downloads, path) > 0)
            return submissions.scenes_in(path, notes);
        return leads_to_folder(path) ? scenes_below(path, notes) : std::vector{scene_on_disk(path)};
    };

    std::vector<FoundScene> scenes;
    std::set<Path> seen;
    std::optional<Path> top;
    for (const Path& path : paths) {
        const bool is_folder = leads_to_folder(path);
        const Path folder = is_folder ? full_path(path) : full_path(path).parent_path();
        top = common_ancestor(top.value_or(folder), folder);
        for (FoundScene& scene : scenes_at(path)) {
            if (seen.insert(full_path(scene.path)).second)
                scenes.push_back(std::move(scene));
        }
    }
    for (FoundScene& scene : scenes) {
        // On Windows, paths on two drives have no folder in common.
        const Path full = full_path(scene.path);
        scene.short_path = top->empty() ? full.relative_path() : full.lexically_relative(*top);
    }
    return scenes;
}

} // namespace glibview::grade
