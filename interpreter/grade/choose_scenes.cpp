#include "grade/choose_scenes.hpp"

#include "base/limits.hpp"
#include "load/sceneless/openable_files.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace glibview::grade {

ChosenScenes choose_scenes(const Files& files, std::span<const Path> candidates, Authors authors) {
    std::set<Path> program_folders;
    for (const Path& path : candidates) {
        if (!is_glib_name(path) &&
            (authors == Authors::many || program_folders.size() < limits::submission_scenes))
            program_folders.insert(path.parent_path());
    }
    std::map<Path, load::OpenableFile> weighed;
    for (const Path& folder : program_folders) {
        for (const load::OpenableFile& file : load::openable_files_in(files, folder))
            weighed[file.path] = file;
    }

    ChosenScenes chosen;
    std::vector<Path> samples;
    for (const Path& path : candidates) {
        const auto file = weighed.find(path);
        if (file == weighed.end() ? is_glib_name(path)
                                  : file->second.role == load::OpenableFile::Role::scene) {
            const bool is_sample = authors == Authors::one && file != weighed.end() && file->second.is_sample;
            (is_sample ? samples : chosen.scenes).push_back(path);
        } else if (is_glib_name(path)) {
            chosen.notes.note("left-over-scene"_code, {make_source(path, "")},
                              "this scene is not checked, because " + file->second.reason);
        }
    }
    if (chosen.scenes.empty())
        chosen.scenes = std::move(samples);
    return chosen;
}

} // namespace glibview::grade
