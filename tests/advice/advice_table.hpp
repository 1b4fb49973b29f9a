#pragma once

#include "base/files.hpp"
#include "base/fix.hpp"

#include <map>
#include <string>
#include <vector>

// The tables in tests/advice/cases. "== name" starts a case, and "-- name" one of its parts. Parts ahead of
// the first case serve every case that lacks its own, and the text ahead of those is a comment.
//
//   says     A line for each message of the faulty files, with part of its text.
//   fix      Which fix of each diagnostic to apply, counted from 1. By default it is the first.
//   shows    The fixed picture, of 4 x 4: "r g b" all over, or four rows of letters (see expected_picture).
//   camera   Is put at the end of a.glib.
//   command  Arguments for the program, after any NAME=value for its environment. Without one, a.glib is
//            drawn in the test's own process.
//   picture  The file that the command writes; or
//   prints   part of its output.
//
// Any other part is a file, in which \xNN is a byte.
//
// A case is corrected by applying a fix of each diagnostic, as an editor would, so a diagnostic with no fix
// fails it. The messages must then be gone, and the picture right. A case with a command gets its fixes from
// "check --json SCENE", where SCENE is the argument after the subcommand.
//
// Some advice is no edit of a file: it is for the command line, or is a choice that only the user can make.
// Such a case spells out its edits, in files and commands, as `faulty=>corrected`, and no fix is applied.
// Texts between backticks in "says" are typed where an edit has $1, $2 and so on. The part "where" has lines
// such as "x = 1.", which fill in the blanks of a text such as pow(x, y) or vec3(...).
namespace glibview::test {

struct AdviceCase {
    std::string name;
    std::map<std::string, std::string> parts;

    /// Empty if there is no such part.
    std::string part(const std::string& key) const;
    /// True if a file or the command has a `faulty=>corrected` edit.
    bool has_manual_edits() const;
};

std::vector<AdviceCase> read_advice_table(const Path& table);

/// The files and the command of a case, before or after its edits.
struct Attempt {
    std::map<std::string, std::string> files;
    std::string command;
};

Attempt faulty_attempt(const AdviceCase& advice);

/// Makes the case's own edits, typing what `messages` say. Fails if the messages are not those of "says", or
/// if the edits leave out a text.
Result<Attempt> manually_edited_attempt(const AdviceCase& advice, const std::vector<std::string>& messages);

/// Applies one fix of each of `diagnostics`, whose edits name files relative to `folder`. Fails if `messages`
/// are not those of "says", or if a diagnostic lacks that fix.
Result<Attempt> fixed_attempt(const AdviceCase& advice, const std::vector<std::string>& messages,
                              const std::vector<Diagnostic>& diagnostics, const Path& folder);

std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace glibview::test
