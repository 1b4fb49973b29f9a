#pragma once

#include "cli/console.hpp"
#include "grade/grading_options.hpp"

namespace glibview::cli {

struct CheckOptions {
    std::vector<Path> paths; ///< Scenes, folders and zips.
    grade::GradingOptions grading;
    bool json = false;
    bool strict = false;
    bool by_student = false;
    // Each path below is empty if its option was not given.
    Path report_folder;
    Path csv_file;
    Path instructors_scene;
    Path reference;
    Path reviews_file;
    Path gradebook_file;
    Path feedback_folder;
    Path gradescope_file;
    std::optional<Path> rubric; ///< An empty path stands for the rubric that lies with the first of `paths`.
    std::string gradebook_column;
};

ExitCode run_check(CheckOptions options);

} // namespace glibview::cli
