#pragma once

#include "grade/download/names.hpp"

#include <span>

// What each course platform says in the names of a download's files and folders.
namespace glibview::grade {

struct Platform;

struct PlatformName {
    const Platform* platform = nullptr;
    Student student;
    std::string folder; ///< The folder that stands for the student in paths. It is unique within a download.
    bool is_late = false;
    std::uint64_t upload = 0; ///< Canvas's number for the upload, which it counts across the whole school.
    /// When the file was handed in, as the name writes it. It is empty if the name doesn't say.
    std::string attempt;
    /// The student's own name for the file. It is empty for a folder or a receipt that the platform has made.
    std::string own_name;
};

/// A regular expression for one form of name. Each number is the group of `pattern` that holds that field, or
/// 0 if none does.
struct NamePattern {
    std::string_view pattern;
    int name = 0;
    int id = 0;
    int own_name = 0;
    int late = 0;
    int upload = 0;
    int attempt = 0;
    bool is_for_folders = false; ///< True if only folders have names of this form.
};

struct Platform {
    std::string_view name;
    std::vector<NamePattern> patterns; ///< The first pattern that matches is used.
    std::string_view index_file;       ///< A file that the platform adds to each download.
    /// True if the platform makes folders. If not, a folder with such a name is an unpacked zip.
    bool has_folders = false;
    bool renames_uploads = false; ///< True if a repeated upload gets a number. See parse_upload_name().
    bool has_receipts = false; ///< True if each attempt has a .txt file that starts with the student's name.
};

/// All the known platforms. A name that matches two of them counts for the earlier.
std::span<const Platform> platforms();

std::optional<PlatformName> parse_platform_name(const Platform& platform, std::string_view name,
                                                bool is_folder);

/// Parses the name for the first platform that could have made a file or a folder with this name.
std::optional<PlatformName> parse_platform_name(std::string_view name, bool is_folder);

/// Rewrites a time so that later attempts sort later.
/// For example, "Sep 24, 2026 926 PM" becomes "2026-09-24 21:26:00".
std::optional<std::string> sortable_time(std::string_view attempt);

/// Reads the student from the first line of a Blackboard receipt, such as "Name: Jane Doe (jdoe)".
std::optional<Student> parse_receipt(std::string_view text);

} // namespace glibview::grade
