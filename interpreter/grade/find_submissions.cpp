#include "grade/find_submissions.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

bool is_graders(const Path& path, const SearchOptions& options) {
    const auto is_it = [real = real_path(path)](const Path& other) { return real_path(other) == real; };
    return std::ranges::any_of(options.graders_files, is_it) || std::ranges::any_of(options.assets, is_it);
}

bool has_only_canvas_names(const Path& folder, std::span<const FolderEntry> entries,
                           const SearchOptions& options) {
    bool has_any = false;
    for (const FolderEntry& entry : entries) {
        const Path path = folder / to_path(entry.name);
        const auto named = parse_platform_name(entry.name, entry.is_folder);
        if (named && named->platform == Platform::canvas)
            has_any = true;
        else if (!is_clutter(entry.name) && !is_graders(path, options) &&
                 (!entry.is_folder || holds_a_scene(path)))
            return false;
    }
    return has_any;
}

std::string reason_for_no_scene(const Submission& submission) {
    if (submission.files.empty())
        return "no file was handed in";
    constexpr std::array other_archives{".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2"};
    for (const auto& [path, stored] : submission.files) {
        if (std::ranges::count(other_archives, lower_case_extension(path)) > 0)
            return fmt::format("no .glib file was handed in, unless it is in '{}'; only zips are opened",
                               to_utf8(path));
    }
    const std::size_t others = submission.files.size() - 1;
    return fmt::format("no .glib file was handed in, only '{}'{}", to_utf8(submission.files.begin()->first),
                       others > 0 ? " and " + counted(others, "other file") : "");
}

} // namespace

bool is_download(const Path& path, const SearchOptions& options) {
    const auto entries = disk().list(path);
    if (!entries)
        return is_zip_name(path);
    return options.by_student || options.scene || has_only_canvas_names(path, *entries, options);
}

SubmissionFinder::SubmissionFinder(std::span<const Path> downloads, const SearchOptions& options)
    : options_(options), unpacker_(disk()), rules_{.follows_top_folders = options.by_student},
      shared_{.working_folder = std::filesystem::current_path(), .open_folders = options.assets} {
    for (const Path& path : options.graders_files)
        rules_.skipped.push_back(real_path(path));
    for (const Path& folder : options.assets) {
        const Path real = real_path(folder);
        rules_.skipped.push_back(real);
        rules_.assets.push_back(real);
        // The class may lie among the assets, or the course's models among the students.
        const auto bar = [&](const Path& path) {
            if (const Path barred = real_path(path); is_within(barred, real))
                shared_.barred.push_back(folder / barred.lexically_relative(real));
        };
        std::ranges::for_each(options.graders_files, bar);
        for (const Path& download : downloads) {
            bar(download);
            const auto entries = real_path(download) == real ? disk().list(download) : Failure();
            for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>()) {
                if (entry.is_folder || is_zip_name(to_path(entry.name)) ||
                    parse_platform_name(entry.name, false))
                    bar(download / to_path(entry.name));
            }
        }
    }
}

std::shared_ptr<const Confinement>
SubmissionFinder::confine_to(const Path& folder, const std::map<Path, StoredFile>& files) const {
    auto confinement = std::make_shared<Confinement>(shared_);
    for (const auto& [path, stored] : files)
        confinement->files[folder / path] = stored;
    return confinement;
}

std::vector<FoundScene> SubmissionFinder::scenes_of(const std::shared_ptr<const Submission>& submission) {
    std::vector<FoundScene> scenes;
    Diagnostics remarks;
    for (const Diagnostic& diagnostic : submission->diagnostics.all()) {
        if (diagnostic.severity == Severity::error)
            scenes.push_back(
                failed_entry(diagnostic.where.file->path(), diagnostic.code, diagnostic.message));
        else
            remarks.add(diagnostic);
    }
    const Path& folder = submission->path;
    if (options_.scene && !submission->files.empty()) {
        const InstructorsScene::Placed placed = options_.scene->place_among(*submission, unpacker_);
        remarks.append(placed.diagnostics);
        scenes.insert(scenes.begin(), {.path = placed.scene.empty() ? folder : folder / placed.scene,
                                       .is_scene = !placed.scene.empty(),
                                       .confinement = confine_to(folder, placed.files)});
    } else {
        const auto confinement = confine_to(folder, submission->files);
        for (const auto& [path, stored] : submission->files) {
            if (is_glib_name(path))
                scenes.push_back({.path = folder / path, .confinement = confinement});
        }
    }
    if (scenes.size() > limits::submission_scenes)
        scenes = {failed_entry(
            submission->path, "limit"_code,
            fmt::format("it holds more than the limit of {} scenes", limits::submission_scenes))};
    if (scenes.empty())
        scenes.push_back(failed_entry(submission->path, "no-scene"_code, reason_for_no_scene(*submission)));
    scenes.front().remarks.append(remarks);
    for (FoundScene& scene : scenes) {
        scene.path.make_preferred();
        scene.submission = submission;
    }
    return scenes;
}

std::vector<FoundScene> SubmissionFinder::scenes_in(const Path& download, Diagnostics& notes) {
    const bool is_folder = static_cast<bool>(disk().list(download));
    auto listing = is_folder ? list_folder(download, rules_)
                             : list_zip(unpacker_, {real_path(download), {}, 0}, limits::download_files);
    const Code code = is_folder ? "unreadable-file"_code : "bad-archive"_code;
    const std::string kind = is_folder ? "folder" : "zip";
    if (!listing) {
        Submission nothing = gather(share_out(download, {}, {}, unpacker_, notes).front(), unpacker_);
        nothing.diagnostics.error(code, {make_source(download, "")},
                                  fmt::format("cannot open this {}: {}", kind, listing.error()));
        return scenes_of(std::make_shared<Submission>(std::move(nothing)));
    }
    if (!listing->whole)
        notes.warning(code, {make_source(download, "")},
                      fmt::format("part of this {} is left out: {}", kind, listing->whole.error()));

    std::vector<FoundScene> scenes;
    const ClassRules rules{options_.by_student, options_.scene.has_value()};
    for (HandedIn& share : share_out(download, std::move(listing->files), rules, unpacker_, notes)) {
        for (FoundScene& scene : scenes_of(std::make_shared<Submission>(gather(std::move(share), unpacker_))))
            scenes.push_back(std::move(scene));
    }
    if (scenes.empty())
        scenes.push_back(failed_entry(download, "no-scene"_code,
                                      fmt::format("this {} holds no student's folder or zip", kind)));
    return scenes;
}

} // namespace glibview
