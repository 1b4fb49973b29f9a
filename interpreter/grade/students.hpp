#pragma once

#include "grade/scene_result.hpp"

namespace glibview {

/// The results of one student, or of one group.
struct StudentResult {
    std::vector<Student> students;
    bool is_late = false;
    std::vector<const SceneResult*> scenes;

    /// The worst of the scenes'.
    Verdict verdict() const;
};

/// In the order found. A scene that is in no submission is put down to the first folder of its short path.
std::vector<StudentResult> by_student(std::span<const SceneResult> results);

bool has_submissions(std::span<const SceneResult> results);

/// "200 students: 188 passed (31 with warnings), 12 failed".
std::string students_summary(std::span<const StudentResult> students, bool strict);

} // namespace glibview
