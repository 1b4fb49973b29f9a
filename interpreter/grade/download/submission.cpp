#include "grade/download/submission.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "grade/download/class_list.hpp"
#include "grade/download/corrections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview::grade {
namespace {

bool is_zip_to_open(const DownloadFile& file) {
    return is_zip_name(to_path(file.name)) && !file.is_folder() && !file.link &&
           file.origin != FileOrigin::assets;
}

bool is_scene_or_zip(const DownloadFile& file) {
    return is_zip_to_open(file) ||
           (load::is_scene_name(to_path(file.name)) && file.origin != FileOrigin::assets);
}

/// Canvas accepts two uploads with one name, as for two questions of a quiz. This renames a second scene or
/// zip, as in "oval (2).glib".
void number_equal_names(std::vector<DownloadFile>& files) {
    std::map<std::string, int> counts;
    for (DownloadFile& file : files) {
        if (const int count = ++counts[file.name]; count > 1 && is_scene_or_zip(file))
            file.name.insert(file.name.rfind('.'), fmt::format(" ({})", count));
    }
}

class SubmissionBuilder {
public:
    SubmissionBuilder(Submission& submission, archive::NestedZipReader& zip_reader,
                      const FileReferences& instructors)
        : submission_(submission), zip_reader_(zip_reader), instructors_(instructors) {}

    /// Returns the files with their zips unpacked. `depth` is the number of zips that the files are inside.
    FilesByPath unpack_all(std::vector<DownloadFile> files, const Path& folder, std::size_t depth,
                           bool are_renamed) {
        leave_out_backups(files, folder);
        count_against_limits(files);
        std::vector<DownloadFile> loose;
        std::vector<StudentProject> zips;
        for (DownloadFile& file : files) {
            const Path name = to_path(file.name);
            if (!within_limits_)
                return {};
            if (is_zip_to_open(file))
                zips.push_back(
                    {file.name,
                     unpack_zip(file, folder.filename() == name ? folder : folder / name, depth + 1)});
            else if (!file.is_folder())
                loose.push_back(std::move(file));
        }
        if (are_renamed)
            restore_upload_names(loose, references_of(loose, zips), folder, submission_.diagnostics);
        FilesByPath all;
        for (const DownloadFile& file : loose)
            all[file.name] = file;
        apply_corrections(all, zips, folder, zip_reader_, submission_.diagnostics);
        for (const StudentProject& zip : zips)
            unpack_into(all, zip);
        return all;
    }

    /// Adds an attempt that has no scene to the one before it.
    void add_later(FilesByPath& all, FilesByPath later) {
        if (all.empty()) {
            all = std::move(later);
            return;
        }
        std::array earlier{StudentProject{"", std::move(all)}};
        apply_corrections(later, earlier, submission_.path, zip_reader_, submission_.diagnostics);
        all = std::move(earlier.front().files);
        all.merge(later);
    }

    void add_files(const FilesByPath& all) {
        for (const auto& [name, file] : all) {
            if (!within_limits_)
                break;
            if (file.link)
                follow_link(file, all);
            else
                (file.origin == FileOrigin::assets ? submission_.linked_assets
                                                   : submission_.files)[to_path(name)] = file.stored;
        }
        const auto is_source = [](const auto& item) {
            return is_source_name(item.first) || is_source_name(item.second.file);
        };
        if (const auto linked = std::ranges::find_if(submission_.linked_assets, is_source);
            linked != submission_.linked_assets.end())
            submission_.diagnostics.note(
                "outside-submission"_code, place_of(submission_.path / linked->first),
                "a link leads to this in --assets, which supplies no scenes or shaders, so it is left out");
        if (within_limits_)
            return;
        submission_.files.clear();
        submission_.diagnostics.error("limit"_code, place_of(submission_.path), within_limits_.error());
    }

private:
    static Location place_of(const Path& path) { return {make_source(path, "")}; }

    void count_file() {
        if (++file_count_ > limits::zip_entries)
            within_limits_ = Failure{
                fmt::format("this submission holds more than the limit of {} files", limits::zip_entries)};
    }

    /// Counts the files against the limits. It uses the sizes that the zips declare, so that a zip bomb is
    /// refused before it is unpacked.
    void count_against_limits(std::span<const DownloadFile> files) {
        for (const DownloadFile& file : files) {
            count_file();
            const std::uint64_t size = file.stored.entry_offsets.empty() ? 0 : file.stored.size;
            if (size > remaining_bytes_)
                within_limits_ = Failure{
                    fmt::format("when it is unpacked, this submission is larger than the limit of {} MB",
                                limits::zip_bytes / limits::megabyte)};
            remaining_bytes_ -= std::min(size, remaining_bytes_);
        }
    }

