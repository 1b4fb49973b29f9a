#pragma once

#include "base/code.hpp"
#include "base/fix.hpp"

namespace glibview {

/// A note only informs: it fails nothing, even under --strict.
enum class Severity { note, warning, error };

/// A second place that helps to understand a diagnostic, such as the earlier of two declarations.
struct RelatedPlace {
    Location where;
    std::string message;
};

/// A problem or a remark about the user's files. A diagnostic is data: the terminal, the window, the JSON and
/// an editor each show it in their own way, and no code needs to read its message.
struct Diagnostic {
    std::string message;
    Location where; ///< The text that the message is about. A function may leave this to its caller.
    Code code;      ///< The kind of problem. A function may leave this to its caller.
    Severity severity = Severity::error;
    std::vector<RelatedPlace> related;
    std::vector<Fix> fixes; ///< Alternative ways to solve the problem, with the best first.
};

} // namespace glibview
