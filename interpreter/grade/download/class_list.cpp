#include "grade/download/class_list.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::grade {
namespace {

constexpr int max_wrapper_depth = 4;

/// Returns the text of a small file that the platform has added, or an empty string if it cannot be read.
std::string text_of_entry(const DirectoryEntry& entry, archive::NestedZipReader& zip_reader) {
    if (entry.is_folder || entry.files.front().link || entry.files.front().stored.size > limits::zip_bytes)
        return "";
    auto text = zip_reader.read(entry.files.front().stored);
    return text ? std::move(*text) : "";
}

/// Blackboard starts each name with the assignment's title. Both the title and the user name may have
/// underscores, so the title is found as the prefix that all the names share.
std::size_t length_of_title(const DirectoryLevel& level) {
    std::optional<std::string_view> title;
    for (const DirectoryEntry& entry : level.entries) {
        if (!entry.platform_name)
            continue;
        const std::string_view name = entry.platform_name->student.name;
        title = title.value_or(name);
        const std::string_view shared(name.begin(), std::ranges::mismatch(name, *title).in1);
        title = shared.substr(0, shared.rfind('_') + 1);
    }
    return title.value_or("").size();
}

/// Assigns the entries of one directory level to their students.
class StudentGrouper {
public:
    StudentGrouper(const DirectoryLevel& level, ClassRules rules, archive::NestedZipReader& zip_reader,
                   ClassList& list)
        : level_(level), rules_(rules), zip_reader_(zip_reader), list_(list) {
        for (const DirectoryEntry& entry : level.entries) {
            if (entry.name == gradescope_roster_name)
                read_roster(entry);
            if (entry.platform_name && (level.is_download || entry.holds_work || level.platform->has_folders))
                named_students_.insert(entry.platform_name->folder);
        }
        if (level.platform != nullptr && level.platform->has_receipts)
            title_length_ = length_of_title(level);
    }

    /// `is_wrapper` says that the class is at a deeper level, so that a folder here is a student's only if it
    /// has a scene.
    void add(const DirectoryEntry& entry, bool is_wrapper) {
        const bool is_index = level_.platform != nullptr && entry.name == level_.platform->index_file;
        const bool takes_any_folder = rules_.is_a_class || (!level_.is_download && !is_wrapper);
        if (entry.platform_name && named_students_.contains(entry.platform_name->folder)) {
            add_named(entry, *entry.platform_name);
        } else if (entry.is_container() &&
                   (entry.holds_work || (takes_any_folder && entry.may_be_a_student()))) {
            add_unnamed(entry);
            if (!takes_any_folder)
                note(entry.name,
                     "this is not named like the students' files, so it is checked as a separate student");
        } else if (!is_index) {
            note(entry.name, entry.holds_work ? "this is in no student's folder or zip, so it is not checked"
                                              : "this is not a student's work, so it is not checked");
        }
    }

    void finish() && {
        for (const std::string& zip : level_.unpacked_zips)
            note(zip, "this zip has been unpacked here, so its files are checked only once");
        for (auto& [folder, handed_in] : by_folder_)
            list_.student_uploads.push_back(std::move(handed_in));
    }

private:
    void note(const std::string& name, std::string message) {
        list_.notes.note("no-student"_code, {make_source(level_.path / to_path(name), "")},
                         std::move(message));
    }

    void read_roster(const DirectoryEntry& entry) {
        if (auto roster = parse_gradescope_roster(text_of_entry(entry, zip_reader_)))
            roster_ = std::move(*roster);
        else
            list_.notes.warning("unreadable-file"_code, {make_source(level_.path / to_path(entry.name), "")},
                                fmt::format("the students' names cannot be read from this file ({}), so each "
                                            "student is named after their folder",
                                            roster.error()));
    }

    void add_unnamed(const DirectoryEntry& entry) {
        const Path name = to_path(entry.name);
        const StudentUploads empty{{{entry.is_folder ? entry.name : to_utf8(name.stem())}},
                                   level_.path / name};
        std::vector<Upload>& uploads = by_folder_.try_emplace(entry.name, empty).first->second.attempts[""];
        for (const DownloadFile& file : entry.files)
            uploads.push_back({file});
    }