    /// An editor's backups are never the student's work. Other hidden scenes count only if there is no
    /// visible one.
    void leave_out_backups(std::vector<DownloadFile>& files, const Path& folder) {
        const bool has_visible_work = std::ranges::any_of(files, [](const DownloadFile& file) {
            return is_scene_or_zip(file) && !is_hidden(file.name) && !enclosing_backup(file.name);
        });
        std::erase_if(files, [&](const DownloadFile& file) {
            const auto backup = enclosing_backup(file.name);
            const bool is_left_out =
                backup || (has_visible_work && is_hidden(file.name) && is_scene_or_zip(file));
            if (is_left_out && is_scene_or_zip(file))
                note_hidden(submission_.diagnostics, folder / to_path(backup.value_or(file.name)));
            return is_left_out;
        });
    }

    FileReferences references_of(std::span<const DownloadFile> loose, std::span<const StudentProject> zips) {
        FileReferences references = instructors_;
        for (const DownloadFile& file : loose)
            references.add(file, zip_reader_);
        for (const StudentProject& zip : loose.empty() ? std::span<const StudentProject>() : zips) {
            for (const auto& [name, file] : zip.files)
                references.add(file, zip_reader_);
        }
        return references;
    }

    FilesByPath unpack_zip(const DownloadFile& zip, const Path& path, std::size_t depth) {
        if (depth > limits::zip_depth) {
            within_limits_ = Failure{fmt::format(
                "this submission has zips inside zips, past the limit of {} deep", limits::zip_depth)};
            return {};
        }
        auto listing = list_zip(zip_reader_, zip.stored, limits::zip_entries);
        if (const Status whole = listing ? listing->status : listing.failure(); !whole) {
            submission_.diagnostics.error("bad-archive"_code, place_of(path),
                                          "cannot open this zip: " + whole.error());
            return {};
        }
        return unpack_all(std::move(listing->files), path, depth, false);
    }

    /// Adds a zip's files to `all`. If that would replace a file, they go in a folder with the zip's name.
    static void unpack_into(FilesByPath& all, const StudentProject& zip) {
        std::string prefix = zip.zip.substr(0, zip.zip.rfind('/') + 1);
        const auto would_replace = [&](const auto& item) {
            const auto there = all.find(prefix + item.first);
            return there != all.end() && there->second.stored != item.second.stored;
        };
        for (std::string own = zip.zip; std::ranges::any_of(zip.files, would_replace); own += '_')
            prefix = own + "/";
        for (const auto& [name, file] : zip.files)
            all[prefix + name] = {prefix + name, file.stored, file.link};
    }

    void follow_link(const DownloadFile& link, const FilesByPath& all) {
        const Path path = to_path(link.name);
        const Path target = (path.parent_path() / *link.link / "").lexically_normal().parent_path();
        if (target == "." || is_within(path, target))
            return;
        const std::string name = to_generic_path(target);
        bool leads_inside = false;
        for (auto item = all.lower_bound(name); item != all.end() && item->first.starts_with(name); ++item) {
            const std::string rest = item->first.substr(name.size());
            if (item->second.link || item->second.origin == FileOrigin::assets ||
                !(rest.empty() || rest.starts_with('/')))
                continue;
            leads_inside = true;
            count_file();
            // A scene is checked once, under its own name.
            if (rest.empty() || !load::is_scene_name(to_path(rest)))
                submission_.files[to_path(link.name + rest)] = item->second.stored;
        }
        if (!leads_inside)
            submission_.diagnostics.note("outside-submission"_code, place_of(submission_.path / path),
                                         "this link leads to none of the submission's own files, and is left "
                                         "out; put a copy of the file in its place");
    }

    Submission& submission_;
    archive::NestedZipReader& zip_reader_;
    const FileReferences& instructors_;
    std::size_t file_count_ = 0;
    std::uint64_t remaining_bytes_ = limits::zip_bytes;
    Status within_limits_;
};

std::string joined(const std::vector<Student>& students, std::string Student::*field) {
    std::string text;
    for (const Student& student : students)
        text += (text.empty() ? "" : ", ") + student.*field;
    return text;
}

} // namespace

std::string Submission::names() const {
    return joined(students, &Student::name);
}

std::string Submission::ids() const {
    return joined(students, &Student::id);
}

void note_hidden(Diagnostics& notes, const Path& path) {
    notes.note("hidden-file"_code, {make_source(path, "")},
               "this is hidden, or is an editor's backup, so it is not checked");
}

Submission build_submission(const StudentUploads& handed_in, ClassRules rules,
                            archive::NestedZipReader& zip_reader, const FileReferences& instructors) {
    Submission submission{handed_in.students, handed_in.path, handed_in.is_late};
    SubmissionBuilder builder(submission, zip_reader, instructors);
    FilesByPath all;
    for (std::vector<Upload>& uploads :
         attempts_that_count(handed_in, rules, zip_reader, submission.diagnostics)) {
        std::ranges::stable_sort(
            uploads, {}, [](const Upload& upload) { return std::tie(upload.number, upload.file.name); });
        std::vector<DownloadFile> files;
        files.reserve(uploads.size());
        for (Upload& upload : uploads)
            files.push_back(std::move(upload.file));
        if (handed_in.has_renamed_uploads)
            number_equal_names(files);
        builder.add_later(
            all, builder.unpack_all(std::move(files), submission.path, 0, handed_in.has_renamed_uploads));
    }
    builder.add_files(all);
    return submission;
}

} // namespace glibview::grade
