#include "grade/download/corrections.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::grade {
namespace {

std::string file_name_key(const std::string& path) {
    return case_folded(path.substr(path.rfind('/') + 1));
}

std::set<std::string> path_keys(const FilesByPath& files) {
    std::set<std::string> keys;
    for (const auto& [name, file] : files)
        keys.insert(case_folded(name));
    return keys;
}

/// The loose scenes that have all their shaders loose too, and the files that those name.
std::set<std::string> self_contained(const FilesByPath& loose, archive::NestedZipReader& zip_reader) {
    const std::set<std::string> present = path_keys(loose);
    std::set<std::string> names;
    FileReferences references;
    for (const auto& [name, file] : loose) {
        const bool is_scene = load::is_scene_name(to_path(name));
        if (is_scene &&
            std::ranges::all_of(shaders_named_by(file, zip_reader), [&](const std::string& shader) {
                return present.contains(case_folded(shader));
            })) {
            names.insert(name);
            references.add(file, zip_reader);
        }
    }
    for (const auto& [name, file] : loose) {
        if (!names.empty() && !load::is_scene_name(to_path(name)))
            references.add(file, zip_reader);
    }
    for (const auto& [name, file] : loose) {
        if (references.has(file_name_key(name)))
            names.insert(name);
    }
    return names;
}

/// A path in a project that a loose file of the same name may be meant for.
struct CorrectionTarget {
    StudentProject* project = nullptr;
    std::string path;

    const DownloadFile* existing_file() const {
        const auto file = project->files.find(path);
        return file == project->files.end() ? nullptr : &file->second;
    }
    std::ptrdiff_t depth() const { return std::ranges::count(path, '/'); }
    std::string label() const {
        return fmt::format("'{}' in {}", path,
                           project->zip.empty() ? "the earlier attempt" : "'" + project->zip + "'");
    }
};

/// Returns, by file name, the places where a correction could go: each project's files, and the files among
/// `wanted` that its scenes name but that it lacks.
std::map<std::string, std::vector<CorrectionTarget>>
correction_targets(std::span<StudentProject> projects, const std::set<std::string>& wanted,
                   archive::NestedZipReader& zip_reader) {
    std::map<std::string, std::vector<CorrectionTarget>> targets;
    for (StudentProject& project : projects) {
        std::set<std::string> paths = path_keys(project.files);
        std::set<std::string> file_names;
        for (const auto& [path, file] : project.files) {
            file_names.insert(file_name_key(path));
            targets[file_name_key(path)].push_back({&project, path});
        }
        for (const auto& [path, file] : project.files) {
            if (!load::is_scene_name(to_path(path)) || std::ranges::includes(file_names, wanted))
                continue;
            std::vector<std::string> named = shaders_named_by(file, zip_reader);
            FileReferences references;
            references.add(file, zip_reader);
            for (const std::string& name : wanted) {
                if (!is_source_name(to_path(name)) && references.has(name))
                    named.push_back(path.substr(0, path.rfind('/') + 1) + name);
            }
            for (const std::string& lacking : named) {
                if (!lacking.starts_with("../") && !file_names.contains(file_name_key(lacking)) &&
                    paths.insert(case_folded(lacking)).second)
                    targets[file_name_key(lacking)].push_back({&project, lacking});
            }
        }
    }
    return targets;
}

/// Chooses where a correction goes: to every place where the file is missing, or else to the place that is
/// least deep.
std::vector<CorrectionTarget> choose_targets(const DownloadFile& file, std::vector<CorrectionTarget> targets,
                                             const Location& where, archive::NestedZipReader& zip_reader,
                                             Diagnostics& notes) {
    const auto has_file = [](const CorrectionTarget& target) { return target.existing_file() != nullptr; };
    if (!std::ranges::all_of(targets, has_file)) {
        std::erase_if(targets, has_file);
        for (const CorrectionTarget& target : targets)
            notes.note("later-upload"_code, where,
                       fmt::format("this is used as {}, where that file is missing", target.label()));
        return targets;
    }
    const auto same = std::ranges::find_if(targets, [&](const CorrectionTarget& target) {
        return have_same_bytes(file, *target.existing_file(), zip_reader);
    });
    if (same != targets.end())
        return {*same};
    std::ranges::stable_sort(targets, {}, &CorrectionTarget::depth);
    if (targets.size() > 1 && targets[0].depth() == targets[1].depth()) {
        if (is_source_name(to_path(file.name)))
            notes.warning("later-upload"_code, where,
                          fmt::format("this may be meant to replace {} or {}; glibview cannot tell which, so "
                                      "it replaces neither",
                                      targets[0].label(), targets[1].label()));
        return {};
    }
    notes.note("later-upload"_code, where, fmt::format("this is used in place of {}", targets[0].label()));
    return {targets[0]};
}

} // namespace

void apply_corrections(FilesByPath& loose, std::span<StudentProject> projects, const Path& folder,
                       archive::NestedZipReader& zip_reader, Diagnostics& notes) {
    if (loose.empty() || projects.empty())
        return;
    const std::set<std::string> independent = self_contained(loose, zip_reader);
    std::set<std::string> wanted;
    for (const auto& [name, file] : loose)
        wanted.insert(file_name_key(name));
    auto targets = correction_targets(projects, wanted, zip_reader);

    std::vector<std::string> moved;
    for (const auto& [name, file] : loose) {
        const std::vector<CorrectionTarget>& candidates = targets[file_name_key(name)];
        if (candidates.empty() || independent.contains(name) || file.link ||
            file.origin == FileOrigin::assets)
            continue;
        for (const CorrectionTarget& target :
             choose_targets(file, candidates, {make_source(folder / to_path(name), "")}, zip_reader, notes)) {
            target.project->files[target.path] = {target.path, file.stored};
            moved.push_back(name);
        }
    }
    for (const std::string& name : moved) {
        if (load::is_scene_name(to_path(name)))
            loose.erase(name);
    }
    // A scene that stays loose may use the same files.
    if (std::ranges::none_of(loose,
                             [](const auto& item) { return load::is_scene_name(to_path(item.first)); })) {
        for (const std::string& name : moved)
            loose.erase(name);
    }
}

} // namespace glibview::grade