    void add_named(const DirectoryEntry& entry, const PlatformName& named) {
        const Platform& platform = *named.platform;
        const bool is_own_folder = entry.is_folder && named.own_name.empty() && named.attempt.empty();
        const auto [place, is_new] = by_folder_.try_emplace(named.folder);
        StudentUploads& handed_in = place->second;
        if (is_new || handed_in.students.front().id.empty()) {
            const std::string user = named.student.name.substr(title_length_);
            handed_in.students = {platform.has_receipts ? Student{user, user} : named.student};
            handed_in.path = level_.path / to_path(is_own_folder ? entry.name : named.folder);
        }
        if (const auto listed = roster_.find(entry.name); listed != roster_.end())
            handed_in.students = listed->second;
        handed_in.is_late = handed_in.is_late || named.is_late;
        handed_in.has_renamed_uploads = platform.renames_uploads;
        std::vector<Upload>& uploads = handed_in.attempts[named.attempt];
        if (!entry.is_folder && named.own_name.empty()) {
            const auto student = parse_receipt(text_of_entry(entry, zip_reader_));
            if (student && named.folder.ends_with("_" + student->id))
                handed_in.students = {*student};
            return;
        }
        for (DownloadFile file : entry.files) {
            if (!named.own_name.empty())
                file.name = entry.is_folder ? named.own_name + "/" + file.name : named.own_name;
            uploads.push_back({std::move(file), named.upload});
        }
    }

    const DirectoryLevel& level_;
    ClassRules rules_;
    archive::NestedZipReader& zip_reader_;
    ClassList& list_;
    Roster roster_;
    std::set<std::string> named_students_; ///< The folders of the students who have a platform's names.
    std::size_t title_length_ = 0;
    std::map<std::string, StudentUploads> by_folder_; ///< Each student's uploads, by the student's folder.
};

/// Finds the levels that have students, from the top down.
class ClassSearch {
public:
    ClassSearch(ClassRules rules, archive::NestedZipReader& zip_reader)
        : rules_(rules), zip_reader_(zip_reader) {}

    /// Finds a class by the platform's file names, at this level or inside its folders and zips.
    std::optional<ClassList> by_names(const DirectoryLevel& level, int depth) {
        ClassList list;
        std::set<const DirectoryEntry*> classes;
        std::size_t others = 0;
        for (const DirectoryEntry& entry : level.entries) {
            const auto inner = may_wrap_a_class(level, entry, depth)
                                   ? read_inner_level(level, entry, rules_, zip_reader_)
                                   : std::nullopt;
            auto found = inner ? by_names(*inner, depth + 1) : std::nullopt;
            if (inner && !found && is_class_name(entry.name) && has_student_folders(*inner, zip_reader_))
                found = grouped_by_student(*inner);
            if (found && (found->student_uploads.size() > 1 || !is_part_of_project(level, entry))) {
                classes.insert(&entry);
                append(list, std::move(*found));
            } else if (entry.is_container() && (entry.holds_work || entry.may_be_a_student())) {
                ++others;
            }
        }
        // A student's own files may happen to have a platform's names, as "ball_100_20_a.glib" has.
        const bool is_wrapper = list.student_uploads.size() > others;
        if (!is_wrapper && !level.is_download)
            return std::nullopt;
        append(list, grouped_by_student(level, classes, !level.is_download));
        return list;
    }

    /// Finds a class by its having a folder or a zip for each student. It looks at this level, and then
    /// inside the only entry that holds any work.
    std::optional<ClassList> by_folders(const DirectoryLevel& level, int depth) {
        if (has_student_folders(level, zip_reader_))
            return grouped_by_student(level);
        const DirectoryEntry* only = only_project(level);
        if (only == nullptr)
            only = only_project_but_the_instructors(level);
        const auto inner =
            only != nullptr && may_wrap_a_class(level, *only, depth) && !is_part_of_project(level, *only)
                ? read_inner_level(level, *only, rules_, zip_reader_)
                : std::nullopt;
        auto found = inner ? by_folders(*inner, depth + 1) : std::nullopt;
        if (inner && !found && is_class_name(only->name) && has_one_student(*inner) &&
            level.students_loose_scene_count() == 0)
            found = grouped_by_student(*inner);
        if (found)
            append(*found, grouped_by_student(level, {only}, true));
        return found;
    }

    ClassList grouped_by_student(const DirectoryLevel& level,
                                 const std::set<const DirectoryEntry*>& classes = {},
                                 bool is_wrapper = false) {
        ClassList list;
        StudentGrouper grouper(level, rules_, zip_reader_, list);
        for (const DirectoryEntry& entry : level.entries) {
            if (!classes.contains(&entry))
                grouper.add(entry, is_wrapper);
        }
        std::move(grouper).finish();
        return list;
    }

    /// Returns the only folder or zip that holds work, or null if there is not exactly one. If a level has a
    /// single folder or zip and nothing else, that is returned even without work.
    static const DirectoryEntry* only_project(const DirectoryLevel& level) {
        const auto is_project = [&](const DirectoryEntry& entry) {
            return entry.is_container() && (entry.holds_work || level.entries.size() == 1);
        };
        return std::ranges::count_if(level.entries, is_project) == 1
                   ? &*std::ranges::find_if(level.entries, is_project)
                   : nullptr;
    }

