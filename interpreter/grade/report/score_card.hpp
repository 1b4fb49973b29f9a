#pragma once

#include "grade/scores/class_scores.hpp"

namespace glibview::grade {

/// The grader gets boxes for points and comments. The student sees them as text.
enum class Reader { grader, student };

/// Returns the student's total, as in "40 / 60".
std::string total_html(const rubric::Score& score);

/// Returns every criterion with its pictures and numbers, those for review first.
std::string criteria_html(const StudentScore& student, Reader reader);

/// Returns the section with the rubric's overview picture of every student. Each links to the element whose
/// id is "student-" and the key. It is empty if there is no picture.
std::string side_by_side_html(const ClassScores& scores);

} // namespace glibview::grade
