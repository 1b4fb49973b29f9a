#pragma once

#include "grade/students.hpp"

namespace glibview {

/// What --csv writes, as Excel reads it; docs/instructors/grading.md describes it.
std::string results_as_csv(std::span<const StudentResult> students, bool strict);

} // namespace glibview
