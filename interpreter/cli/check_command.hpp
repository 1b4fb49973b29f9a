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
};

ExitCode run_check(CheckOptions options);

} // namespace glibview::cli
