#include "grade/download/directory_level.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "grade/download/references.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <regex>
#include <set>

namespace glibview::grade {
namespace {

/// Lists a zip unless that is too costly. A zip inside a zip must be unpacked into memory to be listed.
std::optional<FileListing> list_if_small(const DownloadFile& zip, archive::NestedZipReader& zip_reader) {
    const bool is_within_limits = zip.stored.entry_offsets.empty() || (zip.stored.entry_offsets.size() == 1 &&
                                                                       zip.stored.size <= limits::zip_bytes);
    auto listing =
        is_within_limits && !zip.link ? list_zip(zip_reader, zip.stored, limits::download_files) : Failure();
    return listing ? std::optional(std::move(*listing)) : std::nullopt;
}

bool has_work_name(const DownloadFile& file, ClassRules rules) {
    const Path path = to_path(file.name);
    return file.origin != FileOrigin::assets && !enclosing_backup(file.name) &&
           (load::is_scene_name(path) || is_zip_name(path) ||
            (rules.takes_shaders && load::stage_by_name(path)));
}

std::vector<DirectoryEntry> entries_of_level(const std::vector<DownloadFile>& files) {
    std::map<std::pair<std::string, bool>, DirectoryEntry> by_name;
    for (DownloadFile file : files) {
        const std::size_t slash = file.name.find('/');
        const std::pair key(file.name.substr(0, slash), slash != std::string::npos);
        DirectoryEntry& entry = by_name.try_emplace(key, DirectoryEntry{key.first, key.second}).first->second;
        if (entry.is_folder)
            file.name.erase(0, slash + 1);
        if (!file.name.empty())
            entry.files.push_back(std::move(file));
    }
    std::vector<DirectoryEntry> entries;
    entries.reserve(by_name.size());
    for (auto& [key, entry] : by_name)
        entries.push_back(std::move(entry));
    return entries;
}

/// Takes out each zip that has been unpacked beside itself, or into a folder of its name,
/// and not changed since.
void set_unpacked_zips_aside(DirectoryLevel& level, const std::vector<DownloadFile>& files,
                             archive::NestedZipReader& zip_reader) {
    std::map<std::string, const DownloadFile*> by_name;
    for (const DownloadFile& file : files)
        by_name[file.name] = &file;
    std::erase_if(level.entries, [&](const DirectoryEntry& entry) {
        if (entry.is_folder || !entry.is_container())
            return false;
        const std::string folder = to_utf8(to_path(entry.name).stem()) + "/";
        const auto first_inside = by_name.lower_bound(folder);
        const bool has_folder = first_inside != by_name.end() && first_inside->first.starts_with(folder);
        if (!has_folder && entry.platform_name)
            return false;
        auto listing = list_if_small(entry.files.front(), zip_reader);
        if (listing)
            std::erase_if(listing->files, std::mem_fn(&DownloadFile::is_folder));
        const auto is_all_in = [&](const std::string& prefix) {
            return std::ranges::all_of(listing->files, [&](const DownloadFile& file) {
                const auto copy = by_name.find(prefix + file.name);
                return copy != by_name.end() && have_same_bytes(file, *copy->second, zip_reader);
            });
        };
        const bool is_unpacked = listing && !listing->files.empty() &&
                                 (is_all_in(folder) || (!entry.platform_name && is_all_in("")));
        if (is_unpacked)
            level.unpacked_zips.push_back(entry.name);
        return is_unpacked;
    });
}

/// The total size of the zips that are themselves inside a zip, and that have no student's name.
std::uint64_t bytes_of_zips_to_open(const DirectoryLevel& level) {
    std::uint64_t bytes = 0;
    for (const DirectoryEntry& entry : level.entries) {
        for (const DownloadFile& file : entry.files) {
            if (!entry.platform_name && !file.stored.entry_offsets.empty() && is_zip_name(to_path(file.name)))
                bytes += std::min<std::uint64_t>(file.stored.size, limits::zip_bytes + 1);
        }
    }
    return bytes;
}

/// Returns the platform that the most names of scenes and zips come from.
/// The names of other files settle a tie.
const Platform* likeliest_platform(std::span<const DirectoryEntry> entries, ClassRules rules) {
    std::map<const Platform*, std::pair<std::size_t, std::size_t>> votes;
    const auto is_work = [&](const DownloadFile& file) { return has_work_name(file, rules); };
    for (const DirectoryEntry& entry : entries) {
        if (const auto named = parse_platform_name(entry.name, entry.is_folder)) {
            auto& [with_work, all] = votes[named->platform];
            with_work += std::ranges::any_of(entry.files, is_work) ? 1 : 0;
            ++all;
        }
    }
    const auto most = std::ranges::max_element(votes, {}, [](const auto& item) { return item.second; });
    return most == votes.end() ? nullptr : most->first;
}

bool is_loose_scene(const DirectoryEntry& entry) {
    return entry.holds_work && !entry.is_container() && !entry.platform_name;
}

bool has_loose_shaders(const DirectoryLevel& level) {
    return std::ranges::any_of(level.entries, [](const DirectoryEntry& entry) {
        return !entry.platform_name && !entry.is_folder && load::stage_by_name(to_path(entry.name));
    });
}

/// How many students have a platform's name on a shader, a program or a report. Pictures and models don't
/// count, and nor do short ids, since people number their own files in the same form.
std::size_t count_students_with_documents(const DirectoryLevel& level) {
    const auto is_document = [](const DownloadFile& file) {
        constexpr std::array extensions{".pdf", ".doc", ".docx", ".html", ".cpp", ".rar", ".7z"};
        const Path path = to_path(file.name);
        return load::stage_by_name(path) || std::ranges::count(extensions, lower_case_extension(path)) > 0;
    };
    std::set<std::string> names;
    std::set<std::string> ids;
    for (const DirectoryEntry& entry : level.entries) {
        if (entry.platform_name && entry.platform_name->student.id.size() > 2 &&
            std::ranges::any_of(entry.files, is_document)) {
            names.insert(entry.platform_name->student.name);
            ids.insert(entry.platform_name->student.id);
        }
    }
    return std::min(names.size(), ids.size());
}

/// Whether the level is a platform's download. A rubric or a solution among the students' files must not hide
/// that, and one texture called "wood_512_512_a.bmp" must not look like a download.
bool has_mostly_platform_names(const DirectoryLevel& level) {
    std::size_t named = 0;
    std::size_t other_projects = 0;
    bool has_named_work = false;
    bool has_other_work = false;
    bool has_students_work = false;
    std::set<std::string> ids;
    for (const DirectoryEntry& entry : level.entries) {
        if (entry.platform_name) {
            ++named;
            has_named_work = has_named_work || entry.holds_work;
            ids.insert(entry.platform_name->student.id);
        } else {
            other_projects += entry.holds_work || (entry.is_folder && entry.may_be_a_student()) ? 1 : 0;
            has_other_work = has_other_work || entry.holds_work;
            has_students_work = has_students_work || (entry.holds_work && !entry.may_be_the_instructors());
        }
    }
    if (!has_named_work && has_other_work)
        return count_students_with_documents(level) > (has_students_work ? 1U : 0U) ||
               (ids.size() > 1 && named > level.entries.size() / 2 && !has_loose_shaders(level));
    // "oval_1_2_old.glib" beside "oval.glib" has too short an id to settle a tie.
    const bool has_long_ids = std::ranges::all_of(ids, [](const std::string& id) { return id.size() > 2; });
    return named > other_projects || (named == other_projects && has_long_ids);
}

bool matches_ignoring_case(std::string_view name, const std::regex& pattern) {
    return std::regex_match(lower_case(name), pattern);
}

} // namespace

bool is_project_part_name(std::string_view name) {
    // The name is one to three of these words, and then perhaps a number or a letter.
    static const std::regex pattern(
        "((src|source|code|include|lib|glsl|glib|glman|img|docs|data|common|shared|build|debug|release|x64|"
        "(shader|scene|texture|model|obj|object|image|picture|screenshot|video|asset|resource|report|pdf|"
        "file|output|backup|example|sample|test)s?|old|final|bonus|extra|credit|part|task|question|"
        "exercise|problem|project|proj|assignment|homework|hw|lab|version|v)[ _#-]*){1,3}"
        R"((\d*|\d+[a-z]|[ _-][a-z])(\.zip)?)");
    return matches_ignoring_case(name, pattern);
}

bool is_class_name(std::string_view name) {
    static const std::regex pattern(
        R"(((project|proj|assignment|homework|hw|lab)[ _#-]*\d*[ _-]+(?=submissions))?)"
        R"((class|submissions|hand[ _-]?ins|students|section|sec)([ _(-]*\d+\)?|[ _-][a-z])?(\.zip)?)");
    return matches_ignoring_case(name, pattern);
}

bool DirectoryEntry::may_be_a_student() const {
    const bool is_assets = !files.empty() && std::ranges::count(files, FileOrigin::assets,
                                                                &DownloadFile::origin) == std::ssize(files);
    return is_container() && !is_assets && !name.starts_with('.') && !enclosing_backup(name) &&
           !is_project_part_name(name);
}

bool DirectoryEntry::may_be_the_instructors() const {
    static const std::regex pattern(R"((solution|starter|template|reference|instructor)s?([^a-z].*)?)");
    return matches_ignoring_case(name, pattern);
}

std::size_t DirectoryLevel::loose_scene_count() const {
    return static_cast<std::size_t>(std::ranges::count_if(entries, is_loose_scene));
}

std::size_t DirectoryLevel::students_loose_scene_count() const {
    return static_cast<std::size_t>(std::ranges::count_if(entries, [](const DirectoryEntry& entry) {
        return is_loose_scene(entry) && !entry.may_be_the_instructors();
    }));
}

DirectoryLevel read_level(Path path, const std::vector<DownloadFile>& files, ClassRules rules,
                          archive::NestedZipReader& zip_reader) {
    DirectoryLevel level{std::move(path), entries_of_level(files)};
    level.platform = likeliest_platform(level.entries, rules);
    for (DirectoryEntry& entry : level.entries) {
        if (level.platform != nullptr)
            entry.platform_name = parse_platform_name(*level.platform, entry.name, entry.is_folder);
    }
    level.opens_zips = bytes_of_zips_to_open(level) <= limits::zip_bytes;
    if (level.opens_zips)
        set_unpacked_zips_aside(level, files, zip_reader);
    for (DirectoryEntry& entry : level.entries) {
        // A zip with a student's name is not opened yet, since it is that student's whatever it holds.
        const auto is_work = [&](const DownloadFile& file) {
            return entry.platform_name || !level.opens_zips ? has_work_name(file, rules)
                                                            : is_or_holds_work(file, rules, zip_reader);
        };
        entry.holds_work = !entry.name.starts_with('.') && !enclosing_backup(entry.name) &&
                           std::ranges::any_of(entry.files, is_work);
    }
    level.is_download = level.platform != nullptr && has_mostly_platform_names(level);
    return level;
}

bool is_or_holds_work(const DownloadFile& file, ClassRules rules, archive::NestedZipReader& zip_reader) {
    if (!has_work_name(file, rules))
        return false;
    const auto listing = is_zip_name(to_path(file.name)) ? list_if_small(file, zip_reader) : std::nullopt;
    return !listing || !listing->status ||
           std::ranges::any_of(listing->files,
                               [&](const DownloadFile& inside) { return has_work_name(inside, rules); });
}

std::optional<DirectoryLevel> read_inner_level(const DirectoryLevel& level, const DirectoryEntry& entry,
                                               ClassRules rules, archive::NestedZipReader& zip_reader) {
    const Path path = level.path / to_path(entry.name);
    if (entry.is_folder)
        return read_level(path, entry.files, rules, zip_reader);
    const auto listing = level.opens_zips ? list_if_small(entry.files.front(), zip_reader) : std::nullopt;
    return listing && listing->status ? std::optional(read_level(path, listing->files, rules, zip_reader))
                                      : std::nullopt;
}

bool has_student_folders(const DirectoryLevel& level, archive::NestedZipReader& zip_reader) {
    const auto count = [&](auto is_counted) {
        return static_cast<std::size_t>(
            std::ranges::count_if(level.entries, [&](const DirectoryEntry& entry) {
                return entry.may_be_a_student() && is_counted(entry);
            }));
    };
    const std::size_t with_work = count(std::mem_fn(&DirectoryEntry::holds_work));
    // A student may also call a scene "solution.glib", so it is set aside only if there is other work.
    const std::size_t loose = with_work > 0 ? level.students_loose_scene_count() : level.loose_scene_count();
    if (with_work > 1)
        return count([](const DirectoryEntry&) { return true; }) >= loose;

    // If only one folder has a scene, the others are either students who handed in no scene, or parts of that
    // one project.
    FileReferences references;
    bool has_work_in_parts = false;
    for (const DirectoryEntry& entry : level.entries) {
        has_work_in_parts =
            has_work_in_parts || (entry.holds_work && entry.is_container() && !entry.may_be_a_student());
        for (const DownloadFile& file :
             entry.holds_work ? std::span(entry.files) : std::span<const DownloadFile>())
            references.add(file, zip_reader);
    }
    const std::size_t students = count(
        [&](const DirectoryEntry& entry) { return entry.holds_work || !references.has(entry.name + "/"); });
    const bool is_a_project =
        with_work == 0 ? loose > 0 || has_work_in_parts : loose > 0 && has_loose_shaders(level);
    return !is_a_project && students > 1 && students >= loose;
}

} // namespace glibview::grade