    /// Whether the level has just one folder or zip, which may be a student's, and no scene beside it.
    static bool has_one_student(const DirectoryLevel& level) {
        const DirectoryEntry* only = only_project(level);
        return only != nullptr && only->may_be_a_student() && level.loose_scene_count() == 0 &&
               std::ranges::count_if(level.entries, &DirectoryEntry::is_container) == 1;
    }

private:
    static const DirectoryEntry* only_project_but_the_instructors(const DirectoryLevel& level) {
        const auto is_project = [](const DirectoryEntry& entry) {
            return entry.is_container() && entry.holds_work && !entry.may_be_the_instructors();
        };
        return std::ranges::count_if(level.entries, is_project) == 1
                   ? &*std::ranges::find_if(level.entries, is_project)
                   : nullptr;
    }

    static bool may_wrap_a_class(const DirectoryLevel& level, const DirectoryEntry& entry, int depth) {
        const bool may_hold_students =
            entry.holds_work || level.entries.size() == 1 || is_class_name(entry.name);
        return depth < max_wrapper_depth && entry.is_container() && !entry.platform_name &&
               may_hold_students && (entry.may_be_a_student() || is_project_part_name(entry.name));
    }

    /// Beside a scene, a folder such as "old" is a part of that project,
    /// unless it has several students' names.
    static bool is_part_of_project(const DirectoryLevel& level, const DirectoryEntry& entry) {
        return is_project_part_name(entry.name) && level.students_loose_scene_count() > 0;
    }

    static void append(ClassList& list, ClassList more) {
        std::ranges::move(more.student_uploads, std::back_inserter(list.student_uploads));
        list.notes.append(more.notes);
    }

    ClassRules rules_;
    archive::NestedZipReader& zip_reader_;
};

std::string name_on_disk(const Path& path) {
    const Path plain = (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
    return to_utf8(plain.filename());
}

} // namespace

std::optional<ClassList> find_class(const Path& path, const std::vector<DownloadFile>& files,
                                    ClassRules rules, archive::NestedZipReader& zip_reader) {
    const DirectoryLevel top = read_level(path, files, rules, zip_reader);
    const std::string name = name_on_disk(path);
    const bool is_zip = is_zip_name(path);
    // A download may itself be called "project_100_5_all.zip".
    if (parse_platform_name(name, !is_zip) && !rules.is_a_class && !top.is_download)
        return std::nullopt;

    ClassSearch search(rules, zip_reader);
    auto list = search.by_names(top, 0);
    // If the user says that a folder is a class, its only subfolder is a student's. A zip is different, since
    // it often has one folder that wraps everything.
    if (!list && (!rules.is_a_class || is_zip)) {
        list = search.by_folders(top, 0);
        // A student's zip often has one folder that wraps everything, and the zip is named after the student.
        // A class of one student is usually a folder.
        const bool has_one_student = !is_zip && ClassSearch::has_one_student(top);
        const bool is_called_a_class =
            is_class_name(name) && std::ranges::any_of(top.entries, &DirectoryEntry::may_be_a_student);
        if (!list && (has_one_student || is_called_a_class))
            list = search.grouped_by_student(top);
        if (list)
            list->is_guessed = !rules.is_a_class && !is_class_name(name);
    }
    if (!list && rules.is_a_class)
        list = search.grouped_by_student(top);
    if (list)
        std::ranges::stable_sort(list->student_uploads, {}, [](const StudentUploads& handed_in) {
            return lower_case(handed_in.students[0].name);
        });
    return list;
}

StudentUploads single_student_uploads(const Path& path, bool is_folder, std::vector<DownloadFile> files) {
    const std::string name = name_on_disk(path);
    const auto named = parse_platform_name(name, is_folder);
    StudentUploads all{
        .students = {named ? named->student : Student{is_folder ? name : to_utf8(path.stem())}},
        .path = path.has_filename() ? path : path.parent_path(),
        .is_late = named && named->is_late};
    for (DownloadFile& file : files) {
        // A link to a folder is followed only where it stands for a whole student.
        if (file.origin == FileOrigin::linked_folder && file.name.find('/') + 1 == file.name.size())
            all.attempts[""].push_back({{file.name.substr(0, file.name.size() - 1), {}, Path("/")}});
        else if (file.origin != FileOrigin::linked_folder)
            all.attempts[""].push_back({std::move(file)});
    }
    return all;
}

} // namespace glibview::grade
