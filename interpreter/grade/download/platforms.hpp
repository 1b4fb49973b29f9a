#pragma once

#include "grade/download/names.hpp"

#include <span>

// What each course platform says in the names of a download's files and folders.
namespace glibview {

struct Platform;

struct PlatformName {
    const Platform* platform = nullptr;
    Student student;
    std::string folder; ///< Stands for the student in paths. No two students of a download have the same.
    bool is_late = false;
    std::uint64_t upload = 0; ///< Canvas counts the uploads of the whole school.
    std::string attempt;      ///< When it was handed in, as the name has it. Empty if the name doesn't say.
    std::string own_name; ///< What the student called it. Empty for a folder or a receipt of the platform's.
};

/// One form of name. Each number is the group of `pattern` that holds that field, or 0 if none does.
struct NameForm {
    std::string_view pattern;
    int name = 0;
    int id = 0;
    int own_name = 0;
    int late = 0;
    int upload = 0;
    int attempt = 0;
    bool is_of_folders = false; ///< Only a folder has it.
};

struct Platform {
    std::string_view name;
    std::vector<NameForm> forms;  ///< The first that matches is taken.
    std::string_view index_file;  ///< The platform adds this to a download, and it is no student's.
    bool has_folders = false;     ///< Otherwise a folder with its name is a zip that somebody has unpacked.
    bool renames_uploads = false; ///< See parse_repeat.
    bool has_receipts = false;    ///< A .txt for each attempt starts with the student's name.
};

/// A name that has two platforms' forms counts for the earlier.
std::span<const Platform> platforms();

std::optional<PlatformName> parse_platform_name(const Platform& platform, std::string_view name,
                                                bool is_folder);

/// As the first platform that would have made a file or folder of this name.
std::optional<PlatformName> parse_platform_name(std::string_view name, bool is_folder);

/// "2026-09-24 21:26:00" for "Sep 24, 2026 926 PM", so that later attempts sort later.
std::optional<std::string> sortable_time(std::string_view attempt);

/// From Blackboard's "Name: Jane Doe (jdoe)".
std::optional<Student> parse_receipt(std::string_view text);

} // namespace glibview
