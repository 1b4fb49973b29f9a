#pragma once

#include "grade/download/listing.hpp"
#include "grade/download/platforms.hpp"

// One directory level of a download, which is a folder or a zip, and what the names in it say about it.
namespace glibview::grade {

struct ClassRules {
    bool is_a_class = false;    ///< Each folder and each zip is one student's, whatever its name.
    bool takes_shaders = false; ///< Shaders without a scene also count as a student's work.
};

/// A file at this level, or a folder at this level with all the files below it.
struct DirectoryEntry {
    std::string name;
    bool is_folder = false;
    /// A folder's files, by their paths from the folder. For a file, just that file.
    std::vector<DownloadFile> files;
    /// True if the entry is a scene or holds one. A zip that can't be read is assumed to hold one.
    bool holds_work = false;
    std::optional<PlatformName> platform_name; ///< The entry's name, as parsed for the level's platform.

    bool is_container() const { return is_folder || is_zip_name(to_path(name)); }
    /// Whether this is a folder or a zip whose name may be a person's.
    bool may_be_a_student() const;
    /// Whether the name is usual for an instructor's own file, such as "solution.glib" or "starter.zip".
    bool may_be_the_instructors() const;
};

struct DirectoryLevel {
    Path path;
    std::vector<DirectoryEntry> entries; ///< Sorted by name.
    const Platform* platform = nullptr;  ///< The platform that most of the names come from, or null.
    bool is_download = false;            ///< True if the platform's names are not outnumbered by other work.
    /// True if the level's zips are small enough to unpack just to see what is in them.
    bool opens_zips = false;
    /// Zips that are left out of `entries`, since all their files are also here, unpacked.
    std::vector<std::string> unpacked_zips;

    /// How many entries are scenes that lie in no folder or zip, and have no student's name.
    std::size_t loose_scene_count() const;
    /// How many of the loose scenes are not named like the instructor's. These suggest a single project.
    std::size_t students_loose_scene_count() const;
};

/// Whether the file is a scene, or a zip that has one or that can't be read.
bool is_or_holds_work(const DownloadFile& file, ClassRules rules, archive::NestedZipReader& zip_reader);

DirectoryLevel read_level(Path path, const std::vector<DownloadFile>& files, ClassRules rules,
                          archive::NestedZipReader& zip_reader);

/// Reads one of a level's folders or zips. Returns nothing for a zip that is damaged or past a limit.
std::optional<DirectoryLevel> read_inner_level(const DirectoryLevel& level, const DirectoryEntry& entry,
                                               ClassRules rules, archive::NestedZipReader& zip_reader);

/// Whether a level without a platform's names has a folder or a zip for each student, and is not one project.
bool has_student_folders(const DirectoryLevel& level, archive::NestedZipReader& zip_reader);

/// Whether a name is usual for a part of a project, such as "shaders", "old" or "part 2".
bool is_project_part_name(std::string_view name);

/// Whether a name is usual for a whole class, such as "submissions", "class" or "section 2".
bool is_class_name(std::string_view name);

} // namespace glibview::grade
