#pragma once

#include "grade/scores/class_scores.hpp"

// The forms in which `check` gives its results. docs/instructors/grading.md describes each of them.
// Each `scores` is null without --rubric.
namespace glibview::grade {

struct ReportOptions {
    std::string title;     ///< What was checked.
    std::string reference; ///< The instructor's picture as a data: URL, or an empty string.
    bool strict = false;
    Diagnostics notes; ///< Diagnostics about the files that are in no scene's result.
    const ClassScores* scores = nullptr;
};

/// Returns a self-contained web page with each scene's picture, diagnostics and controls, failures first.
/// Submissions are grouped by student.
std::string report_page(std::span<const SceneResult> results, const ReportOptions& options);

/// Returns a self-contained web page for one student, with nothing of any other's.
std::string feedback_page(const StudentScore& student, const std::string& rubric_title);

/// Returns the summary for the terminal: a line for each scene that failed, is blank or has controls that do
/// nothing, and then the counts.
std::string results_as_text(std::span<const SceneResult> results, bool strict);

/// Returns the scores for the terminal. One student gets every criterion, and a class gets a line for each
/// student who lacks full marks.
std::string scores_as_text(const ClassScores& scores);

/// Returns what --json prints. Bytes that are not UTF-8 become U+FFFD.
std::string results_as_json(std::span<const SceneResult> results, const Diagnostics& notes, bool strict,
                            bool with_effects, const ClassScores* scores = nullptr);

/// Returns Gradescope's results.json. Gradescope checks one student at a time, so the best of the scores
/// counts.
std::string gradescope_results(const ClassScores& scores);

/// Returns what --csv writes, in the form that Excel reads.
std::string results_as_csv(std::span<const StudentResult> students, bool strict,
                           const ClassScores* scores = nullptr);

} // namespace glibview::grade
