#include "grade/find_submissions.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "grade/choose_scenes.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::grade {
namespace {

FolderRules folder_rules(const SearchOptions& options) {
    FolderRules rules;
    std::ranges::transform(options.assets, std::back_inserter(rules.assets), real_path);
    rules.skipped = rules.assets;
    std::ranges::transform(options.graders_files, std::back_inserter(rules.skipped), real_path);
    return rules;
}

bool is_unzipped_download(const Path& folder, std::span<const FolderEntry> entries,
                          const SearchOptions& options) {
    const auto is_named = [](const FolderEntry& entry) {
        return parse_platform_name(entry.name, entry.is_folder).has_value();
    };
    const auto listing =
        std::ranges::any_of(entries, is_named) ? list_folder(folder, folder_rules(options)) : Failure();
    archive::NestedZipReader zip_reader(system::disk());
    return listing && read_level(folder, listing->files, {}, zip_reader).is_download;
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

ChosenScenes own_scenes(const Submission& submission, const archive::Sandbox& sandbox) {
    std::vector<Path> candidates;
    for (const auto& [path, stored] : submission.files) {
        if (load::is_scene_name(path))
            candidates.push_back(submission.path / path);
    }
    const archive::SandboxedFiles files(system::disk(), {sandbox.working_folder, sandbox.files},
                                        [](const Path& /*asset*/) { return false; });
    return choose_scenes(files, candidates, Authors::one);
}

} // namespace

bool is_download(const Path& path, const SearchOptions& options) {
    const auto entries = system::disk().list(path);
    if (!entries)
        return is_zip_name(path);
    return options.by_student || options.lists_students || options.scene ||
           is_unzipped_download(path, *entries, options);
}

SubmissionFinder::SubmissionFinder(std::span<const Path> downloads, const SearchOptions& options)
    : options_(options), zip_reader_(system::disk()),
      rules_(folder_rules(options)), class_rules_{options.by_student, options.scene.has_value()},
      shared_{.working_folder = std::filesystem::current_path(), .allowed_folders = options.assets} {
    for (const Path& folder : options.assets) {
        const Path real = real_path(folder);
        // The download may be inside a folder of assets, or the course's models may be among the students'
        // folders. Neither may let a student read another's files.
        const auto bar = [&](const Path& path) {
            if (const Path barred = real_path(path); is_within(barred, real))
                shared_.denied_paths.push_back(folder / barred.lexically_relative(real));
        };
        std::ranges::for_each(options.graders_files, bar);
        for (const Path& download : downloads) {
            bar(download);
            const auto entries = real_path(download) == real ? system::disk().list(download) : Failure();
            for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>()) {
                if (entry.is_folder || is_zip_name(to_path(entry.name)) ||
                    parse_platform_name(entry.name, false))
                    bar(download / to_path(entry.name));
            }
        }
    }
    read_all(downloads);
}

std::shared_ptr<archive::Sandbox> SubmissionFinder::sandbox_for(const Submission& submission) const {
    auto confinement = std::make_shared<archive::Sandbox>(shared_);
    for (const auto& [path, stored] : submission.files)
        confinement->files[submission.path / path] = stored;
    for (const auto& [path, stored] : submission.linked_assets)
        confinement->linked_assets[submission.path / path] = stored;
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
    const auto confinement = sandbox_for(*submission);
    const ChosenScenes chosen = own_scenes(*submission, *confinement);
    if (options_.scene && !submission->files.empty()) {
        InstructorsScene::PlacedScene placed =
            options_.scene->place_among(*submission, chosen.scenes, zip_reader_);
        remarks.append(placed.diagnostics);
        confinement->files.merge(placed.lent_files);
        scenes.insert(scenes.begin(), {.path = placed.students_file,
                                       .is_scene = placed.hand_in.has_value(),
                                       .sandbox = confinement,
                                       .instructors_scene = options_.scene->path(),
                                       .hand_in = placed.hand_in});
    } else {
        remarks.append(chosen.notes);
        for (const Path& path : chosen.scenes) {
            scenes.push_back({.path = path, .sandbox = confinement});
            if (scenes.size() <= limits::submission_scenes && is_glib_name(path))
                fail_if_empty(scenes.back(), confinement->files.at(path), zip_reader_);
        }
    }
    if (scenes.size() > limits::submission_scenes)
        scenes = {failed_entry(submission->path, "limit"_code,
                               fmt::format("this submission holds more than the limit of {} scenes",
                                           limits::submission_scenes))};
    if (scenes.empty())
        scenes.push_back(failed_entry(submission->path, "no-scene"_code, reason_for_no_scene(*submission)));
    scenes.front().diagnostics.append(remarks);
    for (FoundScene& scene : scenes) {
        scene.path.make_preferred();
        scene.submission = submission;
    }
    return scenes;
}

void SubmissionFinder::read_all(std::span<const Path> downloads) {
    std::size_t single_students = 0;
    std::size_t classes = 0;
    for (const Path& path : downloads) {
        const bool is_folder = static_cast<bool>(system::disk().list(path));
        auto listing = is_folder ? list_folder(path, rules_)
                                 : list_zip(zip_reader_, {real_path(path), {}, 0}, limits::download_files);
        Download& download =
            downloads_.insert_or_assign(path, Download{is_folder, std::move(listing)}).first->second;
        if (!download.listing)
            continue;
        download.students = find_class(path, download.listing->files, class_rules_, zip_reader_);
        // When several folders are given, each is named after its student. So the only subfolder of one is
        // not a student.
        if (downloads.size() > 1 && download.students && download.students->is_guessed &&
            download.students->student_uploads.size() == 1)
            download.students.reset();
        ++(download.students ? classes : single_students);
    }
    // In "check class/*", one student's "dots" and "lens" folders don't make that student a class.
    for (auto& [path, download] : downloads_) {
        if (single_students > classes && download.students && download.students->is_guessed)
            download.students.reset();
    }
}

std::vector<FoundScene> SubmissionFinder::scenes_in(const Path& path, Diagnostics& notes) {
    const auto& [is_folder, listing, students] = downloads_.at(path);
    const Code code = is_folder ? "unreadable-file"_code : "bad-archive"_code;
    const std::string kind = is_folder ? "folder" : "zip";
    if (!listing) {
        Submission nothing =
            build_submission(single_student_uploads(path, is_folder, {}), class_rules_, zip_reader_);
        nothing.diagnostics.error(code, {make_source(path, "")},
                                  fmt::format("cannot open this {}: {}", kind, listing.error()));
        return scenes_of(std::make_shared<Submission>(std::move(nothing)));
    }
    if (!listing->status)
        notes.warning(code, {make_source(path, "")},
                      fmt::format("part of this {} is left out: {}", kind, listing->status.error()));
    if (students)
        notes.append(students->notes);

    const FileReferences instructors = options_.scene ? options_.scene->references() : FileReferences();

    std::vector<FoundScene> scenes;
    for (const StudentUploads& uploads :
         students ? students->student_uploads
                  : std::vector{single_student_uploads(path, is_folder, listing->files)}) {
        for (FoundScene& scene : scenes_of(std::make_shared<Submission>(
                 build_submission(uploads, class_rules_, zip_reader_, instructors))))
            scenes.push_back(std::move(scene));
    }
    if (scenes.empty())
        scenes.push_back(failed_entry(path, "no-scene"_code,
                                      fmt::format("this {} holds no student's folder or zip", kind)));
    return scenes;
}

} // namespace glibview::grade
