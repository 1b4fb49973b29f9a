#pragma once

#include "base/files.hpp"

#include <map>
#include <string>
#include <vector>

// The tables in tests/advice/cases. "== name" starts a case, and "-- name" one of its parts. Parts ahead of
// the first case serve every case that lacks its own, and the text ahead of those is a comment.
//
//   says     A line for each message of the faulty files, with part of its text. What it says to type stands
//            between backticks: the first such text is $1, the next $2.
//   where    Lines such as "x = 1.", which fill in the blanks of a pattern such as pow(x, y) or vec3(...).
//   shows    The mended picture, of 4 x 4: "r g b" all over, or four rows of letters (see expected_picture).
//   camera   Is put at the end of a.glib.
//   command  Arguments for the program, after any NAME=value for its environment. Without one, a.glib is
//            drawn in the test's own process.
//   picture  The file that the command writes; or
//   prints   part of its output.
//
// Any other part is a file, in which \xNN is a byte. In files and commands, `faulty=>mended` is an edit.
namespace glibview::test {

struct AdviceCase {
    std::string name;
    std::map<std::string, std::string> parts;

    /// Empty if there is no such part.
    std::string part(const std::string& key) const;
};

std::vector<AdviceCase> read_advice_table(const Path& table);

/// The files and the command of a case, before or after its edits.
struct Attempt {
    std::map<std::string, std::string> files;
    std::string command;
};

Attempt faulty_attempt(const AdviceCase& advice);

/// Types what `messages` say. Fails if they are not those of "says", or if the edits leave out a text.
Result<Attempt> mended_attempt(const AdviceCase& advice, const std::vector<std::string>& messages);

std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace glibview::test
