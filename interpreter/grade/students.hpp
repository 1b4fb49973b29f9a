#pragma once

#include "grade/scene_result.hpp"

namespace glibview::grade {

/// The results of one student, or of one group.
struct StudentResult {
    std::vector<Student> students;
    bool is_late = false;
    std::vector<const SceneResult*> scenes;

    /// The worst verdict of the student's scenes.
    Verdict verdict() const;
    /// The names of all the students, separated by commas.
    std::string names() const;
};

/// Groups the results by student, in the order found. For a scene that is in no submission, the first folder
/// of its short path stands for the student.
std::vector<StudentResult> by_student(std::span<const SceneResult> results);

bool has_submissions(std::span<const SceneResult> results);

/// Returns a line such as "200 students: 188 passed (31 with warnings), 12 failed".
std::string students_summary(std::span<const StudentResult> students, bool strict);

} // namespace glibview::grade
