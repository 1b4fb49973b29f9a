#pragma once

#include "app/debugger/marks.hpp"
#include "base/diagnostics.hpp"

namespace glibview::app {

/// A numbered line of source, in three pieces, of which the second is marked.
struct Excerpt {
    std::string before;
    std::string marked;
    std::string after;
};

/// A second place that helps to understand a problem, such as the earlier of two declarations.
struct RelatedModel {
    Place where;
    std::string message;
    std::optional<Excerpt> excerpt;
};

struct EditModel {
    Place where;
    std::string text; ///< What replaces that range.
};

/// Edits that solve a problem when they are all made.
struct FixModel {
    std::string title;
    std::vector<EditModel> edits;
};

/// A Diagnostic, with its places as lines and columns.
struct Problem {
    Severity severity = Severity::error;
    std::string code; ///< The kind of problem, such as "unknown-command". It may be empty.
    std::string message;
    Place where;
    std::optional<Excerpt> excerpt;
    std::vector<RelatedModel> related;
    std::vector<FixModel> fixes;         ///< The best fix comes first.
    std::optional<ProblemPixels> pixels; ///< Set if a check knows the pixels at which the problem occurs.
};

struct ProblemsModel {
    std::vector<Problem> items; ///< The errors, then the warnings, then the notes. There is at least one.
    std::string summary;        ///< Such as "2 errors, 1 warning".
    std::string text;           ///< The problems as the terminal shows them, for the clipboard.
};

Problem problem_of(const Diagnostic& diagnostic);

/// Lists the problems again, after those of the load or of the picture have changed.
void rebuild_problem_list(Workspace& workspace);

/// Asks what is wrong with the picture, if that is due, and lists any answer.
void update_diagnosis(Workspace& workspace, Document& document);

/// Takes the checks of a picture that is at rest one step further, and lists their findings.
void update_checks(Workspace& workspace, Document& document);

} // namespace glibview::app
