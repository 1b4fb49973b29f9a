#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What Canvas, Moodle and Gradescope say in the names of a download's files and folders.
namespace glibview {

struct Student {
    std::string name;
    std::string id; ///< Empty if the download has none.
};

enum class Platform { canvas, moodle, gradescope };

struct PlatformName {
    Platform platform = Platform::canvas;
    Student student;
    bool is_late = false;
    std::uint64_t upload = 0; ///< Canvas counts them.
    std::string own_name;     ///< What the student called the file. Empty for a folder.
};

/// "doejane_LATE_123456_7890123_oval-1.frag", "Jane Doe_123456_assignsubmission_file" or
/// "submission_7890123".
std::optional<PlatformName> parse_platform_name(std::string_view name, bool is_folder);

struct Repeat {
    std::string first_name;
    int count = 0;
};

/// Canvas names a second upload of "oval.frag" "oval-1.frag". Any other name has a count of 0.
Repeat parse_repeat(const std::string& name);

constexpr std::string_view gradescope_roster_name = "submission_metadata.yml";

/// Who handed in each folder of a Gradescope download.
std::map<std::string, std::vector<Student>> parse_gradescope_roster(std::string_view text);

} // namespace glibview
