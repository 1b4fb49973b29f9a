#include "grade/download/corrections.hpp"

#include "base/unicode.hpp"
#include "grade/download/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::grade {
namespace {

std::string name_before_upload(const std::string& name, const FileReferences& references) {
    if (references.has(name) || name.find('/') != std::string::npos)
        return name;
    const std::string first = parse_upload_name(name).original_name;
    // As in a URL, a space may have become a plus sign.
    for (std::string spaced : {name, first}) {
        std::ranges::replace(spaced, '+', ' ');
        if (!references.has(first) && references.has(spaced))
            return spaced;
    }
    return first;
}

} // namespace

void restore_upload_names(std::vector<DownloadFile>& uploads, const FileReferences& references,
                          const Path& folder, Diagnostics& notes) {
    std::map<std::string, std::vector<DownloadFile*>> by_first_name;
    for (DownloadFile& file : uploads)
        by_first_name[case_folded(name_before_upload(file.name, references))].push_back(&file);

    std::vector<DownloadFile> copies;
    for (const auto& [key, files] : by_first_name) {
        const auto unchanged =
            std::ranges::find(files, key, [](const DownloadFile* file) { return case_folded(file->name); });
        DownloadFile& chosen = unchanged != files.end() ? **unchanged : *files.back();
        const std::string first_name = name_before_upload(chosen.name, references);
        const Path path = to_path(first_name);
        // A download has only the current attempt, so "part-1.glib"
        // and "part-2.glib" were handed in together.
        if (files.size() > 1 && is_source_name(path) &&
            (load::is_scene_name(path) || !references.has(first_name)))
            continue;
        for (const DownloadFile* other : files) {
            if (other != &chosen && references.has(first_name))
                notes.note(
                    "later-upload"_code, {make_source(folder / to_path(other->name), "")},
                    fmt::format("no scene names this file; '{}' is used for '{}'", chosen.name, first_name));
        }
        // A model may ask for "wood-1.bmp", or for "wood.bmp".
        if (!is_source_name(path) && chosen.name != first_name)
            copies.push_back(chosen);
        chosen.name = first_name;
    }
    uploads.insert(uploads.end(), copies.begin(), copies.end());
}

} // namespace glibview::grade
