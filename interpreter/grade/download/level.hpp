#pragma once

#include "grade/download/listing.hpp"
#include "grade/download/platforms.hpp"

// One folder or zip of a download, and what its names say that it is.
namespace glibview {

struct ClassRules {
    bool is_a_class = false;    ///< Each folder and zip is a student's, whatever the names.
    bool takes_shaders = false; ///< Shaders without a scene are work too.
};

/// One of a level's own files, or one of its folders with the files below that.
struct LevelEntry {
    std::string name;
    bool is_folder = false;
    std::vector<HeldFile> files;       ///< Named from this folder; or else the one file.
    bool holds_work = false;           ///< It is a scene, or has one. A zip that can't be read may have one.
    std::optional<PlatformName> named; ///< As the level's platform reads the name.

    bool is_container() const { return is_folder || is_zip_name(to_path(name)); }
    /// A folder or a zip whose name may be a person's.
    bool may_be_a_student() const;
};

struct Level {
    Path path;
    std::vector<LevelEntry> entries;    ///< In order of name.
    const Platform* platform = nullptr; ///< The one that most of the students' names are from; or null.
    bool is_download = false;           ///< The platform's names are not outnumbered by other work.
    bool opens_zips = false; ///< Its zips are small enough to be unpacked just to see what is in them.
    std::vector<std::string> unpacked; ///< Zips that are no entries, since all their files are here too.

    /// How many entries are scenes that lie in no folder or zip, and have no student's name.
    std::size_t loose_work() const;
};

/// Whether the file is a scene, or a zip that has one or that can't be read.
bool is_or_holds_work(const HeldFile& file, ClassRules rules, Unpacker& unpacker);

Level read_level(Path path, const std::vector<HeldFile>& files, ClassRules rules, Unpacker& unpacker);

/// What is in one of a level's folders or zips. Nothing for a zip that is damaged or past a limit.
std::optional<Level> read_inner_level(const Level& level, const LevelEntry& entry, ClassRules rules,
                                      Unpacker& unpacker);

/// Whether a level without a platform's names has a folder or a zip for each student, and is not one project.
bool has_student_folders(const Level& level, Unpacker& unpacker);

/// "shaders", "old" or "part 2".
bool is_project_part_name(std::string_view name);

/// "submissions", "class" or "section 2".
bool is_class_name(std::string_view name);

} // namespace glibview
