#pragma once

#include "glsl/trace/timeline.hpp"

// Keeps a place in a run when a slider or an edit changes the run. A stop's number is no use for that, since
// one more iteration of an earlier loop moves every later stop. So a place is described as a person would:
// "in iteration 12 of the loop in main(), in the second call of map(), at `d = min(d, floor);`".
namespace glibview::glsl {

/// Names a statement in a way that survives edits to other lines, and to the statement itself.
struct StatementKey {
    std::string function;
    SiteKind kind = SiteKind::statement;
    std::string text;
    std::size_t twins_before = 0; ///< The earlier statements of the function with the same kind and text.
    std::size_t statements_before = 0; ///< All the earlier statements of the function.
    std::string previous_text;         ///< The text of the statement before.
};

struct Bookmark {
    struct Frame {
        std::size_t calls_before = 0; ///< The earlier calls of this function by the caller's statement.
        /// Each loop around the statement, from the outermost in, with the number of its iteration.
        std::vector<std::pair<StatementKey, std::size_t>> iterations;
        StatementKey statement;
    };

    std::vector<Frame> frames; ///< From main() inwards. There are none for the end of the run.
};

Bookmark bookmark_of(const Timeline& timeline, StopIndex stop);

/// The stop of another run that is nearest to the bookmark. If a loop now ends sooner, that is in its last
/// iteration. If the statement is no longer reached, it is the statement before, such as the `if` around it.
StopIndex find_bookmark(const Timeline& timeline, const Bookmark& bookmark);

} // namespace glibview::glsl
