#pragma once

#include "base/result.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// The names of students, and of the files that they upload.
namespace glibview::grade {

struct Student {
    std::string name;
    std::string id; ///< The id is empty if the download has none.
};

/// Parses decimal digits. Text that does not start with a digit gives 0.
std::uint64_t parse_digits(const std::string& digits);

struct UploadName {
    std::string original_name;
    int repeat_number = 0;
};

/// Undoes Canvas's renaming: it calls a second upload of "oval.frag.glsl" "oval-1.frag.glsl". Any other name
/// is returned as it is, with the number 0.
UploadName parse_upload_name(const std::string& name);

constexpr std::string_view gradescope_roster_name = "submission_metadata.yml";

/// The students who handed in each folder of a download, by the folder's name.
using Roster = std::map<std::string, std::vector<Student>>;

/// Reads the YAML file that Gradescope puts in a download.
Result<Roster> parse_gradescope_roster(const std::string& text);

} // namespace glibview::grade
